//! The payloads of one message type, queued and timed.

use std::any::Any;

use super::tagged::Tagged;

pub(crate) struct Payloads<M> {
    /// In the order of the queue. During a round of delivery, the oldest are in a [`Batch`].
    pub(crate) queued: Vec<M>,
    /// The ticket of the first of them. Tickets wrap.
    first: u32,
    /// Indexed by the timer's slot.
    timed: Vec<Option<M>>,
    /// Known once a repeating timer has shown that `M` is `Clone`.
    pub(crate) clone: Option<fn(&M) -> M>,
}

impl<M> Payloads<M> {
    pub(crate) fn new(queue: usize, timers: usize) -> Self {
        Self {
            queued: Vec::with_capacity(queue),
            first: 0,
            timed: Vec::with_capacity(timers),
            clone: None,
        }
    }

    /// Queues a payload, and gives the ticket that finds it again.
    #[inline]
    pub(crate) fn push(&mut self, message: M) -> u32 {
        let ticket = self.first.wrapping_add(self.queued.len() as u32);
        self.queued.push(message);
        ticket
    }

    pub(crate) fn set_timed(&mut self, slot: usize, message: M) {
        if self.timed.len() <= slot {
            self.timed.resize_with(slot + 1, || None);
        }
        self.timed[slot] = Some(message);
    }
}

/// Payloads with their message type erased.
pub(crate) trait AnyPayloads: Send {
    fn queued(&self, ticket: u32) -> &dyn Any;
    fn timed(&self, slot: usize) -> &dyn Any;
    fn discard_queued(&mut self);
    fn discard_timed(&mut self, slot: usize);
    /// Queues a timer's payload, or a copy of it, and gives its ticket.
    fn fire(&mut self, slot: usize, repeats: bool) -> u32;
}

const HELD: &str = "a pending message has a payload";

impl<M: Send + 'static> AnyPayloads for Payloads<M> {
    fn queued(&self, ticket: u32) -> &dyn Any {
        &self.queued[ticket.wrapping_sub(self.first) as usize]
    }

    fn timed(&self, slot: usize) -> &dyn Any {
        self.timed[slot].as_ref().expect(HELD)
    }

    fn discard_queued(&mut self) {
        self.queued.clear();
    }

    fn discard_timed(&mut self, slot: usize) {
        self.timed[slot] = None;
    }

    fn fire(&mut self, slot: usize, repeats: bool) -> u32 {
        let message = match self.clone {
            Some(clone) if repeats => self.timed[slot].as_ref().map(clone),
            _ => self.timed[slot].take(),
        };
        self.push(message.expect(HELD))
    }
}

/// The oldest payloads of a type, with the next one last. It is empty between rounds of delivery.
///
/// They are apart from the rest, so that a handler can send more.
pub(crate) struct Batch<M>(Vec<M>);

impl<M: 'static> Batch<M> {
    pub(crate) fn new(queue: usize) -> Self {
        Self(Vec::with_capacity(queue))
    }

    #[inline]
    pub(crate) fn take<'a>(
        &mut self,
        payloads: impl FnOnce() -> &'a mut Tagged<dyn AnyPayloads>,
    ) -> M {
        match self.0.pop() {
            Some(message) => message,
            None => self.refill(payloads()),
        }
    }

    /// Trades the empty batch for the queued payloads, and takes the first.
    #[cold]
    fn refill(&mut self, payloads: &mut Tagged<dyn AnyPayloads>) -> M {
        let payloads: &mut Payloads<M> = payloads.downcast().expect(HELD);
        std::mem::swap(&mut self.0, &mut payloads.queued);
        self.0.reverse();
        payloads.first = payloads.first.wrapping_add(self.0.len() as u32);
        self.0.pop().expect(HELD)
    }

    /// Returns what is left when a round ends early.
    pub(crate) fn give_back(&mut self, payloads: &mut Tagged<dyn AnyPayloads>) {
        let payloads: &mut Payloads<M> = payloads.downcast().expect(HELD);
        payloads.first = payloads.first.wrapping_sub(self.0.len() as u32);
        self.0.reverse();
        self.0.append(&mut payloads.queued);
        std::mem::swap(&mut self.0, &mut payloads.queued);
    }
}
