//! The handlers of one message type, in order.

use std::any::Any;

use hecs::{Archetype, World};

use crate::Context;
use crate::handler::Respond;
use crate::mailbox::{AnyMailbox, Mailbox};
use crate::query::{self, Access};
use crate::queue::Letter;
use crate::run::{Running, Site};
use crate::trace::{Origin, Outcome, Record, Subject};

pub(crate) struct Lane<M, G> {
    pub(crate) kind: usize,
    pub(crate) handlers: Vec<Box<dyn Respond<M, G>>>,
    /// For each archetype, the handlers that match it.
    pub(crate) routes: Vec<Box<[u16]>>,
    /// For each archetype, whether all the handlers on its route can keep columns of their own.
    pub(crate) holdable: Vec<bool>,
    pub(crate) reads_others: bool,
    /// The most that a run takes from its arena.
    run_bytes: usize,
    /// Makes the message, if it is a hook's.
    pub(crate) hook: Option<fn(bool) -> M>,
}

/// A lane with its message type erased.
pub(crate) trait AnyLane<G>: Any + Send {
    /// Numbers the lane and puts its handlers in their final order.
    fn arrange(&mut self, kind: usize, order: &[usize]);
    fn mailbox(&self, queue: usize, timers: usize) -> Box<dyn AnyMailbox>;
    /// Learns the next archetype, for which no handler runs unless it is `eligible`.
    fn learn(&mut self, archetype: &Archetype, eligible: bool);
    fn route(&self, archetype: u32) -> &[u16];
    fn run_bytes(&self) -> usize;
    fn open<'a>(&'a self, site: Site<'a>) -> &'a mut dyn Running<G>;
    /// Delivers the message at the front of the queue, which is of this lane, and those of the
    /// lane that follow it, up to `most` or the first structural change. Gives how many.
    fn deliver(&self, most: usize, world: &mut World, cx: &mut Context<'_>, game: &mut G) -> usize;
    fn hook(
        &self,
        letter: Letter,
        dying: bool,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    );
}

impl<M: Send + 'static, G: 'static> Lane<M, G> {
    pub(crate) fn new() -> Self {
        Self {
            kind: 0,
            handlers: Vec::new(),
            routes: Vec::new(),
            holdable: Vec::new(),
            reads_others: false,
            run_bytes: Self::BYTES,
            hook: None,
        }
    }

    pub(crate) fn push(&mut self, handler: Box<dyn Respond<M, G>>) {
        let uses = handler.uses();
        self.reads_others |= uses.iter().any(|used| used.access == Access::ReadOthers);
        self.handlers.push(handler);
    }

    /// Passes a message through the handlers of one actor, each of which looks up its components.
    /// Gives how many ran, or `None` if the actor is dead.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        message: &mut M,
        letter: Letter,
        consumable: bool,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> Option<u16> {
        let Some(spot) = cx.roster.spot(letter.target) else {
            cx.post.dead(self.kind, letter);
            return None;
        };
        let route = self.routes[spot.archetype as usize].iter();
        let steps = route.map(|&handler| (handler, &self.handlers[usize::from(handler)]));
        Some(self.pass(letter, spot.archetype, steps, cx, |respond, cx| {
            respond.one(message, letter.target, world, cx, game);
            cx.consumed &= consumable;
            cx.consumed
        }))
    }

