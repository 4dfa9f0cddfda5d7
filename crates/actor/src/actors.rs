//! The owner of the world, and the calls that a game makes from outside handlers.

use std::any::{TypeId, type_name};
use std::fmt;

use bumpalo::Bump;
use hecs::{BuiltEntityClone, Component, DynamicBundle, World};

use crate::cast::Cast;
use crate::changes::Changes;
use crate::post::Post;
use crate::queue::Letter;
use crate::roster::Roster;
use crate::trace::Origin;
use crate::warm::Warmth;
use crate::{Actor, BudgetError, Context, Limits, Overlay, Report, Timer, overlay};

/// A hecs world whose entities answer messages, built from a [`Wiring`](crate::Wiring).
///
/// `G` is the game's mediator, which every call that can run a handler or a hook borrows.
///
/// A tick is usually [`advance`](Self::advance), some [`sweep`](Self::sweep)s and
/// [`send`](Self::send)s, then [`deliver`](Self::deliver).
///
/// ```
/// use kumiki_actor::{Context, Limits, Wiring};
///
/// struct Move;
/// struct Expire;
/// struct Height(u32);
///
/// let mut wiring = Wiring::new();
/// wiring.on(|_: &mut Move, height: &mut Height, _: &mut Context, _: &mut ()| height.0 += 1);
/// wiring.on(|_: &mut Expire, (): (), cx: &mut Context, _: &mut ()| cx.despawn(cx.me()));
/// let mut actors = wiring.build(Limits::new(100))?;
/// let smoke = actors.spawn((Height(0),), &mut ()).expect("there is room");
/// actors.send_after(smoke, 3, Expire);
///
/// while actors.contains(smoke) {
///     actors.advance();
///     actors.sweep(Move, &mut ());
///     actors.deliver(&mut ())?;
/// }
/// assert_eq!(actors.tick(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// If a handler panics, the structural changes that were waiting are lost. Build the actors anew
/// rather than play on.
pub struct Actors<G> {
    pub(crate) cast: Cast<G>,
    pub(crate) post: Post,
    pub(crate) roster: Roster,
    pub(crate) arena: Bump,
    pub(crate) limits: Limits,
    pub(crate) warmth: Warmth,
    pub(crate) report: Report,
}

#[inline]
pub(crate) fn from_outside(target: Actor) -> Letter {
    Letter {
        target,
        sender: None,
        origin: Origin::OUTSIDE,
    }
}

#[inline]
fn request_to(target: Actor) -> Letter {
    Letter {
        origin: Origin::REQUEST,
        ..from_outside(target)
    }
}

