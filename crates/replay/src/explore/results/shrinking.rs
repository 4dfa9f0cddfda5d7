//! Making a route short: in ticks first, and then in presses.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::routes::{Target, Verdict, presses};
use crate::explore::play::{Explorable, Fault, Held, Key, Player, Position};

/// A route has a snapshot every so many ticks, or else [`MOST_SNAPSHOTS`] of them.
const SNAPSHOT_TICKS: usize = 32;
const MOST_SNAPSHOTS: usize = 128;
/// A trial with more than this left to play is given up if it strays from the route.
const FAR: usize = 600;
/// It has strayed when it has been off the route for so many ticks.
const STRAYING: usize = 45;
/// The ticks that a new game or a save counts as, since they take time too.
const CHECK_COST: u64 = 500;

pub(super) struct Shrinker<'a, S: Explorable> {
    player: &'a mut Player<S>,
    target: &'a Target,
    /// The best route so far, and the spot after each of its ticks.
    pub(super) ticks: Vec<Held>,
    keys: Vec<Key>,
    /// The fault as that route shows it.
    pub(super) fault: Option<Fault>,
    /// The state after each multiple of `spacing` ticks.
    snapshots: Vec<Position<S>>,
    spacing: usize,
    /// The player's count of ticks at which to stop.
    limit: u64,
}

impl<'a, S: Explorable> Shrinker<'a, S> {
    /// `None` unless `ticks` lead a new game to the target.
    pub(super) fn new(
        player: &'a mut Player<S>,
        target: &'a Target,
        ticks: Vec<Held>,
    ) -> Option<Self> {
        let begun = player.restart();
        let mut shrinker = Self {
            target,
            ticks: Vec::new(),
            keys: Vec::new(),
            fault: None,
            snapshots: Vec::new(),
            spacing: SNAPSHOT_TICKS.max(ticks.len() / MOST_SNAPSHOTS),
            limit: 0,
            player,
        };
        let verdict = match target.judge(shrinker.player, begun) {
            Verdict::GoesOn => shrinker
                .player
                .position()
                .map_err(|fault| target.judge(shrinker.player, Err(fault))),
            verdict => Err(verdict),
        };
        match verdict {
            Ok(first) => shrinker.snapshots.push(first),
            Err(Verdict::Arrived(fault)) => return Some(Self { fault, ..shrinker }),
            Err(_) => return None,
        }
        shrinker.adopt(ticks, 0..0).then_some(shrinker)
    }

    /// Shrinks until nothing helps, or `budget` ticks have been played.
    pub(super) fn shrink(&mut self, budget: u64) {
        self.limit = self.player.ticks.saturating_add(budget);
        loop {
            let before = self.cost();
            self.drop_controls();
            self.cut_loops();
            self.cut_stretches(16..usize::MAX);
            self.drop_presses();
            self.cut_stretches(1..16);
            if self.cost() == before {
                return;
            }
        }
    }

    fn cost(&self) -> (usize, usize) {
        (self.ticks.len(), presses(&self.ticks))
    }

    fn has_budget(&self) -> bool {
        self.player.ticks < self.limit
    }

    fn drop_controls(&mut self) {
        for control in 0..self.player.controls.len() {
            self.try_holding(control, 0..self.ticks.len(), 0);
        }
    }

    /// Cuts out what lies between two times at one spot, from the longest.
    fn cut_loops(&mut self) {
        let mut from = 0;
        let mut last: HashMap<Key, usize> = self.keys.iter().copied().zip(0..).collect();
        while from < self.keys.len() && self.has_budget() {
            let key = self.keys[from];
            let stay = self.keys[from..]
                .iter()
                .take_while(|it| **it == key)
                .count();
            if last[&key] >= from + stay && self.try_cutting(from + stay..last[&key] + 1) {
                last = self.keys.iter().copied().zip(0..).collect();
            }
            from += stay;
        }
    }

    /// Cuts out stretches of each length that is a power of two, from the longest.
    fn cut_stretches(&mut self, lengths: Range<usize>) {
        let powers = (0..=self.ticks.len().max(1).ilog2())
            .rev()
            .map(|power| 1 << power);
        for length in powers.filter(|length| lengths.contains(length)) {
            let mut from = 0;
            while from < self.ticks.len() && self.has_budget() {
                let end = self.ticks.len().min(from + length);
                if !self.try_cutting(from..end) {
                    // Cutting a tick or two anywhere in a stretch of one input gives the same route.
                    let same = self.ticks[from..]
                        .iter()
                        .take_while(|it| **it == self.ticks[from]);
                    from += same.count().saturating_sub(length).max(length.div_ceil(2));
                }
            }
        }
    }

