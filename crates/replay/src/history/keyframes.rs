//! Snapshots that are spread over a history, and thin out as it or the state grows.

use crate::error::Error;
use crate::simulation::Simulation;

/// More would make no seek noticeably faster.
const MOST: usize = 2048;
/// The closest that they ever are, in ticks.
const CLOSEST: u64 = 8;

pub(super) struct Keyframe<S: Simulation> {
    pub(super) tick: u64,
    pub(super) snapshot: Box<S::Snapshot>,
    /// The most that the game has said that it takes. Buffers that are reused do not shrink.
    stated: usize,
    /// What filling it has allocated and not freed, or 0 in a program that does not count allocations.
    /// This sees what serde cannot.
    measured: i64,
}

impl<S: Simulation> Keyframe<S> {
    fn new(game: &S, tick: u64) -> Result<Self, Error> {
        let mut new = Self {
            tick,
            snapshot: Box::default(),
            stated: 0,
            measured: 0,
        };
        new.fill(game, tick).map(|()| new)
    }

    fn fill(&mut self, game: &S, tick: u64) -> Result<(), Error> {
        let before = kumiki_heap::thread_counts();
        game.snapshot(&mut self.snapshot)?;
        self.measured += (kumiki_heap::thread_counts() - before).net_bytes();
        self.stated = self.stated.max(S::snapshot_bytes(&self.snapshot));
        self.tick = tick;
        Ok(())
    }

    fn bytes(&self) -> usize {
        let measured = usize::try_from(self.measured).unwrap_or(0) + size_of::<S::Snapshot>();
        size_of::<Self>() + self.stated.max(measured)
    }
}

pub(super) struct Keyframes<S: Simulation> {
    /// The first `used` are in use, in order; there is always one. The others are spare.
    all: Vec<Keyframe<S>>,
    used: usize,
    /// How many more may be made when they are first needed.
    unmade: usize,
    /// A new one is taken at each multiple of this. Any that is not at one may be given up.
    spacing: u64,
    budget: usize,
}

impl<S: Simulation> Keyframes<S> {
    /// As many as fit in `budget`, and at least two, of which the first holds the game as of `tick`.
    /// They are spaced to cover `expected` ticks. Two are made now.
    pub(super) fn new(game: &S, tick: u64, budget: usize, expected: u64) -> Result<Self, Error> {
        let all = vec![Keyframe::new(game, tick)?, Keyframe::new(game, tick)?];
        // The first may have paid for something that all of them share.
        let count = (budget.saturating_sub(all[0].bytes()) / all[1].bytes() + 1).clamp(2, MOST);
        let spacing = expected.div_ceil(count as u64 - 1).max(CLOSEST);
        Ok(Self {
            all,
            used: 1,
            unmade: count - 2,
            spacing,
            budget,
        })
    }

    /// Makes and fills all the rest, so that none allocates later.
    pub(super) fn make_all(&mut self, game: &S) -> Result<(), Error> {
        self.all.reserve_exact(self.unmade);
        for _ in 0..std::mem::take(&mut self.unmade) {
            self.all.push(Keyframe::new(game, self.first().tick)?);
        }
        Ok(())
    }

    pub(super) fn first(&self) -> &Keyframe<S> {
        &self.all[0]
    }

    /// The latest from before this tick, or else the first.
    pub(super) fn before(&self, tick: u64) -> &Keyframe<S> {
        &self.all[self.count_before(tick) - 1]
    }

    /// Takes one, if one is due at this tick.
    pub(super) fn offer(&mut self, game: &S, tick: u64) -> Result<(), Error> {
        while tick > self.all[self.used - 1].tick && tick.is_multiple_of(self.spacing) {
            if self.used == self.all.len() && self.unmade > 0 {
                self.all.push(Keyframe::new(game, tick)?);
                self.unmade -= 1;
            }
            let Some(next) = self.all.get(self.used) else {
                self.thin();
                continue;
            };
            // It will be about as large as the latest.
            let growth = self.all[self.used - 1].bytes().saturating_sub(next.bytes());
            if self.bytes() + growth > self.budget && self.all.len() > 2 {
                self.all.pop();
                continue;
            }
            self.all[self.used].fill(game, tick)?;
            self.used += 1;
            self.keep_to_budget();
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
        self.all[0].fill(game, tick)?;
        self.used = 1;
        self.keep_to_budget();
        Ok(())
    }

    /// Takes over those of `earlier` that come before the first of these.
    pub(super) fn prepend(&mut self, mut earlier: Self) {
        earlier
            .all
            .truncate(earlier.count_before(self.first().tick));
        self.used += earlier.all.len();
        self.all.splice(..0, earlier.all);
        self.keep_to_budget();
    }

    pub(super) fn renumber(&mut self, later_by: u64) {
        self.all.iter_mut().for_each(|kept| kept.tick += later_by);
    }

    fn bytes(&self) -> usize {
        let unfilled = self.all.capacity() - self.all.len();
        self.all.iter().map(Keyframe::bytes).sum::<usize>() + unfilled * size_of::<Keyframe<S>>()
    }

    fn keep_to_budget(&mut self) {
        while self.all.len() > 2 && self.bytes() > self.budget {
            match self.used < self.all.len() {
                true => drop(self.all.pop()),
                false => self.thin(),
            }
        }
    }

    /// Makes one spare, or else widens the spacing so that the next call may.
    fn thin(&mut self) {
        match (1..self.used).find(|&index| !self.all[index].tick.is_multiple_of(self.spacing)) {
            Some(index) => self.remove(index),
            None => self.spacing *= 2,
        }
    }

    fn count_before(&self, tick: u64) -> usize {
        self.all[..self.used]
            .partition_point(|kept| kept.tick < tick)
            .max(1)
    }

    fn remove(&mut self, index: usize) {
        self.all[index..self.used].rotate_left(1);
        self.used -= 1;
    }
}