    /// Calls the steps of a route until one says that the message is consumed. Gives how many ran.
    #[inline(always)]
    pub(crate) fn pass<S>(
        &self,
        letter: Letter,
        archetype: u32,
        steps: impl Iterator<Item = (u16, S)>,
        cx: &mut Context<'_>,
        mut call: impl FnMut(S, &mut Context<'_>) -> bool,
    ) -> u16 {
        let trace = &mut cx.post.trace;
        let id = if trace.is_watched() {
            trace.next_id()
        } else {
            0
        };
        cx.me = letter.target.id();
        cx.sender = letter.sender;
        cx.origin = Origin::of(self.kind as u16, id);
        cx.consumed = false;
        let mut ran = 0;
        for (handler, step) in steps {
            cx.origin.handler = handler;
            ran += 1;
            if call(step, cx) {
                break;
            }
        }
        if cx.origin.id != 0 {
            self.record(letter.origin, archetype, ran, cx);
        }
        ran
    }

    /// Traces the message that the context has just served.
    #[inline(never)]
    fn record(&self, origin: Origin, archetype: u32, ran: u16, cx: &mut Context<'_>) {
        let record = Record {
            id: cx.origin.id,
            tick: cx.post.tick,
            subject: Subject::Kind(self.kind),
            letter: Letter {
                target: cx.me(),
                sender: cx.sender,
                origin,
            },
            outcome: match (ran, cx.consumed) {
                (0, _) => Outcome::Unhandled,
                (_, true) => Outcome::Consumed,
                (_, false) => Outcome::Delivered,
            },
            archetype,
            ran,
        };
        let route = &self.routes[archetype as usize];
        cx.post.trace.push(record, &cx.post.kinds, route);
    }

    /// Whether no handler on a route writes a column that another on it borrows, or that any
    /// handler of the lane reads through `Others`.
    fn can_hold(&self, route: &[u16], archetype: &Archetype) -> bool {
        let mut uses = Vec::new();
        for (number, handler) in (0..).zip(&self.handlers) {
            uses.extend(handler.uses().into_iter().filter(|used| {
                (route.contains(&number) || used.access == Access::ReadOthers)
                    && archetype.has_dynamic(used.component)
            }));
        }
        query::conflicts(&uses).next().is_none()
    }

    pub(crate) fn sweep(&self, message: &mut M, world: &World, cx: &mut Context<'_>, game: &mut G) {
        cx.post.kinds[self.kind].last_origin = Origin::OUTSIDE;
        for (handler, respond) in (0..).zip(&self.handlers) {
            cx.origin = Origin {
                handler,
                ..Origin::of(self.kind as u16, 0)
            };
            for (archetype, route) in world.archetypes().zip(&self.routes) {
                if !archetype.is_empty() && route.contains(&handler) {
                    respond.all(message, archetype, world, cx, game);
                }
            }
        }
    }
}

impl<M: Send + 'static, G: 'static> AnyLane<G> for Lane<M, G> {
    fn arrange(&mut self, kind: usize, order: &[usize]) {
        self.kind = kind;
        let mut handlers: Vec<_> = self.handlers.drain(..).map(Some).collect();
        self.handlers
            .extend(order.iter().filter_map(|&handler| handlers[handler].take()));
    }

    fn mailbox(&self, queue: usize, timers: usize) -> Box<dyn AnyMailbox> {
        Box::new(Mailbox::<M>::new(queue, timers))
    }

    fn learn(&mut self, archetype: &Archetype, eligible: bool) {
        let matching = (0..)
            .zip(&self.handlers)
            .filter(|(_, h)| eligible && h.matches(archetype));
        let route: Box<[u16]> = matching.map(|(handler, _)| handler).collect();
        self.holdable.push(self.can_hold(&route, archetype));
        self.run_bytes += self.route_bytes(&route);
        self.routes.push(route);
    }

    fn run_bytes(&self) -> usize {
        self.run_bytes
    }

    fn route(&self, archetype: u32) -> &[u16] {
        &self.routes[archetype as usize]
    }

    fn deliver(&self, most: usize, world: &mut World, cx: &mut Context<'_>, game: &mut G) -> usize {
        let (kind, mut taken) = (self.kind, 0);
        while let Some(letter) = cx.post.next_of(kind) {
            let mut message = cx.post.take::<M>(kind);
            if let Some(ran) = self.visit(&mut message, letter, true, world, cx, game) {
                cx.post.count(ran);
            }
            taken += 1;
            if taken == most || !cx.changes.is_empty() {
                break;
            }
        }
        taken
    }

    fn open<'a>(&'a self, site: Site<'a>) -> &'a mut dyn Running<G> {
        self.join(site)
    }

    fn hook(
        &self,
        letter: Letter,
        dying: bool,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        if let Some(new) = self.hook {
            cx.post.kinds[self.kind].last_origin = letter.origin;
            self.visit(&mut new(dying), letter, false, world, cx, game);
        }
    }
}
