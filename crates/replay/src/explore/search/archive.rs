//! The states that are kept, to play on from.
//!
//! A *stage* is a room with some amount of progress. A *spot* is a square of the room in one stage. It keeps a
//! state for each of a few *variants*, which differ in their details.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::hands::Style;
use super::places::Places;
use crate::explore::play::{Explorable, Key, Position};

/// About what a spot takes with its entry in the index, and what the trail of a state adds.
const OVERHEAD_BYTES: usize = 512;

/// A room, and the progress in it.
pub(super) type StageKey = (u64, i64);

pub(super) struct Variant<S: Explorable> {
    pub(super) number: u8,
    pub(super) position: Arc<Position<S>>,
    /// That of the run which found it.
    pub(super) style: Style,
    pub(super) tries: u32,
    /// Whether it was kept only because the run had been passing through for so long.
    pub(super) is_passing: bool,
    /// Measured by the thread that made it.
    pub(super) bytes: usize,
}

pub(super) struct Spot<S: Explorable> {
    pub(super) key: Key,
    pub(super) place: Option<usize>,
    /// How often a run has started here or come through.
    pub(super) visits: u32,
    /// The fewest ticks in which a run has got here.
    quickest: usize,
    pub(super) variants: Vec<Variant<S>>,
}

pub(super) struct Stage<S: Explorable> {
    /// How many times the room had changed on the way to it.
    depth: u32,
    pub(super) spots: Vec<Spot<S>>,
    index: HashMap<[i32; 2], usize>,
    /// How many runs have started in it since its last new spot.
    pub(super) vain_tries: u32,
}

pub(super) struct Archive<S: Explorable> {
    pub(super) stages: BTreeMap<StageKey, Stage<S>>,
    /// The stages, from the one that is furthest along.
    pub(super) ranking: Vec<StageKey>,
    pub(super) places: Places,
    /// Spots in places that may be dead ends, and have not been tried enough.
    pub(super) suspects: Vec<Key>,
    pub(super) has_goals_left: bool,
    state_bytes: usize,
    budget: usize,
}

