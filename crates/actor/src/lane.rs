//! One message type: its handlers and its oldest payloads.

use std::any::Any;

use hecs::{Archetype, World};

use crate::Context;
use crate::mailbox::{AnyMailbox, Mailbox, Tray};
use crate::post::Post;
use crate::queue::Letter;
use crate::router::Router;
use crate::run::{Running, Site};

pub(crate) struct Lane<M, G> {
    pub(crate) router: Router<M, G>,
    pub(crate) tray: Tray<M>,
}

/// A lane with its message type erased.
pub(crate) trait AnyLane<G>: Any + Send {
    /// Numbers the lane and puts its handlers in their final order.
    fn arrange(&mut self, kind: usize, order: &[usize]);
    /// Reserves room in the tray, and makes the mailbox that goes with it.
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

impl<M: Send + 'static, G: 'static> AnyLane<G> for Lane<M, G> {
    fn arrange(&mut self, kind: usize, order: &[usize]) {
        self.router.arrange(kind, order);
    }

    fn mailbox(&mut self, queue: usize, timers: usize) -> Box<dyn AnyMailbox> {
        self.tray = Tray::new(queue);
        Box::new(Mailbox::<M>::new(queue, timers))
    }

    fn learn(&mut self, archetype: &Archetype, eligible: bool) {
        self.router.learn(archetype, eligible);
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
            let mut message = new(dying);
            router.visit(&mut message, (letter.target, route), false, world, cx, game);
        }
    }
}
