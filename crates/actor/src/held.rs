//! A handler with the columns that a run has borrowed for it.

use hecs::Archetype;

use crate::query::Scene;
use crate::share::Commons;
use crate::{Context, Handler, Query};

/// A handler with its columns of one archetype.
pub(crate) trait Held<M, G> {
    fn call(&mut self, message: &mut M, row: usize, cx: &mut Context<'_>, game: &mut G);
    /// Gives back the columns that are its own, since the arena runs no destructor.
    fn release(&mut self) {}
}

pub(crate) struct Owner<'a, F, Q: Query> {
    handler: &'a F,
    columns: Option<Q::Columns<'a>>,
}

impl<'a, F, Q: Query> Owner<'a, F, Q> {
    pub(crate) fn new(handler: &'a F, archetype: &'a Archetype, scene: Scene<'a>) -> Self {
        let columns = Some(Q::open(archetype, archetype.ids().len(), scene));
        Self { handler, columns }
    }
}

impl<M, Q: Query, G, F: Handler<M, Q, G>> Held<M, G> for Owner<'_, F, Q> {
    fn call(&mut self, message: &mut M, row: usize, cx: &mut Context<'_>, game: &mut G) {
        let columns = self.columns.as_mut().expect("the run goes on");
        self.handler.call(message, Q::row(columns, row), cx, game);
    }

    fn release(&mut self) {
        self.columns = None;
    }
}

pub(crate) struct Sharer<'a, F, Q: Query> {
    handler: &'a F,
    columns: Q::Shared<'a>,
}

impl<'a, F, Q: Query> Sharer<'a, F, Q> {
    pub(crate) fn new(handler: &'a F, commons: Commons<'a>) -> Self {
        let columns = Q::share(commons);
        Self { handler, columns }
    }
}

impl<M, Q: Query, G, F: Handler<M, Q, G>> Held<M, G> for Sharer<'_, F, Q> {
    fn call(&mut self, message: &mut M, row: usize, cx: &mut Context<'_>, game: &mut G) {
        let mut row = Q::borrow(&self.columns, row);
        self.handler.call(message, Q::lend(&mut row), cx, game);
    }
}
