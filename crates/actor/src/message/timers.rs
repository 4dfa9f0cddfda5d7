//! Pending timers: a heap by due tick, and a list for each target.

use super::envelope::Envelope;
use super::schedule::{Owner, Timer};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) timer: Timer,
    pub(crate) envelope: Envelope,
    pub(crate) kind: u16,
    pub(crate) owner: Option<Owner>,
    /// Zero for one that does not repeat.
    pub(crate) period: u32,
    /// Its place in the heap, or `NONE` once it has ended.
    place: u32,
    previous: u32,
    next: u32,
}

/// A snapshot keeps one that has no heads of lists.
#[derive(Debug, Default)]
pub(crate) struct Timers {
    entries: Vec<Entry>,
    pub(crate) free: Vec<u32>,
    /// Ids rise, so ties fall in the order that the timers were set.
    heap: Vec<(u64, Timer)>,
    /// The head of each actor's list.
    first: Vec<u32>,
    pub(crate) serial: u64,
}

impl Timers {
    pub(crate) fn new(room: usize, actors: usize) -> Self {
        Self {
            entries: Vec::with_capacity(room),
            free: Vec::with_capacity(room),
            heap: Vec::with_capacity(room),
            first: vec![NONE; actors],
            serial: 0,
        }
    }

    /// Grows to have a list for this many actors.
    #[inline]
    pub(crate) fn make_lists(&mut self, actors: usize) {
        if self.first.len() < actors {
            self.first.resize(actors, NONE);
        }
    }

    /// A pending timer that is quick to remove.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn last(&self) -> Option<Timer> {
        self.heap.last().map(|&(_, timer)| timer)
    }

    pub(crate) fn len(&self) -> usize {
        self.heap.len()
    }

    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<(Entry, u32, (u64, Timer))>()
    }

    #[cfg(feature = "snapshots")]
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.set_heads(|_| NONE);
        self.entries.clone_from(&source.entries);
        self.free.clone_from(&source.free);
        self.heap.clone_from(&source.heap);
        self.serial = source.serial;
        self.set_heads(|slot| slot);
    }

    #[cfg(feature = "snapshots")]
    #[inline]
    fn set_heads(&mut self, head: fn(u32) -> u32) {
        for &(_, timer) in &self.heap {
            let entry = &self.entries[timer.slot()];
            if let Some(first) = self.first.get_mut(entry.envelope.target.id() as usize)
                && entry.previous == NONE
            {
                *first = head(timer.slot() as u32);
            }
        }
    }

    /// Timers that have used this many slots, and have none pending.
    #[cfg(feature = "serde")]
    pub(crate) fn with_slots(slots: usize, actors: usize) -> Self {
        let mut timers = Self::new(slots, actors);
        for _ in 0..slots {
            timers.insert(0, Envelope::outside(crate::id::from_parts(0, 1)), 0, 0);
        }
        while let Some(entry) = timers.first_of(0) {
            timers.remove(entry.timer);
        }
        timers
    }

    /// Makes the next timer that is set have this id.
    #[cfg(feature = "serde")]
    pub(crate) fn give_next(&mut self, timer: Timer) {
        self.free = vec![timer.slot() as u32];
        self.serial = timer.serial() - 1;
    }

    /// The pending timers and their due ticks, in order of slot.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Entry, u64)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, self.heap.get(entry.place as usize)?.0)))
    }

    pub(crate) fn insert(
        &mut self,
        kind: u16,
        envelope: Envelope,
        due: u64,
        period: u32,
    ) -> Option<Timer> {
        self.make_lists(envelope.target.id() as usize + 1);
        let slot = self.free.pop().unwrap_or(self.entries.len() as u32);
        self.serial += 1;
        let timer = Timer::new(self.serial, slot)?;
        let next = std::mem::replace(&mut self.first[envelope.target.id() as usize], slot);
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = slot;
        }
        let entry = Entry {
            timer,
            envelope,
            kind,
            owner: None,
            period,
            place: NONE,
            previous: NONE,
            next,
        };
        match self.entries.get_mut(slot as usize) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        self.heap.push((due, timer));
        self.sift(self.heap.len() - 1);
        Some(timer)
    }

    /// The timer's entry, unless it has ended.
    pub(crate) fn get_mut(&mut self, timer: Timer) -> Option<&mut Entry> {
        let held = self.entries.get_mut(timer.slot());
        held.filter(|entry| entry.timer == timer && entry.place != NONE)
    }

    pub(crate) fn remove(&mut self, timer: Timer) -> Option<Entry> {
        let held = self.get_mut(timer)?;
        let entry = *held;
        held.place = NONE;
        match self.entries.get_mut(entry.previous as usize) {
            Some(previous) => previous.next = entry.next,
            None => self.first[entry.envelope.target.id() as usize] = entry.next,
        }
        if let Some(next) = self.entries.get_mut(entry.next as usize) {
            next.previous = entry.previous;
        }
        self.free.push(timer.slot() as u32);
        self.heap.swap_remove(entry.place as usize);
        if (entry.place as usize) < self.heap.len() {
            self.sift(entry.place as usize);
        }
        Some(entry)
    }

    /// The newest timer of the actor in this slot.
    pub(crate) fn first_of(&self, id: u32) -> Option<Entry> {
        let first = *self.first.get(id as usize)?;
        self.entries.get(first as usize).copied()
    }

    /// The next older timer of the same actor.
    pub(crate) fn after(&self, entry: &Entry) -> Option<Entry> {
        self.entries.get(entry.next as usize).copied()
    }

    /// Takes the earliest timer if it is due, and sets it again if it repeats.
    pub(crate) fn take_due(&mut self, now: u64) -> Option<Entry> {
        let &(_, timer) = self.heap.first().filter(|(due, _)| *due <= now)?;
        let entry = self.entries[timer.slot()];
        if entry.period == 0 {
            return self.remove(timer);
        }
        self.heap[0].0 = now + u64::from(entry.period);
        self.sift(0);
        Some(entry)
    }

    /// Moves one entry up or down to its place. std's heap cannot remove from the middle, and
    /// leaving cancelled timers in it would break the bound on memory.
    fn sift(&mut self, mut place: usize) {
        let key = self.heap[place];
        while place > 0 && key < self.heap[(place - 1) / 2] {
            self.set(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        loop {
            let children = 2 * place + 1..self.heap.len().min(2 * place + 3);
            match children.min_by_key(|&child| self.heap[child]) {
                Some(child) if self.heap[child] < key => {
                    self.set(place, self.heap[child]);
                    place = child;
                }
                _ => break,
            }
        }
        self.set(place, key);
    }

    fn set(&mut self, place: usize, key: (u64, Timer)) {
        self.heap[place] = key;
        self.entries[key.1.slot()].place = place as u32;
    }
}
