//! The calls that queue messages and set timers. None of them runs a handler.

use super::owner::Actors;
use crate::id::Actor;
use crate::message::{Envelope, Origin, Schedule, Timer};
use crate::refused::Refused;

/// Messages and timers.
impl<G: 'static> Actors<G> {
    /// Queues a message for [`deliver`](Self::deliver). No handler runs yet.
    ///
    /// Gives false, and drops the message, if the wiring does not know the type or a
    /// [hard](crate::Limits::hard) limit refuses it. Whether the target lives is checked on
    /// delivery.
    #[inline]
    pub fn send<M: Send + 'static>(&mut self, target: Actor, message: M) -> bool {
        self.messages.send(Envelope::outside(target), message)
    }

    /// Like [`send`](Self::send), on behalf of an actor that handlers see as the
    /// [`sender`](crate::Context::sender).
    #[inline]
    pub fn send_from<M: Send + 'static>(
        &mut self,
        sender: Actor,
        target: Actor,
        message: M,
    ) -> bool {
        self.messages.send(
            Envelope {
                sender: Some(sender),
                ..Envelope::outside(target)
            },
            message,
        )
    }

    /// Queues a copy for every actor that responds to `M` now, in order of slot, and gives how
    /// many were queued. Each copy is a message of its own.
    pub fn broadcast<M: Clone + Send + 'static>(&mut self, message: M) -> usize {
        self.messages
            .broadcast(&self.slots, None, Origin::OUTSIDE, &message)
    }

    /// Queues a message `ticks` calls of [`advance`](Self::advance) from now; 0 counts as 1.
    ///
    /// The target owns the timer, which dies with it. Gives `None` if the target is dead, the
    /// wiring does not know the type or a hard limit refuses it.
    pub fn send_after<M: Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        let (envelope, schedule) = (Envelope::outside(target), Schedule::after(ticks));
        self.messages
            .schedule(&self.slots, envelope, schedule, message, None)
            .ok()
    }

    /// Like [`send_after`](Self::send_after), and again every `ticks` ticks. For another first
    /// delay, use [`schedule`](Self::schedule).
    pub fn send_every<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.schedule(target, Schedule::after(ticks).then_every(ticks), message)
            .ok()
    }

    /// Sets a timer that has a first delay of its own, or that a component owns.
    ///
    /// # Errors
    ///
    /// [`Refused::Undeclared`], [`Refused::Dead`], [`Refused::TimersFull`] or [`Refused::NoOwner`].
    pub fn schedule<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        schedule: Schedule,
        message: M,
    ) -> Result<Timer, Refused> {
        if let Some(owner) = schedule.owner
            && self.slots.contains(target)
            && !self.dispatcher.has(target, owner(), &self.slots)
        {
            return Err(Refused::NoOwner);
        }
        let envelope = Envelope::outside(target);
        let timer =
            self.messages
                .schedule(&self.slots, envelope, schedule, message, Some(M::clone))?;
        self.messages.set_owner(timer, schedule.owner);
        Ok(timer)
    }

    /// Cancels a timer; false if it had ended. A message that it has already queued stays queued.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.messages.cancel(timer)
    }

    /// Starts the next tick and queues the messages of the timers that are due: the earliest
    /// first, and those of one tick in the order that they were set.
    ///
    /// A timer that finds the queue at a hard limit is not lost, but waits for the next call.
    pub fn advance(&mut self) {
        self.messages.advance();
    }
}
