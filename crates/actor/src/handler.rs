//! One function, and the ways of calling it on the world.

use std::marker::PhantomData;

use hecs::{Archetype, World};

use crate::held::{Held, Owner, Sharer};
use crate::query::{self, Scene, Use};
use crate::share::{Commons, Link};
use crate::{Actor, Context, Query};

/// A function `fn(&mut M, Q, &mut Context, &mut G)`: the message, the components that it asks for
/// (see [`Query`]), the [`Context`] and the game's mediator.
///
/// A closure will do if the types of its parameters are written out. The trait is there to be
/// named in bounds, and is not for implementing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a handler",
    note = "a handler is `fn(&mut Message, Query, &mut Context, &mut Game)` and returns nothing",
    note = "components are borrowed: `&Health` or `&mut Health`, not `Health`",
    note = "several components go in one tuple: `(health, at): (&mut Health, &Position)`"
)]
pub trait Handler<M, Q: Query, G>: Send + 'static {
    #[doc(hidden)]
    fn call(&self, message: &mut M, item: Q::Item<'_>, cx: &mut Context<'_>, game: &mut G);
}

// The first bound lets the compiler infer `Q`; the second is the one that is called.
// Without the attribute, the compiler reports those bounds in place of the trait's advice.
#[diagnostic::do_not_recommend]
impl<M, Q: Query, G, F> Handler<M, Q, G> for F
where
    F: Fn(&mut M, Q, &mut Context<'_>, &mut G)
        + Fn(&mut M, Q::Item<'_>, &mut Context<'_>, &mut G)
        + Send
        + 'static,
{
    #[inline(always)]
    fn call(&self, message: &mut M, item: Q::Item<'_>, cx: &mut Context<'_>, game: &mut G) {
        self(message, item, cx, game);
    }
}

/// A handler with its query's type erased.
pub(crate) trait Respond<M, G>: Send {
    fn matches(&self, archetype: &Archetype) -> bool;
    fn uses(&self) -> Vec<Use>;

    /// Borrows its columns of an archetype that matches, for a run: as its `own`, or shared.
    fn hold<'a>(&'a self, commons: Commons<'a>, own: bool) -> &'a mut dyn Held<M, G>;

    /// The most that `hold` takes from its arena.
    fn held_bytes(&self) -> usize;

    /// Runs for one actor, which is alive and matches.
    fn one(
        &self,
        message: &mut M,
        actor: Actor,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    );

    /// Runs for every actor of an archetype that matches.
    fn all(
        &self,
        message: &mut M,
        archetype: &Archetype,
        world: &World,
        cx: &mut Context<'_>,
        game: &mut G,
    );
}

pub(crate) struct Responder<F, Q> {
    handler: F,
    query: PhantomData<fn(Q)>,
}

impl<F, Q> Responder<F, Q> {
    pub(crate) fn new(handler: F) -> Self {
        Self {
            handler,
            query: PhantomData,
        }
    }
}

impl<M, Q: Query + 'static, G, F: Handler<M, Q, G>> Respond<M, G> for Responder<F, Q> {
    fn matches(&self, archetype: &Archetype) -> bool {
        archetype.satisfies::<Q::Hecs>()
    }

    fn uses(&self) -> Vec<Use> {
        let mut uses = Vec::new();
        Q::uses(&mut uses);
        uses
    }

    fn hold<'a>(&'a self, commons: Commons<'a>, own: bool) -> &'a mut dyn Held<M, G> {
        let (handler, scratch) = (&self.handler, commons.scratch);
        if own {
            scratch.alloc(Owner::<F, Q>::new(
                handler,
                commons.archetype,
                commons.scene,
            ))
        } else {
            scratch.alloc(Sharer::<F, Q>::new(handler, commons))
        }
    }

    fn held_bytes(&self) -> usize {
        let shared = size_of::<Sharer<'_, F, Q>>() + self.uses().len() * Link::BYTES;
        shared.max(size_of::<Owner<'_, F, Q>>())
    }

    fn one(
        &self,
        message: &mut M,
        actor: Actor,
        world: &mut World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        if Q::READS_OTHERS {
            let scene = Scene {
                world,
                roster: cx.roster,
            };
            if let Ok(own) = world.query_one::<Q::Hecs>(actor).get() {
                self.handler
                    .call(message, Q::item(own, Some(scene)), cx, game);
            }
        } else if let Ok(own) = world.query_one_mut::<Q::Hecs>(actor) {
            self.handler.call(message, Q::item(own, None), cx, game);
        }
    }

    fn all(
        &self,
        message: &mut M,
        archetype: &Archetype,
        world: &World,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        query::for_each_row::<Q>(
            archetype,
            Scene {
                world,
                roster: cx.roster,
            },
            |id, item| {
                cx.me = id;
                self.handler.call(message, item, cx, game);
            },
        );
    }
}