/// Messages and timers.
impl<G: 'static> Actors<G> {
    /// Queues a message for [`deliver`](Self::deliver). No handler runs yet.
    ///
    /// Gives false, and drops the message, if the queue is full or the wiring does not know the
    /// type. Whether the target lives is checked on delivery.
    #[inline]
    pub fn send<M: Send + 'static>(&mut self, target: Actor, message: M) -> bool {
        self.post.send(from_outside(target), message)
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
        self.post.send(
            Letter {
                sender: Some(sender),
                ..from_outside(target)
            },
            message,
        )
    }

    /// Queues a copy for every actor that responds to `M` now, in order of slot, and gives how
    /// many were queued. Each copy is a message of its own.
    pub fn broadcast<M: Clone + Send + 'static>(&mut self, message: M) -> usize {
        self.post
            .broadcast(&self.roster, None, Origin::OUTSIDE, &message)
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
        self.post
            .schedule(&self.roster, from_outside(target), ticks, message, None)
    }

    /// Like [`send_after`](Self::send_after), and again every `ticks` ticks.
    pub fn send_every<M: Clone + Send + 'static>(
        &mut self,
        target: Actor,
        ticks: u32,
        message: M,
    ) -> Option<Timer> {
        self.post.schedule(
            &self.roster,
            from_outside(target),
            ticks,
            message,
            Some(M::clone),
        )
    }

    /// Cancels a timer; false if it had ended. A message that it has already queued stays queued.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        self.post.cancel(timer)
    }

    /// Starts the next tick and queues the messages of the timers that are due: the earliest
    /// first, and those of one tick in the order that they were set.
    ///
    /// A timer that finds the queue full is not lost, but waits for the next call.
    pub fn advance(&mut self) {
        self.post.advance();
    }

    /// Delivers the queue in order, with whatever its handlers send, until it is empty. Gives how
    /// many messages were taken from it.
    ///
    /// # Errors
    ///
    /// If [`Limits::budget`] runs out first. The rest stays queued in order for the next call.
    pub fn deliver(&mut self, game: &mut G) -> Result<usize, BudgetError> {
        let budget = self.limits.budget;
        let mut taken = 0;
        while taken < budget && !self.post.queue.is_empty() {
            taken += self.scope(game, |cast, cx, game| {
                cast.deliver(budget - taken, cx, game)
            });
        }
        if self.post.queue.is_empty() {
            self.post.queue.rewind();
            return Ok(taken);
        }
        self.post.stats.overruns += 1;
        Err(BudgetError::new(budget, &self.post))
    }

    /// Runs a message at once over every actor that responds, at the speed of a query, and gives
    /// it back.
    ///
    /// Each handler in turn visits all its actors, and they share the one message. It cannot be
    /// consumed. Structural changes land at the end; what the handlers send waits in the queue.
    pub fn sweep<M: Send + 'static>(&mut self, mut message: M, game: &mut G) -> M {
        self.scope(game, |cast, cx, game| {
            match Cast::router(&cast.lanes, &cx.post.kinds) {
                Some(router) => router.sweep(&mut message, &cast.world, cx, game),
                None => cx
                    .post
                    .undeclared(type_name::<M>(), from_outside(Actor::DANGLING)),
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
        let router = Cast::router(&self.cast.lanes, &self.post.kinds);
        let Some((router, route)) =
            router.and_then(|router| Some((router, router.route_of(actor, &self.roster)?)))
        else {
            return self.unanswered::<M>(actor).then_some(request);
        };
        // Not through `scope`, so that the context is written once, after the look-ups.
        let trace = &mut self.post.trace;
        let id = if trace.is_watched() {
            trace.begin(Origin::REQUEST)
        } else {
            0
        };
        let changes = Changes::new(&self.arena, self.limits.changes);
        let mut cx = Context {
            me: actor.id(),
            origin: Origin::of(router.kind as u16, id),
            ..Context::new(&mut self.post, &self.roster, changes)
        };
        let world = &mut self.cast.world;
        router.visit(&mut request, (actor, route), true, world, &mut cx, game);
        if !cx.changes.is_empty() {
            self.cast.settle(&mut cx, game);
            self.arena.reset();
        }
        Some(request)
    }

    /// Counts a request that is undeclared or to the dead, and gives whether the actor lives.
    #[cold]
    #[inline(never)]
    fn unanswered<M: 'static>(&mut self, actor: Actor) -> bool {
        match self.post.kinds.of::<M>() {
            Some(kind) => self.post.dead(kind, request_to(actor)),
            None => self.post.undeclared(type_name::<M>(), request_to(actor)),
        }
        self.contains(actor)
    }
}

