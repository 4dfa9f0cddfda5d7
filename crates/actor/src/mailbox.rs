//! The payloads of one message type, queued and timed.

use std::any::Any;

pub(crate) struct Mailbox<M> {
    /// The newest of the queued payloads. The older ones are in their lane's [`Tray`].
    pub(crate) inbox: Vec<M>,
    /// How many have gone to the tray, with wrapping.
    collected: u32,
    /// Indexed by the timer's slot.
    timed: Vec<Option<M>>,
    /// Known once a repeating timer has shown that `M` is `Clone`.
    pub(crate) clone: Option<fn(&M) -> M>,
}

impl<M> Mailbox<M> {
    pub(crate) fn new(queue: usize, timers: usize) -> Self {
        Self {
            inbox: Vec::with_capacity(queue),
            collected: 0,
            timed: Vec::with_capacity(timers),
            clone: None,
        }
    }

    /// Queues a payload, and gives the ticket that finds it again.
    #[inline(always)]
    pub(crate) fn push(&mut self, message: M) -> u32 {
        let ticket = self.collected.wrapping_add(self.inbox.len() as u32);
        self.inbox.push(message);
        ticket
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
    fn timed(&self, slot: usize) -> &dyn Any;
    fn discard_timed(&mut self, slot: usize);
    /// Queues a timer's payload, or a copy of it, and gives its ticket.
    fn fire(&mut self, slot: usize, repeats: bool) -> u32;
}

const HELD: &str = "a pending message has a payload";

impl<M: Send + 'static> AnyMailbox for Mailbox<M> {
    fn timed(&self, slot: usize) -> &dyn Any {
        self.timed[slot].as_ref().expect(HELD)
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

impl dyn AnyMailbox {
    #[inline(always)]
    pub(crate) fn of<M: 'static>(&mut self) -> Option<&mut Mailbox<M>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// The oldest payloads of a type, the next last.
///
/// A lane knows its type and a mailbox has to be asked, so a lane takes the whole inbox at once.
pub(crate) struct Tray<M>(Vec<M>);

impl<M: 'static> Tray<M> {
    pub(crate) fn new(queue: usize) -> Self {
        Self(Vec::with_capacity(queue))
    }

    #[inline(always)]
    pub(crate) fn take<'a>(&mut self, mailbox: impl FnOnce() -> &'a mut dyn AnyMailbox) -> M {
        match self.0.pop() {
            Some(message) => message,
            None => self.collect(mailbox()),
        }
    }

    /// Trades the empty tray for the inbox, and takes the first payload.
    #[cold]
    fn collect(&mut self, mailbox: &mut dyn AnyMailbox) -> M {
        let mailbox = mailbox.of::<M>().expect(HELD);
        std::mem::swap(&mut self.0, &mut mailbox.inbox);
        self.0.reverse();
        mailbox.collected = mailbox.collected.wrapping_add(self.0.len() as u32);
        self.0.pop().expect(HELD)
    }

    pub(crate) fn find<'a>(&'a self, mailbox: &'a dyn AnyMailbox, ticket: u32) -> &'a M {
        let mailbox: &Mailbox<M> = (mailbox as &dyn Any).downcast_ref().expect(HELD);
        let first = mailbox.collected.wrapping_sub(self.0.len() as u32);
        let mut payloads = self.0.iter().rev().chain(&mailbox.inbox);
        payloads
            .nth(ticket.wrapping_sub(first) as usize)
            .expect(HELD)
    }
}
