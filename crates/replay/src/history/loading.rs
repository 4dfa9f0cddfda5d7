//! Changing the game from outside: by a save, an edit or new data.

use super::timeline::{History, Load, SHARE};
use crate::error::{Error, GameError};
use crate::save::{load, save};
use crate::simulation::Saveable;

impl<S: Saveable> History<S> {
    /// [Loads](crate::load) a save as the next thing that happens in the run. A seek goes across it, and so
    /// does a recording. If the game is in the past, the old future is dropped.
    ///
    /// # Errors
    /// As for [`load`](crate::load). The game and its history are then as they were.
    pub fn load(&mut self, game: &mut S, bytes: &[u8]) -> Result<Option<String>, Error> {
        let warning = load(game, bytes)?;
        self.go_on_from(game, bytes)?;
        Ok(warning)
    }

    /// Changes the running game, and starts a new history from this tick, so that seeking stays exact.
    ///
    /// The changed game is saved and loaded again, so [`Saveable::load`] checks it.
    ///
    /// # Errors
    /// If the change fails, or the game refuses its result. The game and its history are then as they were.
    pub fn edit(
        &mut self,
        game: &mut S,
        change: impl FnOnce(&mut S) -> Result<(), GameError>,
    ) -> Result<(), Error> {
        let mut before = S::Snapshot::default();
        game.snapshot(&mut before)?;
        let edited = change(game).map_err(Error::from).and_then(|()| {
            let bytes = save(game)?;
            load(game, &bytes).map(|_| bytes)
        });
        if edited.is_err() {
            game.restore(&before)?;
        }
        let bytes = edited?;
        self.altered = true;
        self.go_on_from(game, &bytes)
    }

    /// Replaces the game with `new`, a new game on other data, and runs the same input on it as far as the
    /// present tick. The future's input is kept too, to be [played forward](Self::forward). A recording ends.
    ///
    /// Where the run went on from a save or an edit, it does so again. What that save holds, such as the
    /// actors, is then as it was under the old data. The same goes for a history that does not reach back to
    /// the start of the game. While this runs, there are two histories in memory.
    ///
    /// # Errors
    /// If the new game fails, or cannot load such a save. The game and its history are then as they were.
    pub fn rerun(&mut self, game: &mut S, mut new: S) -> Result<(), Error> {
        if let Some(start) = self.first_save(game)? {
            load(&mut new, &start)?;
        }
        let mut again = Self::with_room(&new, self.first(), self.budget, self.inputs.len())?;
        again.inputs.extend(self.inputs.iter().cloned());
        again
            .loads
            .extend(self.loads.iter().map(|old| Load::new(old.tick, &old.bytes)));
        (again.starts_new, again.altered) = (self.starts_new, true);
        again.revision = self.revision + 1;
        again.seek(&mut new, self.now)?;
        *game = new;
        self.tape.finish();
        std::mem::swap(&mut self.tape, &mut again.tape);
        *self = again;
        Ok(())
    }

    /// A save of the history's first tick, or `None` if that is a new game's. The game stays where it is.
    ///
    /// # Errors
    /// If the game cannot save that state.
    pub fn first_save(&self, game: &mut S) -> Result<Option<Vec<u8>>, Error> {
        if self.starts_new {
            return Ok(None);
        }
        let mut present = S::Snapshot::default();
        game.snapshot(&mut present)?;
        game.restore(&self.keyframes.first().snapshot)?;
        let start = save(game);
        game.restore(&present)?;
        start.map(Some)
    }

    /// Notes that the game has just loaded these bytes.
    fn go_on_from(&mut self, game: &S, bytes: &[u8]) -> Result<(), Error> {
        self.drop_future(game);
        self.revision += 1;
        if self.now == self.first() {
            // With no tick before it, the history can take the save's numbering.
            (self.now, self.starts_new) = (game.ticks(), false);
            self.kept = None;
            self.keyframes.restart(game, self.now)?;
            self.tape.start(game, self.now, false);
            return Ok(());
        }
        self.keyframes.drop_from(self.now);
        self.loads.pop_if(|load| load.tick == self.now);
        self.loads.push(Load::new(self.now, bytes));
        while self
            .loads
            .iter()
            .map(|load| load.bytes.len())
            .sum::<usize>()
            > self.budget / SHARE
        {
            self.forget_oldest(game)?;
        }
        self.tape.load(bytes);
        Ok(())
    }
}

impl<S: Saveable> Load<S> {
    pub(super) fn new(tick: u64, bytes: &[u8]) -> Self {
        Self {
            tick,
            bytes: bytes.to_vec(),
            apply: load::<S>,
        }
    }
}
