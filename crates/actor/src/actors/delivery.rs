//! The calls that run handlers: delivering the queue, sweeping and asking.

use std::any::{Any, type_name};

use super::lending::Lending;
use super::owner::Actors;
use crate::handler::{Changes, Context};
use crate::id::Actor;
use crate::message::{BudgetError, Envelope, Origin};

/// Running handlers.
impl<G: 'static> Actors<G> {
    /// Delivers the queue in order, with whatever its handlers send, until it is empty. Gives how
    /// many messages were taken from it.
    ///
    /// # Errors
    ///
    /// If [`Limits::budget`](crate::Limits::budget) runs out first, or handlers send more than it
    /// could deliver. The rest stays queued in order for the next call, unless it is a
    /// [flood](crate::Refused::Flood).
    ///
    /// Also if anything has been refused since the last call, by a [hard](crate::Limits::hard)
    /// limit or as a runaway of hooks. The queue is still delivered.
    pub fn deliver(&mut self, game: &mut G) -> Result<usize, BudgetError> {
        self.lending_nothing().deliver(game)
    }

    /// Runs a message at once over every actor that responds, at the speed of a query, and gives
    /// it back.
    ///
    /// Each handler in turn visits all its actors, and they share the one message. It cannot be
    /// consumed. Structural changes land at the end; what the handlers send waits in the queue.
    pub fn sweep<M: Send + 'static>(&mut self, message: M, game: &mut G) -> M {
        self.lending_nothing().sweep(message, game)
    }

    /// Passes a request at once through one actor's handlers, and gives it back as they left it:
    /// unchanged if none responds, and `None` if the actor is dead.
    #[inline]
    pub fn ask<M: Send + 'static>(&mut self, actor: Actor, request: M, game: &mut G) -> Option<M> {
        self.lending_nothing().ask(actor, request, game)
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
        self.slots.contains(actor)
    }
}

impl<G: 'static> Lending<'_, G> {
    /// As [`Actors::deliver`].
    ///
    /// # Errors
    ///
    /// If the budget runs out, or anything has been refused.
    pub fn deliver(&mut self, game: &mut G) -> Result<usize, BudgetError> {
        let live = self.slots.live();
        let round = self.messages.begin_round(live);
        let (delivery, mut taken) = (Delivery(self), 0);
        while taken < round.budget && delivery.0.messages.flows() {
            taken += delivery.0.scope(game, |dispatcher, cx, game| {
                dispatcher.deliver(round.budget - taken, cx, game)
            });
        }
        drop(delivery);
        match self.messages.is_done() {
            true => Ok(taken),
            false => Err(self.messages.fail_round(round)),
        }
    }

    /// As [`Actors::sweep`].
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

    /// As [`Actors::ask`].
    #[inline]
    pub fn ask<M: Send + 'static>(&mut self, actor: Actor, request: M, game: &mut G) -> Option<M> {
        let lent = self.lent;
        self.actors
            .guarded(|actors| actors.answer(actor, request, lent, game))
    }
}

impl<G: 'static> Actors<G> {
    #[inline]
    fn answer<M: Send + 'static>(
        &mut self,
        actor: Actor,
        mut request: M,
        lent: &dyn Any,
        game: &mut G,
    ) -> Option<M> {
        let Some((router, storage)) = self.dispatcher.router(&self.messages.types) else {
            return self.unanswered::<M>(actor).then_some(request);
        };
        let location = self.slots.location(actor);
        let Some(route) = location.as_ref().and_then(|at| router.route_to(at)) else {
            return self.unanswered::<M>(actor).then_some(request);
        };
        // Not through `scope`, so that the context is written once, after the look-ups.
        let changes = Changes::new(&self.arena, self.limits.most().changes);
        let mut cx = Context::new(&mut self.messages, &self.slots, changes, lent);
        let special = router.open(&mut cx);
        router.pass(
            &mut request,
            (request_to(actor), route),
            special,
            storage,
            &mut cx,
            game,
        );
        if !cx.changes.is_empty() {
            self.dispatcher.land_changes(&mut cx, game);
            drop(cx);
            self.arena.reset();
            self.slots.settle();
        }
        Some(request)
    }
}

/// Leaves the queue whole however a round of delivery ends, even by a handler's panic.
struct Delivery<'a, 'b, G: 'static>(&'a mut Lending<'b, G>);

impl<G> Drop for Delivery<'_, '_, G> {
    #[inline]
    fn drop(&mut self) {
        let actors = &mut *self.0.actors;
        if actors.messages.queue.is_empty() {
            actors.messages.queue.rewind();
        } else {
            actors.dispatcher.give_back(&mut actors.messages);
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
