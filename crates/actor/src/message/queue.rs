//! The one queue: a list of envelopes, whose payloads wait by type in lists of their own.

use super::envelope::Envelope;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    pub(crate) envelope: Envelope,
    pub(crate) kind: u32,
    /// Finds the payload from the middle of the queue.
    pub(crate) ticket: u32,
}

/// A vector and a cursor, since a ring's arithmetic was a tenth of a message's cost.
#[derive(Debug)]
pub(crate) struct Queue {
    /// Has twice the room that was asked for, so that moving the waiting envelopes to its start is
    /// rare.
    envelopes: Vec<Queued>,
    /// How many at the start have been taken.
    taken: usize,
    peak: usize,
    limit: usize,
}

impl Queue {
    pub(crate) fn new(limit: usize, room: usize) -> Self {
        Self {
            envelopes: Vec::with_capacity(2 * room),
            taken: 0,
            peak: 0,
            limit,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.envelopes.len() - self.taken
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() == self.limit
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak
    }

    /// Whether [`push`](Self::push) may be called.
    #[inline]
    pub(crate) fn is_ready(&self) -> bool {
        self.len() < self.peak && self.envelopes.len() < self.envelopes.capacity()
    }

    /// Readies a queue that is not full for one more envelope.
    pub(crate) fn make_ready(&mut self) {
        self.peak = self.peak.max(self.len() + 1);
        if self.envelopes.len() == self.envelopes.capacity() {
            self.rewind();
            // It has this room already, unless the queue has outgrown what was reserved.
            self.envelopes.reserve(self.len() + 1);
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, queued: Queued) {
        debug_assert!(self.is_ready());
        self.envelopes.push(queued);
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<&Queued> {
        let front = self.envelopes.get(self.taken)?;
        self.taken += 1;
        Some(front)
    }

    pub(crate) fn clear(&mut self) {
        self.envelopes.clear();
        self.taken = 0;
    }

    /// Moves what waits to the start, whose memory is likely in the cache.
    #[inline]
    pub(crate) fn rewind(&mut self) {
        if !self.is_empty() {
            self.envelopes.copy_within(self.taken.., 0);
        }
        self.envelopes.truncate(self.len());
        self.taken = 0;
    }

    #[inline]
    pub(crate) fn waiting(&self) -> &[Queued] {
        &self.envelopes[self.taken..]
    }
}