impl<S: Explorable> Archive<S> {
    pub(super) fn new(budget: usize) -> Self {
        Self {
            stages: BTreeMap::new(),
            ranking: Vec::new(),
            places: Places::default(),
            suspects: Vec::new(),
            has_goals_left: true,
            state_bytes: 0,
            budget,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.state_bytes + self.places.bytes()
    }

    pub(super) fn spot(&self, key: Key) -> Option<&Spot<S>> {
        let stage = self.stages.get(&(key.room, key.progress))?;
        Some(&stage.spots[*stage.index.get(&key.square)?])
    }

    pub(super) fn visit_place(&mut self, key: Key) {
        let has_room = self.places.bytes() < self.budget / 4;
        self.places.visit(key, has_room);
    }

    pub(super) fn visit_spot(&mut self, key: Key) {
        if let Some(spot) = self.spot_mut(key) {
            spot.visits = spot.visits.saturating_add(1);
        }
    }

    /// Counts a run that started from this variant.
    pub(super) fn note_try(&mut self, key: Key, number: u8) {
        if let Some(stage) = self.stages.get_mut(&(key.room, key.progress)) {
            stage.vain_tries = stage.vain_tries.saturating_add(1);
        }
        self.visit_spot(key);
        let variants = self
            .spot_mut(key)
            .into_iter()
            .flat_map(|spot| &mut spot.variants);
        for variant in variants.filter(|variant| variant.number == number) {
            variant.tries = variant.tries.saturating_add(1);
        }
    }

    /// Keeps a state, in place of any of the same variant. The run that found it came `from` another spot.
    pub(super) fn keep(&mut self, key: Key, from: Key, mut variant: Variant<S>) {
        let is_new = self.spot(key).is_none();
        if is_new {
            self.add_spot(key, from);
        }
        self.places.stop(key, &variant.position.trail, is_new);
        self.state_bytes += variant.bytes + OVERHEAD_BYTES;
        let Some(spot) = self.spot_mut(key) else {
            return;
        };
        spot.quickest = spot.quickest.min(variant.position.trail.ticks());
        match spot
            .variants
            .iter_mut()
            .find(|old| old.number == variant.number)
        {
            Some(old) => {
                variant.tries = old.tries;
                let old = std::mem::replace(old, variant);
                self.state_bytes -= old.bytes + OVERHEAD_BYTES;
            }
            None => spot.variants.push(variant),
        }
    }

    /// Drops the states that are least likely to be chosen, if they are over the budget.
    pub(super) fn keep_to_budget(&mut self) {
        if self.bytes() <= self.budget {
            return;
        }
        let mut states = Vec::new();
        for (rank, stage) in self.ranking.iter().enumerate() {
            for spot in &self.stages[stage].spots {
                for (nth, variant) in spot.variants.iter().enumerate() {
                    let dullness = [rank, nth * nth, spot.visits as usize].map(|n| n as f64 + 1.0);
                    states.push((dullness.iter().product::<f64>(), spot.key, variant.number));
                }
            }
        }
        states.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The best stays, whatever the budget.
        states.pop();
        for (_, key, number) in states {
            if self.bytes() <= self.budget / 8 * 7 {
                break;
            }
            let variants = self.spot_mut(key).map(|spot| &mut spot.variants);
            let dropped = variants.and_then(|variants| {
                let index = variants.iter().position(|it| it.number == number)?;
                Some(variants.remove(index))
            });
            self.state_bytes -= dropped.map_or(0, |variant| variant.bytes + OVERHEAD_BYTES);
        }
        self.drop_empty_spots();
    }

    /// Lists the spots from which to try each trap that has not been tried enough.
    pub(super) fn find_suspects(&mut self) {
        let mut is_suspect = vec![false; self.places.all.len()];
        let traps = self.places.traps();
        let untried = traps.iter().filter(|trap| !self.places.is_probed(trap));
        untried
            .flatten()
            .for_each(|&place| is_suspect[place] = true);
        let spots = self.stages.values().flat_map(|stage| &stage.spots);
        let suspects = spots.filter(|spot| spot.place.is_some_and(|place| is_suspect[place]));
        self.suspects = suspects.map(|spot| spot.key).collect();
    }

    /// Of the best stage's spots, the one that takes longest to get to.
    pub(super) fn furthest(&self) -> Option<(Key, &Position<S>)> {
        let spots = self.stages[self.ranking.first()?].spots.iter();
        let spot = spots.max_by_key(|spot| spot.quickest)?;
        let positions = spot.variants.iter().map(|variant| &*variant.position);
        Some((spot.key, positions.min_by_key(|it| it.trail.ticks())?))
    }

    fn spot_mut(&mut self, key: Key) -> Option<&mut Spot<S>> {
        let stage = self.stages.get_mut(&(key.room, key.progress))?;
        Some(&mut stage.spots[*stage.index.get(&key.square)?])
    }

    fn add_spot(&mut self, key: Key, from: Key) {
        let stage_key = (key.room, key.progress);
        if !self.stages.contains_key(&stage_key) {
            let parent = self.stages.get(&(from.room, from.progress));
            let depth = parent.map_or(0, |it| it.depth + u32::from(from.room != key.room));
            let rank = |it: &StageKey| Reverse((self.stages[it].depth, it.1));
            let ahead = self
                .ranking
                .partition_point(|it| rank(it) < Reverse((depth, key.progress)));
            self.ranking.insert(ahead, stage_key);
            self.stages.insert(stage_key, Stage::new(depth));
        }
        let place = self.places.find(key);
        if let Some(stage) = self.stages.get_mut(&stage_key) {
            stage.vain_tries = 0;
            stage.index.insert(key.square, stage.spots.len());
            stage.spots.push(Spot {
                key,
                place,
                visits: 0,
                quickest: usize::MAX,
                variants: Vec::new(),
            });
        }
    }

    fn drop_empty_spots(&mut self) {
        self.stages.retain(|_, stage| {
            stage.spots.retain(|spot| !spot.variants.is_empty());
            let squares = stage.spots.iter().map(|spot| spot.key.square);
            stage.index = squares.zip(0..).collect();
            !stage.spots.is_empty()
        });
        self.ranking.retain(|stage| self.stages.contains_key(stage));
    }
}

impl<S: Explorable> Spot<S> {
    /// Such a spot is mostly on the way down from a long bounce, and doomed.
    pub(super) fn is_passing(&self) -> bool {
        self.variants.iter().all(|variant| variant.is_passing)
    }
}

impl<S: Explorable> Stage<S> {
    fn new(depth: u32) -> Self {
        Self {
            depth,
            spots: Vec::new(),
            index: HashMap::new(),
            vain_tries: 0,
        }
    }
}
