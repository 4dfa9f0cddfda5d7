//! Finding out what touches what.

mod body;
mod doubles;
mod error;
mod geometry;
mod results;
mod shape;

pub use body::{Body, Layers, Probe};
pub use doubles::{NullCollision, ScriptedCollision};
pub use error::{ProbeError, ShapeError};
pub use results::{Contact, Hit, Impact, Pair, ProbeHit};
pub use shape::{Bounds, Shape};

use crate::Sink;

/// Answers questions about a set of bodies. It moves nothing and resolves nothing.
///
/// Each tick, [`clear`](Self::clear) it, [`insert`](Self::insert) every body where it now stands, and ask. Queries take
/// `&mut self` so that an implementation can index the bodies at the first one; insert them all before asking.
///
/// # Every answer is defined
/// Whether shapes meet, and every float in a result, is what [`Shape::contact`] or [`Shape::sweep`] gives, and each
/// method states its order. So all correct implementations agree bit for bit, on every platform, and swapping one for
/// another cannot change a replay.
pub trait Collision {
    /// Makes room for this many bodies in all, so that no later call allocates, however they are arranged.
    ///
    /// More bodies than that are still accepted, at the price of allocating. Sinks are the caller's to size.
    ///
    /// # Panics
    /// If there is not that much memory.
    fn warm(&mut self, bodies: usize);

    /// Removes every body, and keeps the memory.
    fn clear(&mut self);

    /// Adds a body. Several may share an id, as the parts of one boss might.
    ///
    /// # Errors
    /// If its shape is [invalid](Shape::check). The body is left out.
    fn insert(&mut self, body: Body) -> Result<(), ShapeError>;

    /// How many bodies there are.
    fn len(&self) -> usize;

    /// Whether there are no bodies.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Lists, once each, the touching pairs in which [either body looks for the other](Body::pairs_with).
    ///
    /// [`Pair::a`] was inserted before [`Pair::b`]. Pairs come in order of `a`'s insertion, then `b`'s.
    fn pairs(&mut self, out: &mut dyn Sink<Pair>);

    /// Lists the ids of the bodies on a layer of `mask` that touch `shape`, in order of insertion.
    ///
    /// # Errors
    /// If the shape is [invalid](Shape::check).
    fn overlap(
        &mut self,
        shape: Shape,
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError>;

    /// Lists the ids of the bodies on a layer of `mask` that hold `point`, in order of insertion.
    ///
    /// # Errors
    /// If the point is [invalid](Shape::check).
    fn point(
        &mut self,
        point: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        self.overlap(Shape::circle(point, 0.0), mask, out)
    }

    /// The first body on a layer of `mask` that `shape` meets as it moves by `motion`, however thin the body.
    ///
    /// A body that it touches at the start is hit at fraction 0. Of bodies hit at the same fraction, the one inserted
    /// first wins.
    ///
    /// That suits bullets, and not walking: a box that has landed could never leave, and one that slides along two flush
    /// tiles would stop at the seam. For what walks or slides, use `TileMap::slide` in `kumiki-tiles`, which also takes
    /// boxes that are not tiles.
    ///
    /// # Errors
    /// If the shape or the motion is [invalid](Shape::check_sweep).
    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError>;

    /// Like [`sweep`](Self::sweep), but lists every body on the way, in order of fraction, then of insertion.
    ///
    /// # Errors
    /// If the shape or the motion is [invalid](Shape::check_sweep).
    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError>;

    /// The first body on a layer of `mask` between `from` and `from + reach`: a [`sweep`](Self::sweep) of a point.
    ///
    /// # Errors
    /// If the start or the reach is [invalid](Shape::check_sweep).
    fn ray(
        &mut self,
        from: [f32; 2],
        reach: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        self.sweep(Shape::circle(from, 0.0), reach, mask)
    }

    /// [Sweeps](Self::sweep) any number of bullets at once, and lists the first hit of each that hits, in their order.
    ///
    /// Probes are not bodies: they do not meet each other, and need no room in the service.
    ///
    /// # Errors
    /// Names the first invalid probe. The valid ones have all been swept and reported nonetheless.
    fn probe(&mut self, probes: &[Probe], out: &mut dyn Sink<ProbeHit>) -> Result<(), ProbeError> {
        let mut outcome = Ok(());
        for (index, probe) in probes.iter().enumerate() {
            match self.sweep(probe.shape(), probe.motion, probe.mask) {
                Ok(Some(hit)) => out.put(ProbeHit::new(index, hit)),
                Ok(None) => {}
                Err(cause) => outcome = outcome.and(Err(ProbeError::new(index, cause))),
            }
        }
        outcome
    }
}

/// A mediator that lends a [`Collision`].
#[diagnostic::on_unimplemented(
    note = "to test for collisions, add `HasCollision` to the bounds on the mediator, or implement it for `{Self}`"
)]
pub trait HasCollision {
    /// The collision service.
    fn collision(&mut self) -> &mut dyn Collision;
}

impl<T: Collision + ?Sized> Collision for Box<T> {
    fn warm(&mut self, bodies: usize) {
        (**self).warm(bodies);
    }
    fn clear(&mut self) {
        (**self).clear();
    }
    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        (**self).insert(body)
    }
    fn len(&self) -> usize {
        (**self).len()
    }
    fn is_empty(&self) -> bool {
        (**self).is_empty()
    }
    fn pairs(&mut self, out: &mut dyn Sink<Pair>) {
        (**self).pairs(out);
    }
    fn overlap(
        &mut self,
        shape: Shape,
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        (**self).overlap(shape, mask, out)
    }
    fn point(
        &mut self,
        point: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        (**self).point(point, mask, out)
    }
    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        (**self).sweep(shape, motion, mask)
    }
    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError> {
        (**self).sweep_all(shape, motion, mask, out)
    }
    fn ray(
        &mut self,
        from: [f32; 2],
        reach: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        (**self).ray(from, reach, mask)
    }
    fn probe(&mut self, probes: &[Probe], out: &mut dyn Sink<ProbeHit>) -> Result<(), ProbeError> {
        (**self).probe(probes, out)
    }
}
