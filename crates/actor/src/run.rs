//! Columns that stay borrowed while many messages of one type stand in a row.
//!
//! hecs searches an archetype for each component on every look-up, which is most of the cost of a
//! message. A run searches once for each archetype that it meets, and then indexes by row. It ends
//! before any structural change lands, so the rows stay put.

use bumpalo::Bump;
use hecs::Archetype;

use crate::handler::Respond;
use crate::query::{Access, Scene};
use crate::{Context, Handler, Query};

type Handlers<M, G> = [Box<dyn Respond<M, G>>];

/// A handler's number, and the handler with its columns.
type Step<'a, M, G> = (u16, &'a mut dyn Held<M, G>);

/// A handler with its columns of one archetype.
pub(crate) trait Held<M, G> {
    fn call(&mut self, message: &mut M, row: u32, cx: &mut Context<'_>, game: &mut G);
    /// Gives the columns back, since the arena runs no destructor.
    fn release(&mut self);
}

pub(crate) struct Holder<'a, F, Q: Query> {
    handler: &'a F,
    columns: Option<Q::Columns<'a>>,
}

impl<'a, F, Q: Query> Holder<'a, F, Q> {
    pub(crate) fn new(handler: &'a F, archetype: &'a Archetype, scene: Scene<'a>) -> Self {
        let columns = Some(Q::open(archetype, archetype.ids().len(), scene));
        Self { handler, columns }
    }
}

impl<M, Q: Query, G, F: Handler<M, Q, G>> Held<M, G> for Holder<'_, F, Q> {
    fn call(&mut self, message: &mut M, row: u32, cx: &mut Context<'_>, game: &mut G) {
        let columns = self.columns.as_mut().expect("the run goes on");
        self.handler
            .call(message, Q::row(columns, row as usize), cx, game);
    }

    fn release(&mut self) {
        self.columns = None;
    }
}

pub(crate) struct Run<'a, M, G> {
    handlers: &'a Handlers<M, G>,
    scene: Scene<'a>,
    scratch: &'a Bump,
    /// For each archetype that has been met, its route.
    open: &'a mut [Option<&'a mut [Step<'a, M, G>]>],
}

impl<'a, M, G> Run<'a, M, G> {
    pub(crate) fn new(handlers: &'a Handlers<M, G>, scene: Scene<'a>, scratch: &'a Bump) -> Self {
        Self {
            handlers,
            scene,
            scratch,
            open: scratch.alloc_slice_fill_with(scene.world.archetypes().len(), |_| None),
        }
    }

    /// The steps of an archetype. The first time, `route` says what they are, or that they cannot
    /// be held.
    #[inline(always)]
    pub(crate) fn steps<'r>(
        &mut self,
        archetype: usize,
        route: impl FnOnce() -> Option<&'r [u16]>,
    ) -> Option<impl Iterator<Item = (u16, &mut (dyn Held<M, G> + 'a))>> {
        if self.open[archetype].is_none() {
            self.hold(archetype, route()?);
        }
        let steps = self.open[archetype].as_mut()?.iter_mut();
        Some(steps.map(|(handler, held)| (*handler, &mut **held)))
    }

    #[cold]
    fn hold(&mut self, index: usize, route: &[u16]) {
        let (handlers, scene, scratch) = (self.handlers, self.scene, self.scratch);
        self.open[index] = scene.world.archetypes().nth(index).map(|archetype| {
            scratch.alloc_slice_fill_iter(route.iter().map(|&handler| {
                let held = handlers[usize::from(handler)].hold(archetype, scene, scratch);
                (handler, held)
            }))
        });
    }
}

impl<M, G> Drop for Run<'_, M, G> {
    fn drop(&mut self) {
        for steps in self.open.iter_mut().flatten() {
            steps.iter_mut().for_each(|(_, held)| held.release());
        }
    }
}

/// How many messages in a row go singly before a run is tried.
///
/// Holding an archetype costs more than one look-up, so a run that a death soon cuts short is a
/// loss. Waiting as long as it takes to open every archetype keeps that loss in proportion.
#[inline]
pub(crate) fn patience(archetypes: usize) -> usize {
    16 + archetypes
}

/// Whether the handlers on a route can all keep their columns of its archetype: none writes one
/// that another on the route borrows, or that any handler at all reads through `Others`.
pub(crate) fn can_hold<M, G>(
    handlers: &Handlers<M, G>,
    route: &[u16],
    archetype: &Archetype,
) -> bool {
    let mut uses = Vec::new();
    for (number, handler) in (0..).zip(handlers) {
        let mut own = Vec::new();
        handler.uses(&mut own);
        own.retain(|used| route.contains(&number) || used.access == Access::ReadOthers);
        uses.append(&mut own);
    }
    uses.retain(|used| archetype.has_dynamic(used.component));
    crate::query::conflicts(&uses).next().is_none()
}

/// The most that one archetype with this route takes from a run's arena.
pub(crate) fn bytes<M, G>(handlers: &Handlers<M, G>, route: &[u16]) -> usize {
    let held = route
        .iter()
        .map(|&handler| size_of::<Step<'_, M, G>>() + handlers[usize::from(handler)].held_bytes());
    size_of::<Option<&mut [Step<'_, M, G>]>>() + held.sum::<usize>()
}
