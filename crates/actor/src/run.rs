//! Columns that stay borrowed through a long stretch of messages.
//!
//! hecs searches an archetype for each component on every look-up, which is most of the cost of a
//! message. A run searches once for each archetype that it meets, and then indexes by row. It ends
//! before any structural change lands, so the rows stay put.
//!
//! In a run of one message type, each handler keeps its own columns where none conflict. Otherwise
//! the handlers [share](crate::share) them.

use std::cell::Cell;

use bumpalo::Bump;
use hecs::World;

use crate::Context;
use crate::held::Held;
use crate::lane::AnyLane;
use crate::mailbox::Tray;
use crate::query::Scene;
use crate::roster::Spot;
use crate::router::Router;
use crate::share::{Commons, Link};

/// How many messages go singly, with no structural change, before a run is tried.
///
/// Holding an archetype costs more than one look-up, so a run that a death soon cuts short is a
/// loss. Waiting as long as it takes to open every archetype keeps that loss in proportion.
#[inline]
pub(crate) fn patience(world: &World) -> usize {
    16 + world.archetypes().len()
}

/// Delivers up to `most` messages from a queue that is not empty, and gives how many. It stops at
/// a structural change, and short of a message whose columns cannot be held.
pub(crate) fn deliver<G: 'static>(
    most: usize,
    lanes: &mut [Box<dyn AnyLane<G>>],
    world: &World,
    scratch: &Bump,
    cx: &mut Context<'_>,
    game: &mut G,
) -> usize {
    let coming = cx.post.queue.waiting();
    let coming = &coming[..coming.len().min(patience(world))];
    let only = Some(coming[0].kind).filter(|&kind| coming.iter().all(|next| next.kind == kind));
    let archetypes = world.archetypes().len();
    let roster = cx.roster;
    let waiting = scratch.alloc_slice_fill_iter(lanes.iter_mut().map(Some));
    let run = Run {
        site: Site {
            scene: Scene { world, roster },
            scratch,
            commons: scratch.alloc_slice_fill_default(archetypes),
            alone: only.is_some(),
        },
        open: scratch.alloc_slice_fill_default(waiting.len()),
    };
    let mut stops = [Stop::default(); AHEAD];
    let mut taken = 0;
    while taken < most && !cx.post.queue.is_empty() {
        let stops = &mut stops[..AHEAD.min(most - taken).min(cx.post.queue.len())];
        for (stop, queued) in stops.iter_mut().zip(cx.post.queue.waiting()) {
            *stop = Stop {
                kind: queued.kind,
                spot: roster.seat(queued.letter.target),
            };
        }
        let mut stops = &*stops;
        while let Some(&Stop { kind, .. }) = stops.first() {
            if only.is_some_and(|only| only != kind) {
                return taken;
            }
            let lane = run.open[kind as usize].get_or_insert_with(|| {
                let lane = waiting[kind as usize].take();
                lane.expect("a lane is opened once").open(run.site)
            });
            let count = lane.deliver(stops, cx, game);
            taken += count;
            if count == 0 || !cx.changes.is_empty() {
                return taken;
            }
            stops = &stops[count..];
        }
    }
    taken
}

/// How many targets are looked up at a time. Their cache misses overlap, and when the processor
/// has guessed a route wrongly it learns so early.
const AHEAD: usize = 32;

/// A queued message whose target has been looked up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stop {
    kind: u32,
    spot: Spot,
}

/// What the lanes of a run have in common.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    scene: Scene<'a>,
    scratch: &'a Bump,
    /// For each archetype, the first of its shared columns.
    commons: &'a [Cell<Option<&'a Link<'a>>>],
    /// Only one lane takes part.
    alone: bool,
}

struct Run<'a, G> {
    site: Site<'a>,
    /// The lanes that have been met.
    open: &'a mut [Option<&'a mut dyn Running<G>>],
}

// The arena runs no destructor, and a handler may panic.
impl<G> Drop for Run<'_, G> {
    fn drop(&mut self) {
        for lane in self.open.iter_mut().flatten() {
            lane.release();
        }
        for first in self.site.commons {
            Link::release(first.get());
        }
    }
}

