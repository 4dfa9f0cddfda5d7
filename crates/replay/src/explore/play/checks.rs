//! Whether a state plays again, and saves and loads, to the same hash.

use super::explorable::Explorable;
use super::fault::{Fault, Kind};
use super::player::{Player, Position};
use super::trail::Held;

/// The ticks for which a loaded game is compared with the one that was saved. They show up state that is
/// in neither the save nor the hash.
const AFTER_LOADING: usize = 20;

impl<S: Explorable> Player<S> {
    /// The most ticks that both checks take, after a run of this length.
    pub(crate) fn cost_of_checks(ticks: usize) -> u64 {
        (ticks + 2 * AFTER_LOADING) as u64
    }

    /// Plays from `start` to here again, in the other game.
    pub(crate) fn check_replay(&mut self, start: &Position<S>) -> Result<(), Fault> {
        let (hash, expected) = (self.hash()?, self.position()?);
        let ticks = expected.trail.since(start.trail.ticks());
        self.swap_games()?;
        self.go_to(start)?;
        ticks.iter().try_for_each(|held| self.step(held))?;
        if self.hash()? == hash {
            return Ok(());
        }
        Err(self.out_of_sync(&expected, ticks.len())?)
    }

    /// Plays `ticks` in a new game, and [again](Self::check_inputs). Unlike
    /// [`check_replay`](Self::check_replay), this does not depend on what was played before.
    pub(crate) fn check_afresh(&mut self, ticks: &[Held], replayed: usize) -> Result<(), Fault> {
        self.restart()?;
        let mut inputs = Vec::new();
        for held in ticks {
            let input = self.input(held)?;
            self.run(&input)?;
            inputs.push(input);
        }
        self.check_inputs(&inputs, replayed)
    }

    /// Makes every check of a recorded route, and gives the goals that it reaches.
    pub(crate) fn check_route(&mut self, inputs: &[S::Input]) -> Result<Vec<&'static str>, Fault> {
        let mut reached = Vec::new();
        self.restart()?;
        for input in std::iter::once(None).chain(inputs.iter().map(Some)) {
            input.map_or(Ok(()), |input| self.run(input))?;
            self.complaints().pop().map_or(Ok(()), Err)?;
            for &(name, is_reached) in &self.seen.goals {
                if is_reached && !reached.contains(&name) {
                    reached.push(name);
                }
            }
        }
        self.check_save()?;
        self.check_inputs(inputs, inputs.len().div_ceil(2))?;
        Ok(reached)
    }

    /// Plays `inputs` in a new game, and then all of them again in that one. It plays the last `replayed`
    /// of them, and the very last, in other new games.
    fn check_inputs(&mut self, inputs: &[S::Input], replayed: usize) -> Result<(), Fault> {
        let starts = [
            0,
            inputs.len().saturating_sub(replayed),
            inputs.len().saturating_sub(1),
        ];
        self.restart()?;
        let (mut positions, mut played) = (Vec::new(), 0);
        for start in starts {
            inputs[played.min(start)..start]
                .iter()
                .try_for_each(|input| self.run(input))?;
            played = played.max(start);
            positions.push((played, self.position()?));
        }
        inputs[played..]
            .iter()
            .try_for_each(|input| self.run(input))?;
        let (hash, expected) = (self.hash()?, self.position()?);

        for (start, position) in positions {
            self.go_to(&position)?;
            inputs[start..]
                .iter()
                .try_for_each(|input| self.run(input))?;
            if self.hash()? != hash {
                return Err(self.out_of_sync(&expected, replayed)?);
            }
            self.restart()?;
        }
        Ok(())
    }

    /// Saves the game, loads that in the other game, and plays both on.
    pub(crate) fn check_save(&mut self) -> Result<(), Fault> {
        let Some(saves) = self.saves else {
            return Ok(());
        };
        let bytes = self.attempt("save", |game| Ok((saves.save)(game)?))?;
        let saved = self.position()?;
        let expected = self.hashes_from_here()?;

        self.swap_games()?;
        *self.watch.trail() = saved.trail.clone();
        self.attempt("load its own save", |game| Ok((saves.load)(game, &bytes)?))?;
        let loaded = self.position()?;
        let found = self.hashes_from_here()?;
        let text = match [0, 1].map(|index| expected[index] == found[index]) {
            [true, true] => return Ok(()),
            [false, _] => "a save of this state loads with another hash",
            [true, false] => {
                "a save of this state has the same hash when loaded, but plays on differently"
            }
        };
        let mut fault = Fault::new(Kind::BadSave, text.to_owned(), saved.trail.clone());
        if let Some(difference) = S::difference(&saved.snapshot, &loaded.snapshot) {
            fault.text = format!("{text}: {difference}");
        }
        Err(fault)
    }

    /// The hash now, and after playing on with what is held.
    fn hashes_from_here(&mut self) -> Result<[u64; 2], Fault> {
        let (now, held) = (self.hash()?, self.held.clone());
        (0..AFTER_LOADING).try_for_each(|_| self.step(&held))?;
        Ok([now, self.hash()?])
    }

    fn out_of_sync(&mut self, expected: &Position<S>, replayed: usize) -> Result<Fault, Fault> {
        let difference = S::difference(&expected.snapshot, &self.position()?.snapshot);
        let text = format!(
            "the same input gave another state when it was played again: {}. Something that a tick reads \
             is missing from the snapshot",
            difference
                .as_deref()
                .unwrap_or("only its hash tells them apart")
        );
        Ok(Fault {
            replayed,
            ..self.fault(Kind::OutOfSync, text)
        })
    }
}
