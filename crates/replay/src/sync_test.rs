//! Finding state that a snapshot misses.

use std::collections::VecDeque;
use std::fmt;

use crate::error::Error;
use crate::ring::Ring;
use crate::simulation::{Pass, Simulation};

/// Runs each tick, then goes back and runs the latest ticks again, and checks that they end the same.
///
/// A game that passes can be rewound and rolled back. One that keeps something outside its snapshot, or
/// reads a clock, is told the first tick that goes wrong and what differs there.
pub struct SyncTest<S: Simulation> {
    ring: Ring<S>,
    /// The latest inputs, each with the hash that it led to.
    recent: VecDeque<(S::Input, u64)>,
    depth: usize,
    rollbacks: u64,
}

impl<S: Simulation> SyncTest<S> {
    /// A test that goes back `depth` ticks each time, or as far as its own start.
    ///
    /// # Errors
    /// If the game cannot take a snapshot or a hash.
    pub fn new(game: &S, depth: usize) -> Result<Self, Error> {
        game.hash()?;
        let mut ring = Ring::new(game, depth + 1)?;
        ring.keep(game)?;
        Ok(Self {
            ring,
            recent: VecDeque::with_capacity(depth + 1),
            depth,
            rollbacks: 0,
        })
    }

    /// Runs one tick, and checks it. It allocates only if the game does.
    ///
    /// # Errors
    /// [`Error::OutOfSync`], with the game left at the tick that it names.
    pub fn step(&mut self, game: &mut S, input: S::Input) -> Result<(), Error> {
        game.step(&input, Pass::Live);
        self.ring.keep(game)?;
        self.recent.push_back((input, game.hash()?));
        if self.recent.len() > self.depth {
            self.recent.pop_front();
        }

        let from = game.ticks().saturating_sub(self.recent.len() as u64);
        game.restore(self.ring.get(from)?)?;
        self.rollbacks += 1;
        for (tick, (input, hash)) in (from + 1..).zip(&self.recent) {
            game.step(input, Pass::CatchUp);
            if game.hash()? != *hash {
                let mut found = S::Snapshot::default();
                game.snapshot(&mut found)?;
                let difference = S::difference(self.ring.get(tick)?, &found);
                return Err(Error::OutOfSync { tick, difference });
            }
        }
        Ok(())
    }

    /// How many times it has gone back.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }
}

impl<S: Simulation> fmt::Debug for SyncTest<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SyncTest")
            .field("depth", &self.depth)
            .field("rollbacks", &self.rollbacks)
            .finish_non_exhaustive()
    }
}
