//! The one queue: a list of letters, whose payloads wait by type in their mailboxes.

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

/// A vector and a cursor, since a ring's arithmetic was a tenth of a message's cost.
#[derive(Debug)]
pub(crate) struct Queue {
    /// Has room for twice the limit, so that moving the waiting letters to its start is rare.
    letters: Vec<Queued>,
    /// How many at the start have been taken.
    taken: usize,
    peak: usize,
    limit: usize,
}

impl Queue {
    pub(crate) fn new(limit: usize) -> Self {
        Self {
            letters: Vec::with_capacity(limit.saturating_mul(2)),
            taken: 0,
            peak: 0,
            limit,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.letters.len() - self.taken
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.front().is_none()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() == self.limit
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak
    }

    /// Whether [`push`](Self::push) may be called.
    #[inline(always)]
    pub(crate) fn is_ready(&self) -> bool {
        self.len() < self.peak && self.letters.len() < self.letters.capacity()
    }

    /// Readies a queue that is not full for one more letter.
    pub(crate) fn make_ready(&mut self) {
        self.peak = self.peak.max(self.len() + 1);
        if self.letters.len() == self.letters.capacity() {
            self.rewind();
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, queued: Queued) {
        debug_assert!(self.is_ready());
        self.letters.push(queued);
    }

    #[inline(always)]
    pub(crate) fn front(&self) -> Option<&Queued> {
        self.letters.get(self.taken)
    }

    /// Removes the front, which is there.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Queued {
        let front = self.letters[self.taken];
        self.taken += 1;
        front
    }

    /// Moves what waits to the start, whose memory is likely in the cache.
    #[inline]
    pub(crate) fn rewind(&mut self) {
        if !self.is_empty() {
            self.letters.copy_within(self.taken.., 0);
        }
        self.letters.truncate(self.len());
        self.taken = 0;
    }

    #[inline]
    pub(crate) fn waiting(&self) -> &[Queued] {
        &self.letters[self.taken..]
    }
}