    /// For each stretch in which a control stays put, tries it at rest, and as it was before and after.
    fn drop_presses(&mut self) {
        for control in 0..self.player.controls.len() {
            let mut from = 0;
            while from < self.ticks.len() && self.has_budget() {
                let position = |tick: usize| self.ticks.get(tick).map_or(0, |held| held[control]);
                let end = (from..self.ticks.len()).find(|&tick| position(tick) != position(from));
                let end = end.unwrap_or(self.ticks.len());
                let mut others = vec![position(from.wrapping_sub(1)), position(end), 0];
                others.dedup();
                others
                    .into_iter()
                    .any(|other| self.try_holding(control, from..end, other));
                from = end;
            }
        }
    }

    fn try_cutting(&mut self, stretch: Range<usize>) -> bool {
        let ticks = [&self.ticks[..stretch.start], &self.ticks[stretch.end..]].concat();
        self.adopt(ticks, stretch.start..stretch.start)
    }

    fn try_holding(&mut self, control: usize, stretch: Range<usize>, position: u8) -> bool {
        let mut ticks = self.ticks.clone();
        for held in ticks[stretch.clone()]
            .iter_mut()
            .filter(|held| held[control] != position)
        {
            Arc::make_mut(held)[control] = position;
        }
        self.has_budget() && presses(&ticks) < presses(&self.ticks) && self.adopt(ticks, stretch)
    }

    /// Plays a route that differs from the best in `changed`, and makes it the best if it arrives.
    fn adopt(&mut self, mut ticks: Vec<Held>, changed: Range<usize>) -> bool {
        let shared = (changed.start / self.spacing + 1).min(self.snapshots.len());
        let first = (shared - 1) * self.spacing;
        if self.player.go_to(&self.snapshots[shared - 1]).is_err() {
            return false;
        }
        let (mut keys, mut snapshots, mut strayed) = (Vec::new(), Vec::new(), 0);
        let mut verdict = Verdict::GoesOn;
        for (tick, held) in ticks.iter().enumerate().skip(first) {
            let stepped = self.player.step(held);
            keys.push(self.player.key());
            verdict = self.target.judge(self.player, stepped);
            let left = ticks.len() - tick;
            let is_astray = tick >= changed.start && left > FAR && self.is_off_route(left);
            strayed = if is_astray { strayed + 1 } else { 0 };
            if strayed > STRAYING {
                return false;
            }
            if !matches!(verdict, Verdict::GoesOn) {
                break;
            }
            if (tick + 1) % self.spacing == 0
                && snapshots.len() + shared == (tick + 1) / self.spacing
            {
                snapshots.extend(self.player.position().ok());
            }
        }
        let has_run_out = first + keys.len() == ticks.len();
        let is_open = matches!(verdict, Verdict::GoesOn) || self.target.is_judged_at_the_end();
        if has_run_out && is_open && !matches!(verdict, Verdict::Arrived(_)) {
            verdict = self.target.judge_end(self.player);
            self.player.ticks += CHECK_COST * u64::from(self.target.is_judged_at_the_end());
        }
        let Verdict::Arrived(fault) = verdict else {
            return false;
        };
        ticks.truncate(first + keys.len());
        self.ticks = ticks;
        self.fault = fault;
        self.keys.truncate(first);
        self.keys.append(&mut keys);
        self.snapshots.truncate(shared);
        self.snapshots.append(&mut snapshots);
        true
    }

    /// Whether the player is away from where the best route is with as many ticks `left`.
    fn is_off_route(&self, left: usize) -> bool {
        let Some(index) = self.keys.len().checked_sub(left) else {
            return false;
        };
        let (here, there) = (self.player.key(), self.keys[index]);
        let is_near = |axis: usize| here.square[axis].abs_diff(there.square[axis]) <= 1;
        self.player.seen.place.is_some() && !(here.room == there.room && is_near(0) && is_near(1))
    }
}
