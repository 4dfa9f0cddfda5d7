//! A history as plain inputs and saves, for carrying a run over to another build of its game.

use super::timeline::{History, Load};
use crate::error::Error;
use crate::simulation::Saveable;

impl<S: Saveable> History<S> {
    /// The input of each tick after this one.
    pub fn inputs_after(&self, tick: u64) -> impl Iterator<Item = &S::Input> {
        let skipped = tick.clamp(self.first(), self.last()) - self.first();
        self.inputs.range(skipped as usize..)
    }

    /// Each save or edit that the run went on from after its first tick, with its tick.
    pub fn loads(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.loads.iter().map(|load| (load.tick, &load.bytes[..]))
    }

    /// A history that starts with the game as it is, calls that tick `first`, and has these inputs and
    /// [loads](Self::loads) for its future. None of it has been run yet. It is [growing](Self::growing).
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn with_future<'a>(
        game: &S,
        budget: usize,
        (first, inputs): (u64, Vec<S::Input>),
        loads: impl IntoIterator<Item = (u64, &'a [u8])>,
    ) -> Result<Self, Error> {
        let mut history = Self::unfilled(game, first, budget, inputs.len())?;
        history.inputs.extend(inputs);
        let ticks = first + 1..=history.last();
        let loads = loads.into_iter().filter(|(tick, _)| ticks.contains(tick));
        history.loads = loads.map(|(tick, save)| Load::new(tick, save)).collect();
        history.loads.sort_by_key(|load| load.tick);
        history.altered = true;
        Ok(history)
    }

    /// Puts `earlier` before this history, which then starts as a load at its end. If `earlier` ends on a
    /// later tick than this starts on, the ticks of this are numbered on from there, and a recording ends.
    ///
    /// # Errors
    /// If `earlier` is empty or ends too soon, or the game cannot save this history's first tick.
    pub fn prepend(&mut self, game: &mut S, mut earlier: Self) -> Result<(), Error> {
        let joint = earlier.last();
        let later_by = joint.checked_sub(self.first());
        let later_by = later_by.filter(|_| earlier.first() < joint);
        let later_by = later_by.ok_or(Error::NotKept(self.first()))?;
        let start = self.first_save(game)?.ok_or(Error::NotKept(joint))?;
        if later_by > 0 {
            self.tape.finish();
            self.keyframes.renumber(later_by);
            self.loads.iter_mut().for_each(|load| load.tick += later_by);
            self.kept = None;
            self.now += later_by;
            self.revision += 1;
        }

        earlier.loads.pop_if(|load| load.tick == joint);
        earlier.loads.push(Load::new(joint, &start));
        self.loads.splice(..0, earlier.loads);
        earlier.inputs.reserve(self.inputs.capacity());
        earlier.inputs.append(&mut self.inputs);
        self.inputs = earlier.inputs;
        self.keyframes.prepend(earlier.keyframes);
        self.starts_new = earlier.starts_new;
        Ok(())
    }
}
