//! The handlers of one message type, in order.

use std::any::Any;

use hecs::{Archetype, World};

use crate::Context;
use crate::handler::Respond;
use crate::mailbox::{AnyMailbox, Mailbox};
use crate::post::Letter;
use crate::trace::{Origin, Outcome, Record, Subject};

pub(crate) struct Lane<M, G> {
    kind: u32,
    handlers: Vec<Box<dyn Respond<M, G>>>,
    /// For each archetype, the handlers that match it.
    routes: Vec<Box<[u16]>>,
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
    /// Delivers the message at the front of the queue, which is of this lane.
    fn deliver(&self, world: &mut World, cx: &mut Context<'_>, game: &mut G);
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
            hook: None,
        }
    }

    pub(crate) fn push(&mut self, handler: Box<dyn Respond<M, G>>) {
        self.handlers.push(handler);
    }

    /// Passes a message through the handlers of one actor. Gives how many ran, or `None` if the
    /// actor is dead.
    #[inline]
    pub(crate) fn pass(
        &self,
        message: &mut M,
        letter: Letter,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> Option<u16> {
        let Some(archetype) = cx.roster.archetype(letter.target) else {
            cx.post.dead(self.kind, letter);
            return None;
        };
        let route = &*self.routes[archetype as usize];
        let id = if cx.post.trace.is_watched() {
            cx.post.trace.next_id()
        } else {
            0
        };
        cx.me = letter.target.id();
        cx.sender = letter.sender;
        cx.origin = Origin::of(self.kind as u16, id);
        cx.consumed = false;
        let mut ran = 0;
        let mut outcome = if route.is_empty() {
            Outcome::Unhandled
        } else {
            Outcome::Delivered
        };
        for &handler in route {
            cx.origin.handler = handler;
            self.handlers[usize::from(handler)].one(message, letter.target, world, cx, game);
            ran += 1;
            if cx.consumed && self.hook.is_none() {
                outcome = Outcome::Consumed;
                break;
            }
        }
        if id != 0 {
            let (tick, subject) = (cx.post.tick, Subject::Kind(self.kind));
            let record = Record {
                id,
                tick,
                subject,
                letter,
                outcome,
                archetype,
                ran,
            };
            cx.post.trace.push(record, &cx.post.kinds, route);
        }
        Some(ran)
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
        self.routes
            .push(matching.map(|(handler, _)| handler).collect());
    }

    fn route(&self, archetype: u32) -> &[u16] {
        &self.routes[archetype as usize]
    }

    fn deliver(&self, world: &mut World, cx: &mut Context<'_>, game: &mut G) {
        let payloads = &mut cx.post.kinds[self.kind as usize].mailbox::<M>().queue;
        let (Some(queued), Some(mut message)) = (cx.post.queue.pop_front(), payloads.pop_front())
        else {
            unreachable!("every letter has a payload");
        };
        match self.pass(&mut message, queued.letter, world, cx, game) {
            Some(0) => cx.post.stats.unhandled += 1,
            Some(_) => cx.post.stats.delivered += 1,
            None => {}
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
            self.pass(&mut new(dying), letter, world, cx, game);
        }
    }
}
