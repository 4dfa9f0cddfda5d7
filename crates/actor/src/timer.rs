//! Pending timers: a heap by due tick, and a list for each owner.

use std::num::NonZeroU64;

use crate::queue::Letter;

const SLOT_BITS: u32 = 24;
pub(crate) const MOST: usize = 1 << SLOT_BITS;
const NONE: u32 = u32::MAX;

/// The id of a delayed or repeating message, with which to cancel it.
///
/// It goes stale when the timer ends, and is safe to keep after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timer(NonZeroU64);

impl Timer {
    /// The id as a number, which is the same on every platform. A timer set later has a larger
    /// one.
    pub fn to_bits(self) -> NonZeroU64 {
        self.0
    }

    pub(crate) fn slot(self) -> usize {
        self.0.get() as usize % MOST
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub(crate) timer: Timer,
    pub(crate) letter: Letter,
    /// Zero for one that does not repeat.
    pub(crate) period: u32,
    /// Its place in the heap, or `NONE` once it has ended.
    place: u32,
    previous: u32,
    next: u32,
}

#[derive(Debug)]
pub(crate) struct Timers {
    alarms: Vec<Alarm>,
    free: Vec<u32>,
    /// Ids rise, so ties fall in the order that the timers were set.
    heap: Vec<(u64, Timer)>,
    /// The head of each actor's list.
    first: Box<[u32]>,
    limit: usize,
    serial: u64,
}

impl Timers {
    pub(crate) fn new(limit: usize, actors: usize) -> Self {
        Self {
            alarms: Vec::with_capacity(limit),
            free: Vec::with_capacity(limit),
            heap: Vec::with_capacity(limit),
            first: vec![NONE; actors].into(),
            limit,
            serial: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.heap.len()
    }

    /// The pending timers and their due ticks, in order of slot.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Alarm, u64)> {
        self.alarms
            .iter()
            .filter_map(|alarm| Some((alarm, self.heap.get(alarm.place as usize)?.0)))
    }

    pub(crate) fn insert(&mut self, letter: Letter, due: u64, period: u32) -> Option<Timer> {
        if self.len() == self.limit {
            return None;
        }
        let slot = self.free.pop().unwrap_or(self.alarms.len() as u32);
        self.serial += 1;
        let timer = Timer(NonZeroU64::new(self.serial << SLOT_BITS | u64::from(slot))?);
        let next = std::mem::replace(&mut self.first[letter.target.id() as usize], slot);
        if let Some(next) = self.alarms.get_mut(next as usize) {
            next.previous = slot;
        }
        let alarm = Alarm {
            timer,
            letter,
            period,
            place: NONE,
            previous: NONE,
            next,
        };
        match self.alarms.get_mut(slot as usize) {
            Some(old) => *old = alarm,
            None => self.alarms.push(alarm),
        }
        self.heap.push((due, timer));
        self.sift(self.heap.len() - 1);
        Some(timer)
    }

    pub(crate) fn remove(&mut self, timer: Timer) -> Option<Alarm> {
        let held = self.alarms.get_mut(timer.slot());
        let held = held.filter(|alarm| alarm.timer == timer && alarm.place != NONE)?;
        let alarm = *held;
        held.place = NONE;
        match self.alarms.get_mut(alarm.previous as usize) {
            Some(previous) => previous.next = alarm.next,
            None => self.first[alarm.letter.target.id() as usize] = alarm.next,
        }
        if let Some(next) = self.alarms.get_mut(alarm.next as usize) {
            next.previous = alarm.previous;
        }
        self.free.push(timer.slot() as u32);
        self.heap.swap_remove(alarm.place as usize);
        if (alarm.place as usize) < self.heap.len() {
            self.sift(alarm.place as usize);
        }
        Some(alarm)
    }

    /// One of the timers of the actor in this slot.
    pub(crate) fn owned_by(&self, id: u32) -> Option<Timer> {
        Some(self.alarms.get(self.first[id as usize] as usize)?.timer)
    }

    /// Takes the earliest timer if it is due, and sets it again if it repeats.
    pub(crate) fn take_due(&mut self, now: u64) -> Option<Alarm> {
        let &(_, timer) = self.heap.first().filter(|(due, _)| *due <= now)?;
        let alarm = self.alarms[timer.slot()];
        if alarm.period == 0 {
            return self.remove(timer);
        }
        self.heap[0].0 = now + u64::from(alarm.period);
        self.sift(0);
        Some(alarm)
    }

    /// Moves one entry up or down to its place. std's heap cannot remove from the middle, and
    /// leaving cancelled timers in it would break the bound on memory.
    fn sift(&mut self, mut place: usize) {
        let entry = self.heap[place];
        while place > 0 && entry < self.heap[(place - 1) / 2] {
            self.set(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        loop {
            let children = 2 * place + 1..self.heap.len().min(2 * place + 3);
            match children.min_by_key(|&child| self.heap[child]) {
                Some(child) if self.heap[child] < entry => {
                    self.set(place, self.heap[child]);
                    place = child;
                }
                _ => break,
            }
        }
        self.set(place, entry);
    }

    fn set(&mut self, place: usize, entry: (u64, Timer)) {
        self.heap[place] = entry;
        self.alarms[entry.1.slot()].place = place as u32;
    }
}
