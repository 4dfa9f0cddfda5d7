//! The handlers of one message type, in order.

use std::any::Any;

use bumpalo::Bump;
use hecs::{Archetype, World};

use crate::Context;
use crate::handler::Respond;
use crate::mailbox::{AnyMailbox, Mailbox};
use crate::post::{Letter, Post};
use crate::query::Scene;
use crate::run::{self, Run};
use crate::trace::{Origin, Outcome, Record, Subject};

pub(crate) struct Lane<M, G> {
    kind: u32,
    handlers: Vec<Box<dyn Respond<M, G>>>,
    /// For each archetype, the handlers that match it.
    routes: Vec<Box<[u16]>>,
    /// For each archetype, whether a run may hold the columns of its route.
    holdable: Vec<bool>,
    /// The most that a run takes from its arena.
    run_bytes: usize,
    /// Makes the message, if it is a hook's.
    pub(crate) hook: Option<fn(bool) -> M>,
}

/// A lane with its message type erased.
pub(crate) trait AnyLane<G>: Any + Send {
    /// Numbers the lane and puts its handlers in their final order.
    fn arrange(&mut self, kind: u32, order: &[usize]);
    fn mailbox(&self, queue: usize, timers: usize) -> Box<dyn AnyMailbox>;
    /// Learns the next archetype, for which no handler runs unless it is `eligible`.
    fn learn(&mut self, archetype: &Archetype, eligible: bool);
    fn route(&self, archetype: u32) -> &[u16];
    fn run_bytes(&self) -> usize;
    /// Delivers the message at the front of the queue, which is of this lane, and those of the
    /// lane that follow it, up to `most` or the first structural change. Gives how many.
    fn deliver(
        &self,
        most: usize,
        world: &mut World,
        scratch: &mut Bump,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize;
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
            run_bytes: 0,
            hook: None,
        }
    }

    pub(crate) fn push(&mut self, handler: Box<dyn Respond<M, G>>) {
        self.handlers.push(handler);
    }

    /// Passes a message through the handlers of one actor, each of which looks up its components.
    /// Gives how many ran, or `None` if the actor is dead.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        message: &mut M,
        letter: Letter,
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
        }))
    }

    /// Calls the steps of a route until one consumes the message. Gives how many ran.
    #[inline(always)]
    fn pass<S>(
        &self,
        letter: Letter,
        archetype: u32,
        steps: impl Iterator<Item = (u16, S)>,
        cx: &mut Context<'_>,
        mut call: impl FnMut(S, &mut Context<'_>),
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
            call(step, cx);
            ran += 1;
            if cx.consumed {
                if self.hook.is_none() {
                    break;
                }
                cx.consumed = false;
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

    /// Like [`AnyLane::deliver`], with each archetype's columns borrowed once. It also stops short
    /// of a target whose columns cannot be held.
    #[inline(never)]
    fn run(
        &self,
        most: usize,
        world: &World,
        scratch: &Bump,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize {
        let roster = cx.roster;
        let mut run = Run::new(&self.handlers, Scene { world, roster }, scratch);
        let mut taken = 0;
        while taken < most
            && cx.changes.is_empty()
            && let Some(next) = cx.post.next_of(self.kind)
        {
            if let Some(spot) = roster.spot(next.target) {
                let index = spot.archetype as usize;
                let route = || self.holdable[index].then(|| &*self.routes[index]);
                let Some(steps) = run.steps(index, route) else {
                    break;
                };
                let (letter, mut message) = cx.post.take::<M>(self.kind);
                let ran = self.pass(letter, spot.archetype, steps, cx, |held, cx| {
                    held.call(&mut message, spot.row, cx, game);
                });
                count(cx.post, ran);
            } else {
                let (letter, _) = cx.post.take::<M>(self.kind);
                cx.post.dead(self.kind, letter);
            }
            taken += 1;
        }
        taken
    }

    pub(crate) fn sweep(&self, message: &mut M, world: &World, cx: &mut Context<'_>, game: &mut G) {
        cx.post.kinds[self.kind as usize].last_origin = Origin::OUTSIDE;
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
    fn arrange(&mut self, kind: u32, order: &[usize]) {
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
        self.holdable
            .push(run::can_hold(&self.handlers, &route, archetype));
        self.run_bytes += run::bytes(&self.handlers, &route);
        self.routes.push(route);
    }

    fn run_bytes(&self) -> usize {
        self.run_bytes
    }

    fn route(&self, archetype: u32) -> &[u16] {
        &self.routes[archetype as usize]
    }

    fn deliver(
        &self,
        most: usize,
        world: &mut World,
        scratch: &mut Bump,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize {
        let patience = run::patience(self.routes.len());
        let (mut taken, mut next_run) = (0, patience);
        loop {
            if taken == next_run {
                taken += self.run(most - taken, world, scratch, cx, game);
                scratch.reset();
                next_run = taken + patience;
            } else {
                let (letter, mut message) = cx.post.take::<M>(self.kind);
                if let Some(ran) = self.visit(&mut message, letter, world, cx, game) {
                    count(cx.post, ran);
                }
                taken += 1;
            }
            if cx.post.next_of(self.kind).is_none() || taken == most || !cx.changes.is_empty() {
                return taken;
            }
        }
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
            cx.post.kinds[self.kind as usize].last_origin = letter.origin;
            self.visit(&mut new(dying), letter, world, cx, game);
        }
    }
}

#[inline]
fn count(post: &mut Post, ran: u16) {
    match ran {
        0 => post.stats.unhandled += 1,
        _ => post.stats.delivered += 1,
    }
}
