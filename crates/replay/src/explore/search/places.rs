//! Where the player has been, whatever the progress, and which places lead to which.

use std::collections::{BTreeMap, HashMap};

use crate::explore::play::{Key, Trail};
use crate::walls::Walls;

/// The ticks for which a dead end is tried before it is reported, and those that each of its places adds.
const PROBING: [u64; 2] = [20_000, 500];
/// About what a place takes, with its entry in the index and its ways out.
const PLACE_BYTES: usize = 256;

#[derive(Debug, Clone)]
pub(crate) struct Room {
    pub(crate) name: String,
    pub(crate) grain: f32,
    pub(crate) walls: Option<Walls>,
}

/// A square of a room.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub(crate) room: u64,
    pub(crate) square: [i32; 2],
    pub(crate) visits: u32,
    /// The quickest way to stop here, if the player has ever done more than pass through.
    pub(crate) trail: Option<Trail>,
    /// The places at which a run has stopped next.
    next: Vec<usize>,
    /// Whether a run has gone from here to a goal, or to its death.
    is_exit: bool,
    /// The ticks spent on trying to get out, since anything new was found here.
    probed: u64,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Places {
    pub(crate) rooms: BTreeMap<u64, Room>,
    pub(crate) all: Vec<Place>,
    index: HashMap<(u64, [i32; 2]), usize>,
    /// The first place at which the player stopped.
    first: Option<usize>,
}

impl Places {
    pub(super) fn bytes(&self) -> usize {
        self.all.len() * PLACE_BYTES
    }

    pub(super) fn find(&self, key: Key) -> Option<usize> {
        self.index.get(&(key.room, key.square)).copied()
    }

    /// Counts a visit. A new place is left out if there is no room for it.
    pub(super) fn visit(&mut self, key: Key, has_room: bool) {
        match self.find(key) {
            Some(place) => self.all[place].visits = self.all[place].visits.saturating_add(1),
            None if has_room => {
                self.index.insert((key.room, key.square), self.all.len());
                self.all.push(Place {
                    room: key.room,
                    square: key.square,
                    visits: 1,
                    trail: None,
                    next: Vec::new(),
                    is_exit: false,
                    probed: 0,
                });
            }
            None => {}
        }
    }

    /// Notes that the player has stopped at `key`. Doing so with some new progress is a way on.
    pub(super) fn stop(&mut self, key: Key, trail: &Trail, is_new: bool) {
        let Some(index) = self.find(key) else { return };
        self.first.get_or_insert(index);
        let place = &mut self.all[index];
        if place
            .trail
            .as_ref()
            .is_none_or(|old| trail.ticks() < old.ticks())
        {
            place.trail = Some(trail.clone());
        }
        if is_new {
            place.probed = 0;
        }
    }

    pub(super) fn link(&mut self, from: Key, to: Key) {
        match (self.find(from), self.find(to)) {
            (Some(from), Some(to)) if !self.all[from].next.contains(&to) => {
                self.all[from].next.push(to);
            }
            (Some(_), None) => self.mark_exit(from),
            _ => {}
        }
    }

    pub(super) fn mark_exit(&mut self, key: Key) {
        if let Some(place) = self.find(key) {
            self.all[place].is_exit = true;
        }
    }

    pub(super) fn note_probe(&mut self, key: Key, ticks: u64) {
        if let Some(place) = self.find(key) {
            self.all[place].probed += ticks;
        }
    }

    /// Whether enough has been tried to call these places a dead end.
    pub(crate) fn is_probed(&self, places: &[usize]) -> bool {
        let probed: u64 = places.iter().map(|&place| self.all[place].probed).sum();
        probed >= PROBING[0] + PROBING[1] * places.len() as u64
    }

    /// Each set of places that lead to each other and to nothing else: to no exit, nor to the start.
    pub(crate) fn traps(&self) -> Vec<Vec<usize>> {
        let mut earlier = vec![Vec::new(); self.all.len()];
        for (from, place) in self.all.iter().enumerate() {
            place.next.iter().for_each(|&to| earlier[to].push(from));
        }
        let onwards = |place: usize| &self.all[place].next[..];
        let backwards = |place: usize| &earlier[place][..];

        let mut is_settled = vec![false; self.all.len()];
        let exits = (0..self.all.len()).filter(|&place| self.all[place].is_exit);
        flood(exits.chain(self.first), backwards, &mut is_settled);

        // Of the places that are left, the last to start a flood backwards is led to by all of that flood,
        // and leads to none that an earlier flood covered. So it lies in a trap.
        let mut is_covered = is_settled.clone();
        let mut starts = Vec::new();
        for place in (0..self.all.len()).filter(|&place| self.all[place].trail.is_some()) {
            if !flood([place], backwards, &mut is_covered).is_empty() {
                starts.push(place);
            }
        }
        let mut traps = Vec::new();
        for &start in starts.iter().rev() {
            if !is_settled[start] {
                traps.push(flood([start], onwards, &mut is_settled.clone()));
                flood([start], backwards, &mut is_settled);
            }
        }
        traps
    }
}

/// Marks all that can be reached from `starts` through unmarked places, and lists it.
fn flood<'a>(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> &'a [usize],
    is_marked: &mut [bool],
) -> Vec<usize> {
    let (mut waiting, mut found) = (Vec::from_iter(starts), Vec::new());
    while let Some(place) = waiting.pop() {
        if !std::mem::replace(&mut is_marked[place], true) {
            found.push(place);
            waiting.extend(next(place));
        }
    }
    found
}
