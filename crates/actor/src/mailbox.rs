//! The payloads of one message type, queued and timed.

use std::any::Any;
use std::collections::VecDeque;

pub(crate) struct Mailbox<M> {
    pub(crate) queue: VecDeque<M>,
    /// Indexed by the timer's slot.
    timed: Vec<Option<M>>,
    /// Known once a repeating timer has shown that `M` is `Clone`.
    pub(crate) clone: Option<fn(&M) -> M>,
}

impl<M> Mailbox<M> {
    pub(crate) fn new(queue: usize, timers: usize) -> Self {
        Self {
            queue: VecDeque::with_capacity(queue),
            timed: Vec::with_capacity(timers),
            clone: None,
        }
    }

    pub(crate) fn set_timed(&mut self, slot: usize, message: M) {
        if self.timed.len() <= slot {
            self.timed.resize_with(slot + 1, || None);
        }
        self.timed[slot] = Some(message);
    }
}

/// A mailbox with its message type erased.
pub(crate) trait AnyMailbox: Any + Send {
    fn len(&self) -> usize;
    fn queued(&self, index: usize) -> &dyn Any;
    fn discard_front(&mut self);
    fn timed(&self, slot: usize) -> &dyn Any;
    fn discard_timed(&mut self, slot: usize);
    /// Queues a timer's payload, or a copy of it.
    fn fire(&mut self, slot: usize, repeats: bool);
}

const HELD: &str = "a pending timer has a payload";

impl<M: Send + 'static> AnyMailbox for Mailbox<M> {
    fn len(&self) -> usize {
        self.queue.len()
    }

    fn queued(&self, index: usize) -> &dyn Any {
        &self.queue[index]
    }

    fn discard_front(&mut self) {
        self.queue.pop_front();
    }

    fn timed(&self, slot: usize) -> &dyn Any {
        self.timed[slot].as_ref().expect(HELD)
    }

    fn discard_timed(&mut self, slot: usize) {
        self.timed[slot] = None;
    }

    fn fire(&mut self, slot: usize, repeats: bool) {
        let message = match self.clone {
            Some(clone) if repeats => self.timed[slot].as_ref().map(clone),
            _ => self.timed[slot].take(),
        };
        self.queue.push_back(message.expect(HELD));
    }
}
