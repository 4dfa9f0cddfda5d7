//! The one queue: a ring of letters, whose payloads wait in their mailboxes under the same slot.

use crate::Actor;
use crate::trace::Origin;

/// Where a message goes and where it comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Letter {
    pub(crate) target: Actor,
    pub(crate) sender: Option<Actor>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    pub(crate) letter: Letter,
    pub(crate) kind: usize,
}

/// Not a `VecDeque`, which does not say where in its ring an item lies.
#[derive(Debug)]
pub(crate) struct Queue {
    /// Grows into its capacity as slots are first used, so unused room is never touched.
    ring: Vec<Queued>,
    mask: usize,
    /// How many have been taken and put since the last rewind.
    taken: usize,
    put: usize,
    peak: usize,
    limit: usize,
}

impl Queue {
    pub(crate) fn new(limit: usize) -> Self {
        let slots = Self::slots(limit);
        Self {
            ring: Vec::with_capacity(slots),
            mask: slots - 1,
            taken: 0,
            put: 0,
            peak: 0,
            limit,
        }
    }

    /// How many slots a queue with this limit uses.
    pub(crate) fn slots(limit: usize) -> usize {
        limit.next_power_of_two()
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.put.wrapping_sub(self.taken)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.put == self.taken
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() == self.limit
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak
    }

    /// Queues a letter and gives its slot, or `None` if the queue is full.
    #[inline(always)]
    pub(crate) fn push(&mut self, kind: usize, letter: Letter) -> Option<usize> {
        if self.len() == self.peak {
            if self.is_full() {
                return None;
            }
            self.peak += 1;
        }
        let slot = self.put & self.mask;
        self.put = self.put.wrapping_add(1);
        let queued = Queued { letter, kind };
        match self.ring.get_mut(slot) {
            Some(old) => *old = queued,
            None => self.ring.push(queued),
        }
        Some(slot)
    }

    #[inline(always)]
    pub(crate) fn front(&self) -> Option<&Queued> {
        (!self.is_empty()).then(|| &self.ring[self.taken & self.mask])
    }

    /// Removes the front, which is there, and gives its slot.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> usize {
        let slot = self.taken & self.mask;
        self.taken = self.taken.wrapping_add(1);
        slot
    }

    /// Starts an empty queue at its first slot again, whose memory is likely in the cache.
    #[inline]
    pub(crate) fn rewind(&mut self) {
        debug_assert!(self.is_empty());
        (self.taken, self.put) = (0, 0);
    }

    /// The slots and their letters, front first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &Queued)> {
        let slots = (0..self.len()).map(|place| self.taken.wrapping_add(place) & self.mask);
        slots.map(|slot| (slot, &self.ring[slot]))
    }
}