/// A lane in a run.
pub(crate) trait Running<G> {
    /// Delivers the messages at the front of the queue, which `stops` describes, while they are
    /// of this lane, can be held and make no structural change. Gives how many.
    fn deliver(&mut self, stops: &[Stop], cx: &mut Context<'_>, game: &mut G) -> usize;
    fn release(&mut self);
}

/// A handler's number, and the handler with its columns.
type Step<'a, M, G> = (u16, &'a mut dyn Held<M, G>);

struct OpenLane<'a, M, G> {
    lane: &'a Router<M, G>,
    tray: &'a mut Tray<M>,
    site: Site<'a>,
    /// For each archetype that has been met, its route.
    routes: &'a mut [Option<&'a mut [Step<'a, M, G>]>],
}

impl<M: Send + 'static, G: 'static> Router<M, G> {
    pub(crate) fn join<'a>(
        &'a self,
        tray: &'a mut Tray<M>,
        site: Site<'a>,
    ) -> &'a mut dyn Running<G> {
        site.scratch.alloc(OpenLane {
            lane: self,
            tray,
            site,
            routes: site.scratch.alloc_slice_fill_default(self.routes.len()),
        })
    }

    /// The most that the lane takes from a run's arena, besides its routes.
    pub(crate) const BYTES: usize =
        size_of::<OpenLane<'_, M, G>>() + 2 * size_of::<&mut dyn Running<G>>();

    /// The most that an archetype with this route takes from a run's arena.
    pub(crate) fn route_bytes(&self, route: &[u16]) -> usize {
        let steps = route.iter().map(|&handler| {
            size_of::<Step<'_, M, G>>() + self.handlers[usize::from(handler)].held_bytes()
        });
        size_of::<&mut [Step<'_, M, G>]>() + size_of::<&Link<'_>>() + steps.sum::<usize>()
    }
}

impl<M, G> OpenLane<'_, M, G> {
    /// Borrows the columns of an archetype's route; false if that cannot be done.
    #[cold]
    fn hold(&mut self, index: usize) -> bool {
        let Self { lane, site, .. } = *self;
        let own = site.alone && lane.holdable[index];
        // Shared columns are borrowed mutably, which would lock `Others` out.
        if !own && lane.reads_others {
            return false;
        }
        let mut archetypes = site.scene.world.archetypes();
        let commons = Commons {
            archetype: archetypes.nth(index).expect("a route has an archetype"),
            first: &site.commons[index],
            scene: site.scene,
            scratch: site.scratch,
        };
        let steps = lane.routes[index].iter().map(|&handler| {
            let respond = &lane.handlers[usize::from(handler)];
            (handler, respond.hold(commons, own))
        });
        self.routes[index] = Some(site.scratch.alloc_slice_fill_iter(steps));
        true
    }
}

impl<M: Send + 'static, G: 'static> Running<G> for OpenLane<'_, M, G> {
    fn deliver(&mut self, stops: &[Stop], cx: &mut Context<'_>, game: &mut G) -> usize {
        let lane = self.lane;
        let (kind, watched) = (lane.kind, lane.begin(cx));
        let mut rest = stops;
        while let [stop, later @ ..] = rest
            && stop.kind as usize == kind
        {
            match self.routes.get_mut(stop.spot.archetype as usize) {
                Some(Some(steps)) => {
                    let mut message = cx.take(self.tray, watched, steps.is_empty());
                    let steps = steps.iter_mut().map(|(handler, held)| (*handler, held));
                    lane.pass(steps, cx, |held, cx| {
                        held.call(&mut message, stop.spot.row as usize, cx, game);
                    });
                }
                Some(None) => match self.hold(stop.spot.archetype as usize) {
                    true => continue,
                    false => break,
                },
                None => cx.post.drop_front(self.tray),
            }
            rest = later;
            if !cx.changes.is_empty() {
                break;
            }
        }
        stops.len() - rest.len()
    }

    fn release(&mut self) {
        for steps in self.routes.iter_mut().flatten() {
            steps.iter_mut().for_each(|(_, held)| held.release());
        }
    }
}
