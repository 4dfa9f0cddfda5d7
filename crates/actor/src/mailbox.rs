//! The payloads of one message type, queued and timed.

use std::any::Any;

/// Payloads under the slots of the queue or of the timers.
pub(crate) struct Shelf<M>(Vec<Option<M>>);

const HELD: &str = "a pending message has a payload";

impl<M> Shelf<M> {
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: usize, message: M) {
        match self.0.get_mut(slot) {
            Some(place) => *place = Some(message),
            None => self.extend(slot, message),
        }
    }

    /// Grows into the capacity, so that room which is never used is never touched.
    #[cold]
    fn extend(&mut self, slot: usize, message: M) {
        self.0.resize_with(slot, || None);
        self.0.push(Some(message));
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, slot: usize) -> M {
        self.0[slot].take().expect(HELD)
    }

    fn get(&self, slot: usize) -> &M {
        self.0[slot].as_ref().expect(HELD)
    }
}

pub(crate) struct Mailbox<M> {
    pub(crate) queued: Shelf<M>,
    pub(crate) timed: Shelf<M>,
    /// Known once a repeating timer has shown that `M` is `Clone`.
    pub(crate) clone: Option<fn(&M) -> M>,
}

impl<M> Mailbox<M> {
    pub(crate) fn new(queue: usize, timers: usize) -> Self {
        Self {
            queued: Shelf(Vec::with_capacity(queue)),
            timed: Shelf(Vec::with_capacity(timers)),
            clone: None,
        }
    }
}

/// A mailbox with its message type erased.
pub(crate) trait AnyMailbox: Any + Send {
    fn queued(&self, slot: usize) -> &dyn Any;
    fn discard_queued(&mut self, slot: usize);
    fn timed(&self, slot: usize) -> &dyn Any;
    fn discard_timed(&mut self, slot: usize);
    /// Moves a timer's payload, or a copy of it, to a slot of the queue.
    fn fire(&mut self, timer: usize, repeats: bool, slot: usize);
}

impl<M: Send + 'static> AnyMailbox for Mailbox<M> {
    fn queued(&self, slot: usize) -> &dyn Any {
        self.queued.get(slot)
    }

    fn discard_queued(&mut self, slot: usize) {
        self.queued.take(slot);
    }

    fn timed(&self, slot: usize) -> &dyn Any {
        self.timed.get(slot)
    }

    fn discard_timed(&mut self, slot: usize) {
        self.timed.take(slot);
    }

    fn fire(&mut self, timer: usize, repeats: bool, slot: usize) {
        let message = match self.clone {
            Some(clone) if repeats => clone(self.timed.get(timer)),
            _ => self.timed.take(timer),
        };
        self.queued.put(slot, message);
    }
}
