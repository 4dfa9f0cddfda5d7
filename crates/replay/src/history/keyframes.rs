//! Snapshots that are spread over a history, and thin out as it grows.

use crate::error::Error;
use crate::simulation::Simulation;

/// More would make no seek noticeably faster.
const MOST: usize = 2048;
/// The closest that they ever are, in ticks.
const CLOSEST: u64 = 8;

pub(super) struct Keyframes<S: Simulation> {
    /// Each with its tick. The first `used` are in use, in order; there is always one.
    all: Vec<(u64, S::Snapshot)>,
    used: usize,
    /// A new one is taken at each multiple of this. Any that is not at one may be given up.
    spacing: u64,
}

impl<S: Simulation> Keyframes<S> {
    /// As many as fit in `bytes`, and at least two, of which the first holds the game as of `tick`.
    /// They are spaced to cover `expected` ticks. All are filled now, so that none allocates later.
    pub(super) fn new(game: &S, tick: u64, bytes: usize, expected: u64) -> Result<Self, Error> {
        let filled = || {
            let mut snapshot = S::Snapshot::default();
            game.snapshot(&mut snapshot).map(|()| (tick, snapshot))
        };
        let first = filled()?;
        let count = (bytes / (S::snapshot_bytes(&first.1) + 16)).clamp(2, MOST);
        let mut all = Vec::with_capacity(count);
        all.push(first);
        while all.len() < count {
            all.push(filled()?);
        }
        let spacing = expected.div_ceil(count as u64 - 1).max(CLOSEST);
        Ok(Self {
            all,
            used: 1,
            spacing,
        })
    }

    pub(super) fn first(&self) -> &(u64, S::Snapshot) {
        &self.all[0]
    }

    /// The latest from before this tick, or else the first.
    pub(super) fn before(&self, tick: u64) -> &(u64, S::Snapshot) {
        &self.all[self.count_before(tick) - 1]
    }

    /// Takes one, if one is due at this tick.
    pub(super) fn offer(&mut self, game: &S, tick: u64) -> Result<(), Error> {
        while tick > self.all[self.used - 1].0 && tick.is_multiple_of(self.spacing) {
            if let Some((kept, snapshot)) = self.all.get_mut(self.used) {
                game.snapshot(snapshot)?;
                (*kept, self.used) = (tick, self.used + 1);
            } else if let Some(index) =
                (1..self.used).find(|&index| !self.all[index].0.is_multiple_of(self.spacing))
            {
                self.remove(index);
            } else {
                self.spacing *= 2;
            }
        }
        Ok(())
    }

    /// Drops those of this tick and later, but never the first.
    pub(super) fn drop_from(&mut self, tick: u64) {
        self.used = self.count_before(tick);
    }

    /// Drops the first, and gives false if it is the only one.
    pub(super) fn drop_first(&mut self) -> bool {
        (self.used > 1).then(|| self.remove(0)).is_some()
    }

    /// Drops all, and takes the first anew.
    pub(super) fn restart(&mut self, game: &S, tick: u64) -> Result<(), Error> {
        game.snapshot(&mut self.all[0].1)?;
        (self.all[0].0, self.used) = (tick, 1);
        Ok(())
    }

    fn count_before(&self, tick: u64) -> usize {
        self.all[..self.used]
            .partition_point(|(kept, _)| *kept < tick)
            .max(1)
    }

    fn remove(&mut self, index: usize) {
        self.all[index..self.used].rotate_left(1);
        self.used -= 1;
    }
}
