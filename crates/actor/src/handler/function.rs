//! A handler, and the same with the type of its query erased.

use super::context::Context;
use crate::world::{Location, Prepared, Query, Storage};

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
    #[inline]
    fn call(&self, message: &mut M, item: Q::Item<'_>, cx: &mut Context<'_>, game: &mut G) {
        self(message, item, cx, game);
    }
}

/// A handler with the type of its query erased.
pub(crate) trait AnyHandler<M, G>: Send {
    /// Prepares for an archetype, and gives whether its actors match.
    fn prepare(&mut self, storage: &Storage, archetype: u32) -> bool;

    /// Runs for the actor at `location`.
    fn one(
        &self,
        message: &mut M,
        location: &Location,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    );

    /// Runs for every actor of an archetype.
    fn all(
        &self,
        message: &mut M,
        archetype: u32,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    );
}

pub(crate) fn erase<M, Q: Query + 'static, G>(
    function: impl Handler<M, Q, G>,
) -> Box<dyn AnyHandler<M, G>> {
    let columns = Prepared::<Q>::new();
    Box::new(Typed { function, columns })
}

struct Typed<F, Q: Query> {
    function: F,
    columns: Prepared<Q>,
}

impl<M, Q: Query, G, F: Handler<M, Q, G>> AnyHandler<M, G> for Typed<F, Q> {
    fn prepare(&mut self, storage: &Storage, archetype: u32) -> bool {
        self.columns.prepare(storage, archetype)
    }

    fn one(
        &self,
        message: &mut M,
        location: &Location,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        self.columns.one((storage, cx.slots), *location, |item| {
            self.function.call(message, item, cx, game);
        });
    }

    fn all(
        &self,
        message: &mut M,
        archetype: u32,
        storage: &mut Storage,
        cx: &mut Context<'_>,
        game: &mut G,
    ) {
        self.columns
            .all((storage, cx.slots), archetype, |id, item| {
                cx.me = id;
                self.function.call(message, item, cx, game);
            });
    }
}
