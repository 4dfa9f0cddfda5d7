//! The inputs of a run, and moving along them.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use super::keyframes::Keyframes;
use super::tape::Tape;
use crate::error::Error;
use crate::recording::Check;
use crate::simulation::{Pass, Simulation};

/// The inputs, what they own, and the loaded saves may each take one part in this many of the budget.
pub(super) const SHARE: usize = 8;
const FEWEST_INPUTS: usize = 64;
/// Nearly five hours at 60 ticks a second.
const MOST_INPUTS: usize = 1 << 20;

/// A save that the run went on from.
pub(super) struct Load<S> {
    pub(super) tick: u64,
    pub(super) bytes: Vec<u8>,
    pub(super) apply: fn(&mut S, &[u8]) -> Result<Option<String>, Error>,
}

/// All that followed a tick.
pub(super) struct Future<I> {
    pub(super) after: u64,
    pub(super) inputs: Vec<I>,
    pub(super) loads: Vec<(u64, Vec<u8>)>,
}

/// The past of a game: every input, and enough snapshots to reach any tick quickly.
///
/// Give it each tick's input in place of stepping the game yourself, and change the game only through it.
/// It can then [`seek`](Self::seek), [`record`](Self::record), and [`rerun`](Self::rerun) on new data. The
/// [crate's front page](crate) has an example.
///
/// Its ticks are numbered as the game's own, except that they count on across a [`load`](Self::load).
pub struct History<S: Simulation> {
    pub(super) keyframes: Keyframes<S>,
    /// Those that follow the first keyframe.
    pub(super) inputs: VecDeque<S::Input>,
    /// The most that an input has been seen to take, with what it owns.
    input_bytes: usize,
    /// In order, and all after the first keyframe.
    pub(super) loads: Vec<Load<S>>,
    /// Of a recording that is being played, for its last ticks: those that have not been run yet.
    pub(super) checks: VecDeque<Check>,
    pub(super) now: u64,
    pub(super) budget: usize,
    /// Whether the first keyframe is of a new game, which new data can make again.
    pub(super) starts_new: bool,
    pub(super) altered: bool,
    pub(super) revision: u64,
    pub(super) tape: Tape<S>,
    /// A future that was dropped, and can be [brought back](Self::bring_back).
    pub(super) kept: Option<Future<S::Input>>,
}

impl<S: Simulation> History<S> {
    /// A history that starts at the game's present state, and takes at most `budget` bytes.
    ///
    /// It reserves its memory now, so [`step`](Self::step) allocates nothing. As the run or the state
    /// grows, the snapshots lie further apart, and a seek takes longer.
    /// When the inputs fill an eighth of the budget,
    /// the oldest ticks are forgotten. It keeps two snapshots whatever the budget, so 0 is enough to record.
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn new(game: &S, budget: usize) -> Result<Self, Error> {
        Self::with_room(game, game.ticks(), budget, 0)
    }

    /// As [`new`](Self::new), but it allocates each snapshot when that is first needed, and so starts sooner.
    ///
    /// # Errors
    /// If the game cannot take a snapshot.
    pub fn growing(game: &S, budget: usize) -> Result<Self, Error> {
        Self::unfilled(game, game.ticks(), budget, 0)
    }

    /// With room for at least `ticks`, starting at tick `first`.
    pub(super) fn with_room(
        game: &S,
        first: u64,
        budget: usize,
        ticks: usize,
    ) -> Result<Self, Error> {
        let mut history = Self::unfilled(game, first, budget, ticks)?;
        history.keyframes.make_all(game)?;
        Ok(history)
    }

    pub(super) fn unfilled(
        game: &S,
        first: u64,
        budget: usize,
        ticks: usize,
    ) -> Result<Self, Error> {
        let input_bytes = size_of::<S::Input>().max(1);
        let room = (budget / SHARE / input_bytes)
            .clamp(FEWEST_INPUTS, MOST_INPUTS)
            .max(ticks);
        let for_owned = usize::from(std::mem::needs_drop::<S::Input>()) * (budget / SHARE);
        let others = room * input_bytes + for_owned + ticks * size_of::<Check>() + budget / SHARE;
        Ok(Self {
            keyframes: Keyframes::new(game, first, budget.saturating_sub(others), ticks as u64)?,
            inputs: VecDeque::with_capacity(room),
            input_bytes,
            loads: Vec::new(),
            checks: VecDeque::new(),
            now: first,
            budget,
            starts_new: game.ticks() == 0,
            altered: false,
            revision: 0,
            tape: Tape::none(),
            kept: None,
        })
    }

    /// The tick that the game is at.
    pub fn tick(&self) -> u64 {
        self.now
    }

