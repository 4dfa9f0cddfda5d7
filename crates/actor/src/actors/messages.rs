//! The calls that send and deliver.

use std::any::type_name;

use super::Actors;
use crate::handler::{Changes, Context};
use crate::id::Actor;
use crate::message::{BudgetError, Envelope, Origin, Timer};

/// Messages and timers.
impl<G: 'static> Actors<G> {
    /// Queues a message for [`deliver`](Self::deliver). No handler runs yet.
    ///
    /// Gives false, and drops the message, if the queue is full or the wiring does not know the
    /// type. Whether the target lives is checked on delivery.
    #[inline]
    pub fn send<M: Send + 'static>(&mut self, target: Actor, message: M) -> bool {
        self.messages.send(Envelope::outside(target), message)
    }

    /// Like [`send`](Self::send), on behalf of an actor that handlers see as the
    /// [`sender`](Context::sender).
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
    /// The target owns the timer, which dies with it. Gives `None` if the timers are full, the
    /// target is dead or the wiring does not know the type.
    pub fn send_after<M: Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.messages
            .schedule(&self.slots, Envelope::outside(target), ticks, message, None)
    }

    /// Like [`send_after`](Self::send_after), and again every `ticks` ticks.
    pub fn send_every<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.messages.schedule(
            &self.slots,
            Envelope::outside(target),
            ticks,
            message,
            Some(M::clone),
        )
    }

    /// Cancels a timer; false if it had ended. A message that it has already queued stays queued.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.messages.cancel(timer)
    }

    /// Starts the next tick and queues the messages of the timers that are due: the earliest
    /// first, and those of one tick in the order that they were set.
    ///
    /// A timer that finds the queue full is not lost, but waits for the next call.
    pub fn advance(&mut self) {
        self.messages.advance();
    }

    /// Delivers the queue in order, with whatever its handlers send, until it is empty. Gives how
    /// many messages were taken from it.
    ///
    /// # Errors
    ///
    /// If [`Limits::budget`](crate::Limits::budget) runs out first. The rest stays queued in order for the next call.
    pub fn deliver(&mut self, game: &mut G) -> Result<usize, BudgetError> {
        let budget = self.limits.budget;
        let (round, mut taken) = (Round(self), 0);
        while taken < budget && !round.0.messages.queue.is_empty() {
            taken += round.0.scope(game, |dispatcher, cx, game| {
                dispatcher.deliver(budget - taken, cx, game)
            });
        }
        drop(round);
        if self.messages.queue.is_empty() {
            return Ok(taken);
        }
        self.messages.stats.overruns += 1;
        Err(BudgetError::new(budget, &self.messages))
    }

    /// Runs a message at once over every actor that responds, at the speed of a query, and gives
    /// it back.
    ///
    /// Each handler in turn visits all its actors, and they share the one message. It cannot be
    /// consumed. Structural changes land at the end; what the handlers send waits in the queue.
    pub fn sweep<M: Send + 'static>(&mut self, mut message: M, game: &mut G) -> M {
        self.scope(game, |dispatcher, cx, game| {
            match dispatcher.router(&cx.messages.types) {
                Some((router, storage)) => router.sweep(&mut message, storage, cx, game),
                None => cx
                    .messages
                    .undeclared(type_name::<M>(), Envelope::outside(Actor::DANGLING)),
            }
        });
        message
    }

    /// Passes a request at once through one actor's handlers, and gives it back as they left it:
    /// unchanged if none responds, and `None` if the actor is dead.
    #[inline]
    pub fn ask<M: Send + 'static>(
        &mut self,
        actor: Actor,
        mut request: M,
        game: &mut G,
    ) -> Option<M> {
        let Some((router, storage)) = self.dispatcher.router(&self.messages.types) else {
            return self.unanswered::<M>(actor).then_some(request);
        };
        let Some(route) = router.route_to(actor, &self.slots) else {
            return self.unanswered::<M>(actor).then_some(request);
        };
        // Not through `scope`, so that the context is written once, after the look-ups.
        let changes = Changes::new(&self.arena, self.limits.changes);
        let mut cx = Context::new(&mut self.messages, &self.slots, changes);
        router.pass(
            &mut request,
            request_to(actor),
            route,
            storage,
            &mut cx,
            game,
        );
        if !cx.changes.is_empty() {
            self.dispatcher.land_changes(&mut cx, game);
            self.arena.reset();
        }
        Some(request)
    }

    /// Counts a request that is undeclared or to the dead, and gives whether the actor lives.
    #[cold]
    #[inline(never)]
    fn unanswered<M: 'static>(&mut self, actor: Actor) -> bool {
        match self.messages.types.of::<M>() {
            Some(kind) => self.messages.dead(kind, request_to(actor)),
            None => self
                .messages
                .undeclared(type_name::<M>(), request_to(actor)),
        }
        self.contains(actor)
    }
}

/// Leaves the queue whole however a round of delivery ends, even by a handler's panic.
struct Round<'a, G: 'static>(&'a mut Actors<G>);

impl<G> Drop for Round<'_, G> {
    #[inline]
    fn drop(&mut self) {
        let Actors {
            dispatcher,
            messages,
            ..
        } = self.0;
        if messages.queue.is_empty() {
            messages.queue.rewind();
        } else {
            dispatcher.give_back(messages);
        }
    }
}

#[inline]
fn request_to(target: Actor) -> Envelope {
    Envelope {
        origin: Origin::REQUEST,
        ..Envelope::outside(target)
    }
}
