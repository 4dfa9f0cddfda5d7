//! Stand-ins for collision detection. Both refuse invalid numbers as the real thing does.

use std::collections::VecDeque;

use super::{Body, Collision, Hit, Layers, Pair, Shape, ShapeError};
use crate::Sink;

/// A [`Collision`] in which nothing ever touches. It allocates nothing.
#[derive(Debug, Clone, Default)]
pub struct NullCollision {
    len: usize,
}

impl NullCollision {
    /// No bodies.
    pub const fn new() -> Self {
        Self { len: 0 }
    }
}

impl Collision for NullCollision {
    fn warm(&mut self, _: usize) {}
    fn clear(&mut self) {
        self.len = 0;
    }
    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        body.shape.check().map(|()| self.len += 1)
    }
    fn len(&self) -> usize {
        self.len
    }
    fn pairs(&mut self, _: &mut dyn Sink<Pair>) {}
    fn overlap(
        &mut self,
        shape: Shape,
        _: Layers,
        _: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        shape.check()
    }
    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        _: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        shape.check_sweep(motion).map(|()| None)
    }
    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        _: Layers,
        _: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError> {
        shape.check_sweep(motion)
    }
}

/// A [`Collision`] that records its bodies and gives the answers that a test has queued, wherever the bodies are.
///
/// Each valid query takes the next answer of its kind, and finds nothing when none is left. For real answers, use
/// `kumiki-collide`.
///
/// ```
/// use kumiki_services::{Collision, Contact, Pair, ScriptedCollision};
///
/// let crash = Pair::new(1, 2, Contact::new([1.0, 0.0], 0.5));
/// let mut collision = ScriptedCollision::new();
/// collision.queue_pairs([crash]);
///
/// let mut pairs = Vec::<Pair>::new();
/// collision.pairs(&mut pairs);
/// assert_eq!(pairs, [crash]);
/// ```
#[derive(Debug, Clone, Default)]
pub struct ScriptedCollision {
    bodies: Vec<Body>,
    pairs: VecDeque<Vec<Pair>>,
    overlaps: VecDeque<Vec<u64>>,
    hits: VecDeque<Vec<Hit>>,
}

impl ScriptedCollision {
    /// No bodies and no answers.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bodies inserted since the last [`clear`](Collision::clear), which leaves the answers queued.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// Queues the answer to one [`pairs`](Collision::pairs).
    pub fn queue_pairs(&mut self, pairs: impl IntoIterator<Item = Pair>) {
        self.pairs.push_back(Vec::from_iter(pairs));
    }

    /// Queues the answer to one [`overlap`](Collision::overlap) or [`point`](Collision::point).
    pub fn queue_overlap(&mut self, ids: impl IntoIterator<Item = u64>) {
        self.overlaps.push_back(Vec::from_iter(ids));
    }

    /// Queues the answer to one sweep, one ray or one probe of a batch: the bodies on its way, nearest first.
    pub fn queue_hits(&mut self, hits: impl IntoIterator<Item = Hit>) {
        self.hits.push_back(Vec::from_iter(hits));
    }
}

fn answer<T>(queue: &mut VecDeque<Vec<T>>, out: &mut dyn Sink<T>) {
    for item in queue.pop_front().unwrap_or_default() {
        out.put(item);
    }
}

impl Collision for ScriptedCollision {
    #[inline]
    fn warm(&mut self, bodies: usize) {
        self.bodies
            .reserve(bodies.saturating_sub(self.bodies.len()));
    }
    #[inline]
    fn clear(&mut self) {
        self.bodies.clear();
    }
    #[inline]
    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        body.shape.check().map(|()| self.bodies.push(body))
    }
    #[inline]
    fn len(&self) -> usize {
        self.bodies.len()
    }
    #[inline]
    fn pairs(&mut self, out: &mut dyn Sink<Pair>) {
        answer(&mut self.pairs, out);
    }
    #[inline]
    fn overlap(
        &mut self,
        shape: Shape,
        _: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        shape.check().map(|()| answer(&mut self.overlaps, out))
    }
    #[inline]
    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        _: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        shape.check_sweep(motion)?;
        Ok(self.hits.pop_front().and_then(|hits| hits.first().copied()))
    }
    #[inline]
    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        _: Layers,
        out: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError> {
        shape
            .check_sweep(motion)
            .map(|()| answer(&mut self.hits, out))
    }
}
