//! The handlers of one message type, in order, and the passing of a message through them.

use hecs::{Archetype, World};

use crate::handler::Respond;
use crate::mailbox::Tray;
use crate::query::{self, Access};
use crate::queue::Letter;
use crate::roster::{Roster, Spot};
use crate::trace::{Origin, Outcome, Record, Subject};
use crate::{Actor, Context};

/// The part of a lane that delivery does not change.
pub(crate) struct Router<M, G> {
    pub(crate) kind: usize,
    pub(crate) handlers: Vec<Box<dyn Respond<M, G>>>,
    /// For each archetype, the handlers that match it.
    pub(crate) routes: Vec<Box<[u16]>>,
    /// For each archetype, whether all the handlers on its route can keep columns of their own.
    pub(crate) holdable: Vec<bool>,
    pub(crate) reads_others: bool,
    /// The most that a run takes from its arena.
    pub(crate) run_bytes: usize,
    /// Makes the message, if it is a hook's.
    pub(crate) hook: Option<fn(bool) -> M>,
}

impl<M: Send + 'static, G: 'static> Router<M, G> {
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

    pub(crate) fn arrange(&mut self, kind: usize, order: &[usize]) {
        self.kind = kind;
        let mut handlers: Vec<_> = self.handlers.drain(..).map(Some).collect();
        let ordered = order.iter().filter_map(|&handler| handlers[handler].take());
        self.handlers.extend(ordered);
    }

    pub(crate) fn learn(&mut self, archetype: &Archetype, eligible: bool) {
        let matching = (0..)
            .zip(&self.handlers)
            .filter(|(_, respond)| eligible && respond.matches(archetype));
        let route: Box<[u16]> = matching.map(|(handler, _)| handler).collect();
        self.holdable.push(self.can_hold(&route, archetype));
        self.run_bytes += self.route_bytes(&route);
        self.routes.push(route);
    }

    /// Readies the context for messages of this lane. Gives whether they are to be traced.
    #[inline(always)]
    pub(crate) fn begin(&self, cx: &mut Context<'_>) -> bool {
        cx.origin = Origin::of(self.kind as u16, 0);
        cx.consumed = false;
        cx.post.trace.is_watched()
    }

    /// The handlers that match an actor, or `None` if it is dead.
    #[inline(always)]
    pub(crate) fn route_of(&self, actor: Actor, roster: &Roster) -> Option<&[u16]> {
        Some(self.routes.get(roster.seat(actor).archetype as usize)?)
    }

    /// Passes a message that the context has opened along its target's route. Each handler looks
    /// up its own components.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        message: &mut M,
        (target, route): (Actor, &[u16]),
        consumable: bool,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        self.pass(route.iter().map(|&h| (h, h)), cx, |handler, cx| {
            self.handlers[usize::from(handler)].one(message, target, world, cx, game);
            cx.consumed &= consumable;
        });
    }

    /// Calls the steps of a route until one consumes the message that the context has opened.
    #[inline(always)]
    pub(crate) fn pass<S>(
        &self,
        steps: impl Iterator<Item = (u16, S)>,
        cx: &mut Context<'_>,
        mut call: impl FnMut(S, &mut Context<'_>),
    ) {
        for (handler, step) in steps {
            cx.origin.handler = handler;
            call(step, cx);
            if cx.consumed {
                return self.finish(cx);
            }
        }
        if cx.origin.id != 0 {
            self.finish(cx);
        }
    }

    /// Ends a message that was consumed or is to be traced.
    #[inline(never)]
    fn finish(&self, cx: &mut Context<'_>) {
        let consumed = std::mem::take(&mut cx.consumed);
        if cx.origin.id != 0
            && let Some(Spot { archetype, .. }) = cx.roster.spot(cx.me())
        {
            cx.record(archetype, &self.routes[archetype as usize], consumed);
        }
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

impl Context<'_> {
    /// Turns to the next message of the lane that has begun.
    #[inline(always)]
    pub(crate) fn open(&mut self, letter: Letter, watched: bool) {
        self.me = letter.target.id();
        self.sender = letter.sender;
        if watched {
            self.origin.id = self.post.trace.begin(letter.origin);
        }
    }

    /// Turns to the message at the front of the queue, which is of this tray and has a living
    /// target, and takes it.
    #[inline(always)]
    pub(crate) fn take<M: 'static>(
        &mut self,
        tray: &mut Tray<M>,
        watched: bool,
        unhandled: bool,
    ) -> M {
        let queued = self.post.queue.pop();
        self.open(queued.letter, watched);
        match unhandled {
            true => self.post.stats.unhandled += 1,
            false => self.post.stats.delivered += 1,
        }
        tray.take(|| &mut *self.post.kinds[usize::from(self.origin.kind)].mailbox)
    }

    /// Traces the message that has just gone along this route.
    fn record(&mut self, archetype: u32, route: &[u16], consumed: bool) {
        let ran = route.partition_point(|&handler| handler <= self.origin.handler);
        let record = Record {
            id: self.origin.id,
            tick: self.post.tick,
            subject: Subject::Kind(self.origin.kind.into()),
            letter: Letter {
                target: self.me(),
                sender: self.sender,
                origin: self.post.trace.cause,
            },
            outcome: match (ran, consumed) {
                (0, _) => Outcome::Unhandled,
                (_, true) => Outcome::Consumed,
                (_, false) => Outcome::Delivered,
            },
            archetype,
            ran: ran as u16,
        };
        self.post.trace.push(record, &self.post.kinds, route);
    }
}
