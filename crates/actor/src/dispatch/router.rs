//! The handlers of one message type, and the one path by which a message passes through them.

use std::any::Any;

use crate::handler::{AnyHandler, Context};
use crate::id::Actor;
use crate::message::{AnyPayloads, Batch, Envelope, Origin, Outcome, Payloads, Record, Subject};
use crate::world::{Location, Slots, Storage};

pub(crate) struct Router<M, G> {
    kind: u16,
    pub(crate) handlers: Vec<Box<dyn AnyHandler<M, G>>>,
    /// For each archetype, the handlers that match it.
    routes: Vec<Box<[u16]>>,
    batch: Batch<M>,
    /// Makes the message, if it is a hook's.
    pub(crate) hook: Option<fn(bool) -> M>,
}

/// Where an actor is, and the handlers that match it there.
pub(crate) type Route<'a> = (Location, &'a [u16]);

/// A router with its message type erased.
pub(crate) trait AnyRouter<G>: Any + Send {
    /// Takes its number, puts its handlers in their final order, and makes room for its payloads.
    fn finish(&mut self, kind: u16, order: &[usize], room: [usize; 2]) -> Box<dyn AnyPayloads>;
    /// Works out the route of an archetype, which is empty unless it is `eligible`, and forgets
    /// those of later ones.
    fn add_route(&mut self, storage: &Storage, archetype: u32, eligible: bool);
    fn route(&self, archetype: u32) -> &[u16];
    /// Delivers the messages of this type at the front of the queue, up to `most` or the first
    /// structural change. Gives how many.
    fn deliver(
        &mut self,
        most: usize,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize;
    /// Returns the payloads that it took and did not deliver.
    fn give_back(&mut self, payloads: &mut dyn AnyPayloads);
    fn hook(
        &self,
        envelope: Envelope,
        dying: bool,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    );
}

impl<M: Send + 'static, G: 'static> Router<M, G> {
    pub(crate) fn new() -> Self {
        Self {
            kind: 0,
            handlers: Vec::new(),
            routes: Vec::new(),
            batch: Batch::new(0),
            hook: None,
        }
    }

    /// `None` if the actor is dead.
    #[inline(always)]
    pub(crate) fn route_to(&self, actor: Actor, slots: &Slots) -> Option<Route<'_>> {
        let location = slots.location_or_nowhere(actor);
        Some((location, self.routes.get(location.archetype as usize)?))
    }

    /// Passes a queued message, a request or a hook along its route, until it is consumed.
    #[inline(always)]
    pub(crate) fn pass(
        &self,
        message: &mut M,
        envelope: Envelope,
        (location, route): Route<'_>,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        let id = cx.messages.trace.begin(envelope.origin);
        (cx.me, cx.sender) = (envelope.target.id(), envelope.sender);
        (cx.origin, cx.consumed) = (Origin::of(self.kind, id), false);
        for &handler in route {
            cx.origin.handler = handler;
            self.handlers[usize::from(handler)].one(message, location, storage, cx, game);
            if cx.consumed && self.hook.is_none() {
                break;
            }
        }
        if id != 0 {
            record((location, route), cx.consumed && self.hook.is_none(), cx);
        }
    }

    /// Runs each handler in turn over all its actors.
    pub(crate) fn sweep(
        &self,
        message: &mut M,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        cx.messages.types[usize::from(self.kind)].last_origin = Origin::OUTSIDE;
        cx.origin = Origin::of(self.kind, 0);
        for (number, handler) in (0..).zip(&self.handlers) {
            cx.origin.handler = number;
            for (archetype, route) in (0..).zip(&self.routes) {
                if !storage.archetype(archetype).is_empty() && route.contains(&number) {
                    handler.all(message, archetype, storage, cx, game);
                }
            }
        }
    }
}

impl<M: Send + 'static, G: 'static> AnyRouter<G> for Router<M, G> {
    fn finish(&mut self, kind: u16, order: &[usize], room: [usize; 2]) -> Box<dyn AnyPayloads> {
        let mut handlers: Vec<_> = self.handlers.drain(..).map(Some).collect();
        let ordered = order.iter().filter_map(|&handler| handlers[handler].take());
        self.handlers.extend(ordered);
        let [queue, timers] = room;
        (self.kind, self.batch) = (kind, Batch::new(queue));
        Box::new(Payloads::<M>::new(queue, timers))
    }

    fn add_route(&mut self, storage: &Storage, archetype: u32, eligible: bool) {
        let mut route = Vec::new();
        for (number, handler) in (0..).zip(&mut self.handlers) {
            if eligible && handler.prepare(storage, archetype) {
                route.push(number);
            }
        }
        self.routes.truncate(archetype as usize);
        self.routes.push(route.into());
    }

    fn route(&self, archetype: u32) -> &[u16] {
        &self.routes[archetype as usize]
    }

    fn deliver(
        &mut self,
        most: usize,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize {
        let (kind, mut taken) = (usize::from(self.kind), 0);
        while let Some(envelope) = cx.messages.queue.pop_if(self.kind) {
            let mut message = self.batch.take(|| &mut *cx.messages.types[kind].payloads);
            match self.route_to(envelope.target, cx.slots) {
                Some(route) => {
                    match route.1.is_empty() {
                        true => cx.messages.stats.unhandled += 1,
                        false => cx.messages.stats.delivered += 1,
                    }
                    self.pass(&mut message, envelope, route, storage, cx, game);
                }
                None => cx.messages.dead(kind, envelope),
            }
            taken += 1;
            if taken == most || !cx.changes.is_empty() {
                break;
            }
        }
        taken
    }

    fn give_back(&mut self, payloads: &mut dyn AnyPayloads) {
        self.batch.give_back(payloads);
    }

    fn hook(
        &self,
        envelope: Envelope,
        dying: bool,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        if let Some((new, route)) = self.hook.zip(self.route_to(envelope.target, cx.slots)) {
            cx.messages.types[usize::from(self.kind)].last_origin = envelope.origin;
            self.pass(&mut new(dying), envelope, route, storage, cx, game);
        }
    }
}

/// Traces the message that has just gone along this route.
#[inline(never)]
fn record((location, route): Route<'_>, consumed: bool, cx: &mut Context<'_>) {
    let ran = route.partition_point(|&handler| handler <= cx.origin.handler);
    let record = Record {
        id: cx.origin.id,
        tick: cx.messages.tick,
        subject: Subject::Kind(cx.origin.kind.into()),
        envelope: Envelope {
            target: cx.me(),
            sender: cx.sender,
            origin: cx.messages.trace.cause,
        },
        outcome: match (ran, consumed) {
            (0, _) => Outcome::Unhandled,
            (_, true) => Outcome::Consumed,
            (_, false) => Outcome::Delivered,
        },
        archetype: location.archetype,
        ran: ran as u16,
    };
    cx.messages.trace.push(record, &cx.messages.types, route);
}