/// Structural changes. Each runs its hooks, and lands what they ask for, before it returns.
impl<G: 'static> Actors<G> {
    /// Spawns an actor from a tuple of components or any other hecs bundle. Gives `None` if the
    /// actors are at their limit.
    ///
    /// # Panics
    ///
    /// If the bundle has two components of one type.
    pub fn spawn(&mut self, components: impl DynamicBundle, game: &mut G) -> Option<Actor> {
        self.spawn_by(&mut once(|world| _ = world.spawn(components)), game)
    }

    /// Spawns a copy of a prefab with `overlay` laid over it, before any hook sees it. Gives
    /// `None` if the actors are at their limit.
    pub fn spawn_from(
        &mut self,
        prefab: &BuiltEntityClone,
        overlay: impl Overlay,
        game: &mut G,
    ) -> Option<Actor> {
        self.spawn_by(
            &mut once(|world| _ = overlay::spawn(world, prefab, overlay)),
            game,
        )
    }

    /// Kills an actor and its timers; false if it was dead already.
    pub fn despawn(&mut self, actor: Actor, game: &mut G) -> bool {
        let alive = self.contains(actor);
        self.scope(game, |cast, cx, game| {
            cast.despawn(from_outside(actor), cx, game)
        });
        alive
    }

    /// Plugs a component into an actor; false if the actor is dead.
    ///
    /// If it has a `T` already, [`Removed`](crate::Removed) hooks see the old one and then
    /// [`Added`](crate::Added) hooks the new.
    pub fn insert<T: Component>(&mut self, actor: Actor, component: T, game: &mut G) -> bool {
        let alive = self.contains(actor);
        let mut insert = once(|world| overlay::put(world, actor, component));
        self.scope(game, |cast, cx, game| {
            cast.insert(
                from_outside(actor),
                TypeId::of::<T>(),
                &mut insert,
                cx,
                game,
            );
        });
        alive
    }

    /// Takes out an actor's `T`, or gives `None` if it is dead or has none.
    pub fn remove<T: Component>(&mut self, actor: Actor, game: &mut G) -> Option<T> {
        let mut removed = None;
        self.scope(game, |cast, cx, game| {
            let mut remove = |world: &mut World| removed = world.remove_one(actor).ok();
            cast.remove(
                from_outside(actor),
                TypeId::of::<T>(),
                &mut remove,
                cx,
                game,
            );
        });
        removed
    }

    /// Kills every actor in order of slot, running its hooks, and drops every message and timer.
    ///
    /// The hooks can spawn nothing, so nothing is left. Old ids stay dead, the tick runs on, and
    /// whatever was warm stays warm.
    pub fn clear(&mut self, game: &mut G) {
        for id in 0..self.roster.ids() as u32 {
            self.scope(game, |cast, cx, game| {
                cx.clearing = true;
                cast.despawn(from_outside(cx.roster.actor(id)), cx, game);
            });
        }
        self.cast.drop_queue(&mut self.post);
    }

    /// Like [`clear`](Self::clear), but no hook runs.
    pub fn clear_without_hooks(&mut self) {
        let mut cx = Context::new(&mut self.post, &self.roster, Changes::new(&self.arena, 0));
        for (actor, spot) in self.roster.iter() {
            self.cast.bury(actor, spot, &mut cx);
        }
        self.cast.drop_queue(&mut self.post);
    }

    fn spawn_by(&mut self, spawn: &mut dyn FnMut(&mut World), game: &mut G) -> Option<Actor> {
        self.scope(game, |cast, cx, game| {
            let actor = cx.reserve()?;
            cast.spawn(from_outside(actor), spawn, cx, game);
            Some(actor)
        })
    }

    /// Lends a context to `work`, then lands the changes that were asked for.
    #[inline(always)]
    pub(crate) fn scope<R>(
        &mut self,
        game: &mut G,
        work: impl FnOnce(&mut Cast<G>, &mut Context<'_>, &mut G) -> R,
    ) -> R {
        let changes = Changes::new(&self.arena, self.limits.changes);
        let mut cx = Context::new(&mut self.post, &self.roster, changes);
        let result = work(&mut self.cast, &mut cx, game);
        if !cx.changes.is_empty() {
            self.cast.settle(&mut cx, game);
            self.arena.reset();
        }
        result
    }
}

/// Lets an edit that gives away its components pass as a trait object.
fn once(edit: impl FnOnce(&mut World)) -> impl FnMut(&mut World) {
    let mut edit = Some(edit);
    move |world| {
        if let Some(edit) = edit.take() {
            edit(world);
        }
    }
}

impl<G: 'static> fmt::Debug for Actors<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Actors")
            .field("tick", &self.tick())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
