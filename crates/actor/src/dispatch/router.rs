//! The handlers of one message type, and the one path by which a message passes through them.

use crate::handler::{AnyHandler, Context};
use crate::id::Actor;
use crate::message::{
    AnyPayloads, Batch, Envelope, Origin, Outcome, Payloads, Record, Subject, Tagged,
};
use crate::world::{Location, Storage};

pub(crate) struct Router<M, G> {
    kind: u16,
    pub(crate) handlers: Vec<Box<dyn AnyHandler<M, G>>>,
    /// For each archetype, the handlers that match it.
    routes: Vec<Box<[u16]>>,
    batch: Batch<M>,
    /// Makes the message, if it is a hook's.
    pub(crate) hook: Option<fn(bool) -> M>,
    pub(crate) bubbles: bool,
}

/// Where an actor is, and the handlers that match it there.
pub(crate) type Route<'a> = (&'a Location, &'a [u16]);

/// One of the messages at the front of the queue.
#[derive(Clone, Copy, Default)]
pub(crate) struct Upcoming {
    pub(crate) kind: u32,
    /// Where its target is.
    pub(crate) location: Location,
}

/// A router with its message type erased.
pub(crate) trait AnyRouter<G>: Send {
    /// Takes its number, puts its handlers in their final order, and makes room for its payloads.
    fn finish(
        &mut self,
        kind: u16,
        order: &[usize],
        room: [usize; 2],
    ) -> Box<Tagged<dyn AnyPayloads>>;
    /// Works out the route of an archetype, which is empty unless it is `eligible`, and forgets
    /// those of later ones.
    fn add_route(&mut self, storage: &Storage, archetype: u32, eligible: bool);
    fn route(&self, archetype: u32) -> &[u16];
    /// Delivers the messages of this type that `upcoming` starts with, as far as the first
    /// structural change. Gives how many.
    fn deliver(
        &mut self,
        upcoming: &[Upcoming],
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize;
    /// Returns the payloads that it took and did not deliver.
    fn give_back(&mut self, payloads: &mut Tagged<dyn AnyPayloads>);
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
            bubbles: false,
        }
    }

    /// The handlers that match the actors of an archetype, or `None` for the dead, who have none.
    #[inline]
    pub(crate) fn route_to<'a>(&'a self, location: &'a Location) -> Option<Route<'a>> {
        Some((location, self.routes.get(location.archetype as usize)?))
    }

    /// Readies the context for messages of this type. Gives whether they are special: whether they
    /// bubble or are traced.
    #[inline]
    pub(crate) fn open(&self, cx: &mut Context<'_>) -> bool {
        (cx.origin, cx.consumed) = (Origin::of(self.kind, 0), false);
        self.bubbles || cx.messages.trace.is_watched()
    }

    /// Passes a queued message, a request or a hook through its target's handlers, and through its
    /// ancestors' if it bubbles. Gives whether any handler ran.
    #[inline]
    pub(crate) fn pass(
        &self,
        message: &mut M,
        (envelope, route): (Envelope, Route<'_>),
        special: bool,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> bool {
        (cx.me, cx.sender) = (envelope.target.id(), envelope.sender);
        if special {
            cx.messages.trace.cause = envelope.origin;
            return self.climb(message, route, storage, cx, game);
        }
        self.call(message, route, storage, cx, game);
        !route.1.is_empty()
    }

    /// Calls the handlers on one actor's route until one consumes the message. Gives whether one did.
    #[inline]
    fn call(
        &self,
        message: &mut M,
        (location, route): Route<'_>,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> bool {
        for &handler in route {
            cx.origin.handler = handler;
            self.handlers[usize::from(handler)].one(message, location, storage, cx, game);
            if cx.consumed {
                cx.consumed = false;
                if self.hook.is_none() {
                    return true;
                }
            }
        }
        false
    }

    /// Calls the handlers of the context's actor, and of its ancestors if the message bubbles, and
    /// traces each stop. Gives whether any handler ran.
    #[inline(never)]
    fn climb(
        &self,
        message: &mut M,
        route: Route<'_>,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> bool {
        let (mut next, mut handled) = (Some(*route.0), false);
        cx.target = Some(cx.me());
        // Handlers that swap parents and children could otherwise keep it climbing for ever.
        for _ in 0..cx.slots.live() {
            let Some(route) = next.as_ref().and_then(|location| self.route_to(location)) else {
                break;
            };
            cx.origin.id = cx.messages.trace.next_id();
            let consumed = self.call(message, route, storage, cx, game);
            record(route, consumed, cx);
            handled |= !route.1.is_empty();
            if !self.bubbles || consumed {
                break;
            }
            let parent = cx.slots.parent(cx.me());
            next = parent.and_then(|parent| cx.slots.location(parent));
            cx.me = parent.map_or(cx.me, Actor::id);
        }
        cx.target = None;
        handled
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
        if let Some(actor) = cx.messages.trace.watched
            && let Some(location) = cx.slots.location(actor)
            && let Some((_, route @ [_, ..])) = self.route_to(&location)
        {
            let messages = &mut *cx.messages;
            let sweep = (Subject::Kind(self.kind.into()), actor, messages.tick);
            (messages.trace).push_sweep(sweep, &messages.types, (location.archetype, route));
        }
        for (number, handler) in (0..).zip(&self.handlers) {
            cx.origin.handler = number;
            for place in 0..storage.order().len() {
                let archetype = storage.order()[place];
                let route = &self.routes[archetype as usize];
                if !storage.archetype(archetype).is_empty() && route.contains(&number) {
                    handler.all(message, archetype, storage, cx, game);
                }
            }
        }
    }
}

impl<M: Send + 'static, G: 'static> AnyRouter<G> for Router<M, G> {
    fn finish(
        &mut self,
        kind: u16,
        order: &[usize],
        room: [usize; 2],
    ) -> Box<Tagged<dyn AnyPayloads>> {
        for (place, &(mut handler)) in order.iter().enumerate() {
            // Earlier swaps have moved it on.
            while handler < place {
                handler = order[handler];
            }
            self.handlers.swap(place, handler);
        }
        let [queue, timers] = room;
        (self.kind, self.batch) = (kind, Batch::new(queue));
        Box::new(Tagged::new(Payloads::<M>::new(queue, timers)))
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
        upcoming: &[Upcoming],
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize {
        let (kind, special) = (usize::from(self.kind), self.open(cx));
        let mut rest = upcoming;
        while let [next, later @ ..] = rest
            && next.kind as usize == kind
            && let Some(&Envelope {
                target,
                sender,
                origin,
            }) = cx.messages.queue.pop().map(|queued| &queued.envelope)
        {
            // In parts, it stays in registers until a rare path needs it whole.
            let envelope = || Envelope {
                target,
                sender,
                origin,
            };
            rest = later;
            let mut message = self.batch.take(|| &mut *cx.messages.types[kind].payloads);
            let Some(route) = self.route_to(&next.location) else {
                cx.messages.dead(kind, envelope());
                continue;
            };
            match self.pass(
                &mut message,
                (envelope(), route),
                special,
                storage,
                cx,
                game,
            ) {
                true => cx.messages.stats.delivered += 1,
                false => cx.messages.stats.unhandled += 1,
            }
            if !cx.changes.is_empty() {
                break;
            }
        }
        upcoming.len() - rest.len()
    }

    fn give_back(&mut self, payloads: &mut Tagged<dyn AnyPayloads>) {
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
        let location = cx.slots.location_or_nowhere(envelope.target);
        if let Some((new, route)) = self.hook.zip(self.route_to(&location)) {
            cx.messages.types[usize::from(self.kind)].last_origin = envelope.origin;
            let special = self.open(cx);
            self.pass(
                &mut new(dying),
                (envelope, route),
                special,
                storage,
                cx,
                game,
            );
        }
    }
}

/// Traces the message that has just gone along this route.
fn record((location, route): Route<'_>, consumed: bool, cx: &mut Context<'_>) {
    let ran = route.partition_point(|&handler| handler <= cx.origin.handler);
    let (origin, tick) = (cx.origin, cx.messages.tick);
    let (target, sender, cause) = (cx.me(), cx.sender, cx.messages.trace.cause);
    let record = move || Record {
        id: origin.id,
        tick,
        subject: Subject::Kind(origin.kind.into()),
        envelope: Envelope {
            target,
            sender,
            origin: cause,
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