    /// The ticks that it can seek to.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.first()..=self.last()
    }

    /// Whether the run has been edited, run again on new data, or played on from its past. Such a run
    /// should set no high score. Looking at the past changes nothing.
    pub fn is_altered(&self) -> bool {
        self.altered
    }

    /// Makes [`is_altered`](Self::is_altered) false again, for when the player starts a new game.
    pub fn reset_altered(&mut self) {
        self.altered = false;
    }

    /// A number that changes whenever a tick that has been run may now end otherwise. Whatever has been
    /// worked out from the history, such as an actor's path, holds until then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Runs one tick with a new input. If the game is in the past, the old future is dropped.
    ///
    /// # Errors
    /// If the game fails. [`Error::Write`] if the recording has ended since the last step, as on a full disk:
    /// the tick has run all the same, so tell the player and go on.
    pub fn step(&mut self, game: &mut S, input: S::Input) -> Result<(), Error> {
        self.drop_future(game);
        self.measure(&input);
        while self.inputs_are_full() {
            self.forget_oldest(game)?;
        }
        self.tape.begin_tick(&input);
        // Kept first, so that the input of a tick that panics is not lost.
        self.inputs.push_back(input);
        game.step(&self.inputs[self.inputs.len() - 1], Pass::Live);
        self.now += 1;
        self.tape.end_tick(game);
        self.keyframes.offer(game, self.now)?;
        self.tape.take_failure()
    }

    /// Runs the next tick live, with the input that it had before. Gives false if there is no next tick.
    ///
    /// # Errors
    /// As for [`seek`](Self::seek).
    pub fn forward(&mut self, game: &mut S) -> Result<bool, Error> {
        if self.now == self.last() {
            return Ok(false);
        }
        self.run_again(game, Pass::Live).map(|()| true)
    }

    /// Takes the game to a tick, or as near as the history reaches. The future is kept.
    ///
    /// The ticks on the way [catch up](Pass::CatchUp). The tick that it lands on is always among them, so
    /// the game's trace of that tick is there to be read.
    ///
    /// # Errors
    /// If the game fails. [`Error::Diverged`] if a recording is being played, and a tick that runs for the
    /// first time does not end on the recorded hash; the game is left at that tick.
    pub fn seek(&mut self, game: &mut S, tick: u64) -> Result<(), Error> {
        let tick = tick.clamp(self.first(), self.last());
        let kept = self.keyframes.before(tick);
        if !(kept.tick..=tick).contains(&self.now) {
            game.restore(&kept.snapshot)?;
            self.now = kept.tick;
        }
        while self.now < tick {
            self.run_again(game, Pass::CatchUp)?;
        }
        Ok(())
    }

    /// Puts the game right after a tick has panicked, or failed part of the way through. It ends on the last
    /// tick that ran whole. The future is dropped, since it would fail again, and a recording ends.
    ///
    /// # Errors
    /// As for [`seek`](Self::seek).
    pub fn recover(&mut self, game: &mut S) -> Result<(), Error> {
        self.tape.finish();
        self.drop_future(game);
        self.seek_afresh(game, self.now)
    }

    /// Seeks with no trust in the state that the game is in.
    pub(super) fn seek_afresh(&mut self, game: &mut S, tick: u64) -> Result<(), Error> {
        let kept = self.keyframes.before(tick);
        game.restore(&kept.snapshot)?;
        self.now = kept.tick;
        self.seek(game, tick)
    }

    pub(super) fn first(&self) -> u64 {
        self.keyframes.first().tick
    }

    pub(super) fn last(&self) -> u64 {
        self.first() + self.inputs.len() as u64
    }

    /// Only a program that counts its allocations can tell what an input owns.
    fn measure(&mut self, input: &S::Input) {
        if std::mem::needs_drop::<S::Input>() {
            let before = kumiki_heap::thread_counts();
            let _copy = std::hint::black_box(input.clone());
            let owned = (kumiki_heap::thread_counts() - before).bytes as usize;
            self.input_bytes = self.input_bytes.max(size_of::<S::Input>() + owned);
        }
    }

    fn inputs_are_full(&self) -> bool {
        let (len, room) = (self.inputs.len(), self.inputs.capacity());
        let owned = len.saturating_mul(self.input_bytes - size_of::<S::Input>().max(1));
        len == room || len >= FEWEST_INPUTS && owned > self.budget / SHARE
    }

    fn run_again(&mut self, game: &mut S, pass: Pass) -> Result<(), Error> {
        game.step(&self.inputs[(self.now - self.first()) as usize], pass);
        self.now += 1;
        if self.last() - self.now < self.checks.len() as u64
            && let Some(check) = self.checks.pop_front()
            && !check.passes(game.hash()?)
        {
            return Err(Error::Diverged(self.now));
        }
        if let Ok(index) = self.loads.binary_search_by_key(&self.now, |load| load.tick) {
            let Load { bytes, apply, .. } = &self.loads[index];
            apply(game, bytes)?;
        }
        self.keyframes.offer(game, self.now)
    }

    pub(super) fn drop_future(&mut self, game: &S) {
        if self.now == self.last() {
            return;
        }
        self.inputs.truncate((self.now - self.first()) as usize);
        self.loads.retain(|load| load.tick <= self.now);
        self.keyframes.drop_from(self.now + 1);
        self.checks.clear();
        self.kept.take_if(|kept| self.now < kept.after);
        (self.altered, self.revision) = (true, self.revision + 1);
        self.tape.rewind(game, self.now);
    }

    /// Forgets as far as the second keyframe, or else as far as the present, which must be the last tick.
    pub(super) fn forget_oldest(&mut self, game: &S) -> Result<(), Error> {
        let old_first = self.first();
        if !self.keyframes.drop_first() {
            self.keyframes.restart(game, self.now)?;
        }
        let first = self.first();
        self.inputs.drain(..(first - old_first) as usize);
        self.loads.retain(|load| load.tick > first);
        self.kept.take_if(|kept| kept.after < first);
        self.starts_new = false;
        Ok(())
    }
}

impl<S: Simulation> fmt::Debug for History<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History")
            .field("tick", &self.now)
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
