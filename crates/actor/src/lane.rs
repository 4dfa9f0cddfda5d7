//! The handlers of one message type, in order.

use std::any::Any;

use hecs::{Archetype, World};

use crate::handler::Respond;
use crate::mailbox::{AnyMailbox, Mailbox, Tray};
use crate::post::Post;
use crate::query::{self, Access};
use crate::queue::Letter;
use crate::roster::{Roster, Spot};
use crate::run::{Running, Site};
use crate::trace::Origin;
use crate::{Actor, Context};

pub(crate) struct Lane<M, G> {
    pub(crate) router: Router<M, G>,
    pub(crate) tray: Tray<M>,
}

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
    run_bytes: usize,
    /// Makes the message, if it is a hook's.
    pub(crate) hook: Option<fn(bool) -> M>,
}

/// A lane with its message type erased.
pub(crate) trait AnyLane<G>: Any + Send {
    /// Numbers the lane and puts its handlers in their final order.
    fn arrange(&mut self, kind: usize, order: &[usize]);
    fn mailbox(&mut self, queue: usize, timers: usize) -> Box<dyn AnyMailbox>;
    /// Learns the next archetype, for which no handler runs unless it is `eligible`.
    fn learn(&mut self, archetype: &Archetype, eligible: bool);
    fn route(&self, archetype: u32) -> &[u16];
    fn run_bytes(&self) -> usize;
    fn open<'a>(&'a mut self, site: Site<'a>) -> &'a mut dyn Running<G>;
    /// Delivers the message at the front of the queue, which is of this lane, and those of the
    /// lane that follow it, up to `most` or the first structural change. Gives how many.
    fn deliver(
        &mut self,
        most: usize,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize;
    /// Drops the message at the front of the queue, as one whose target is dead.
    fn drop_front(&mut self, post: &mut Post);
    fn payload<'a>(&'a self, mailbox: &'a dyn AnyMailbox, ticket: u32) -> &'a dyn Any;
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
            router: Router::new(),
            tray: Tray::new(0),
        }
    }
}

impl<M: Send + 'static, G: 'static> Router<M, G> {
    fn new() -> Self {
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

impl<M: Send + 'static, G: 'static> AnyLane<G> for Lane<M, G> {
    fn arrange(&mut self, kind: usize, order: &[usize]) {
        let router = &mut self.router;
        router.kind = kind;
        let mut handlers: Vec<_> = router.handlers.drain(..).map(Some).collect();
        let ordered = order.iter().filter_map(|&handler| handlers[handler].take());
        router.handlers.extend(ordered);
    }

    fn mailbox(&mut self, queue: usize, timers: usize) -> Box<dyn AnyMailbox> {
        self.tray = Tray::new(queue);
        Box::new(Mailbox::<M>::new(queue, timers))
    }

    fn learn(&mut self, archetype: &Archetype, eligible: bool) {
        let router = &mut self.router;
        let matching = (0..)
            .zip(&router.handlers)
            .filter(|(_, h)| eligible && h.matches(archetype));
        let route: Box<[u16]> = matching.map(|(handler, _)| handler).collect();
        router.holdable.push(router.can_hold(&route, archetype));
        router.run_bytes += router.route_bytes(&route);
        router.routes.push(route);
    }

    fn run_bytes(&self) -> usize {
        self.router.run_bytes
    }

    fn route(&self, archetype: u32) -> &[u16] {
        &self.router.routes[archetype as usize]
    }

    fn deliver(
        &mut self,
        most: usize,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) -> usize {
        let Self { router, tray } = self;
        let (kind, roster, watched) = (router.kind, cx.roster, router.begin(cx));
        let mut left = most;
        while let Some(&Letter { target, .. }) = cx.post.next_of(kind) {
            match router.route_of(target, roster) {
                Some(route) => {
                    let mut message = cx.take(tray, watched, route.is_empty());
                    router.visit(&mut message, (target, route), true, world, cx, game);
                }
                None => cx.post.drop_front(tray),
            }
            left -= 1;
            if left == 0 || !cx.changes.is_empty() {
                break;
            }
        }
        most - left
    }

    fn open<'a>(&'a mut self, site: Site<'a>) -> &'a mut dyn Running<G> {
        self.router.join(&mut self.tray, site)
    }

    fn drop_front(&mut self, post: &mut Post) {
        post.drop_front(&mut self.tray);
    }

    fn payload<'a>(&'a self, mailbox: &'a dyn AnyMailbox, ticket: u32) -> &'a dyn Any {
        self.tray.find(mailbox, ticket)
    }

    fn hook(
        &self,
        letter: Letter,
        dying: bool,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        let router = &self.router;
        if let Some((new, route)) = router.hook.zip(router.route_of(letter.target, cx.roster)) {
            cx.post.kinds[router.kind].last_origin = letter.origin;
            let watched = router.begin(cx);
            cx.open(letter, watched);
            router.visit(
                &mut new(dying),
                (letter.target, route),
                false,
                world,
                cx,
                game,
            );
        }
    }
}
