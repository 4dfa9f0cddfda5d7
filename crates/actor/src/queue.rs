//! The one queue: a ring of letters, whose payloads wait by type in their mailboxes.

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
    pub(crate) kind: u32,
    /// Finds the payload from the middle of the queue.
    pub(crate) ticket: u32,
}

/// Not a `VecDeque`, whose arithmetic was a tenth of a message's cost.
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
        let slots = limit.next_power_of_two();
        Self {
            ring: Vec::with_capacity(slots),
            mask: slots - 1,
            taken: 0,
            put: 0,
            peak: 0,
            limit,
        }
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

    /// Appends to a queue that is not full.
    pub(crate) fn push(&mut self, queued: Queued) {
        self.peak = self.peak.max(self.len() + 1);
        match self.ring.get_mut(self.put & self.mask) {
            Some(slot) => *slot = queued,
            None => self.ring.push(queued),
        }
        self.fill();
    }

    /// The next slot, if a push would have nothing to do but write it and [`fill`](Self::fill).
    #[inline(always)]
    pub(crate) fn vacancy(&mut self) -> Option<&mut Queued> {
        if self.len() < self.peak {
            self.ring.get_mut(self.put & self.mask)
        } else {
            None
        }
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self) {
        self.put = self.put.wrapping_add(1);
    }

    #[inline(always)]
    pub(crate) fn front(&self) -> Option<&Queued> {
        (!self.is_empty()).then(|| &self.ring[self.taken & self.mask])
    }

    /// Removes the front, which is there.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Queued {
        let slot = self.taken & self.mask;
        self.taken = self.taken.wrapping_add(1);
        self.ring[slot]
    }

    /// Starts an empty queue at its first slot again, whose memory is likely in the cache.
    #[inline]
    pub(crate) fn rewind(&mut self) {
        debug_assert!(self.is_empty());
        (self.taken, self.put) = (0, 0);
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Queued> {
        let (wrapped, first) = self.ring.split_at(self.taken & self.mask);
        let first = &first[..first.len().min(self.len())];
        first.iter().chain(&wrapped[..self.len() - first.len()])
    }
}
