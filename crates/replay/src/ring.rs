//! The latest few snapshots.

use std::fmt;

use crate::error::Error;
use crate::simulation::Simulation;

/// Snapshots of the latest few ticks, for rollback. Each new one takes the place, and the buffers, of
/// the one that is as many ticks older as the ring is long.
pub struct Ring<S: Simulation> {
    /// Each snapshot, with its tick.
    slots: Vec<(Option<u64>, S::Snapshot)>,
}

impl<S: Simulation> Ring<S> {
    /// A ring of `len` snapshots, or of one if that is 0. Each is filled now, so that none allocates
    /// later.
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn new(game: &S, len: usize) -> Result<Self, Error> {
        let mut slots = Vec::new();
        slots.resize_with(len.max(1), Default::default);
        for (_, snapshot) in &mut slots {
            game.snapshot(snapshot)?;
        }
        Ok(Self { slots })
    }

    /// Keeps the game's present state.
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn keep(&mut self, game: &S) -> Result<(), Error> {
        let index = self.index(game.ticks());
        let (tick, snapshot) = &mut self.slots[index];
        *tick = None;
        game.snapshot(snapshot)?;
        *tick = Some(game.ticks());
        Ok(())
    }

    /// The snapshot that was last kept at this tick.
    ///
    /// # Errors
    /// [`Error::NotKept`], if there was none or another has taken its place.
    pub fn get(&self, tick: u64) -> Result<&S::Snapshot, Error> {
        match &self.slots[self.index(tick)] {
            (kept, snapshot) if *kept == Some(tick) => Ok(snapshot),
            _ => Err(Error::NotKept(tick)),
        }
    }

    fn index(&self, tick: u64) -> usize {
        (tick % self.slots.len() as u64) as usize
    }
}

impl<S: Simulation> fmt::Debug for Ring<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kept = self.slots.iter().flat_map(|(tick, _)| tick);
        f.debug_set().entries(kept).finish()
    }
}
