//! The plainest implementation that can be.

use crate::{Body, Collision, Hit, Layers, Pair, Shape, ShapeError, Sink, reserve_total};

/// A [`Collision`] that tests everything against everything.
///
/// It gives exactly the answers of [`Grid`](crate::Grid), and is there to check them.
///
/// ```
/// use kumiki_collide::{Body, BruteForce, Collision, Layers, Shape};
///
/// let mut world = BruteForce::new();
/// world.insert(Body::new(7, Shape::circle([10.0, 0.0], 2.0)))?;
/// let hit = world.ray([0.0, 0.0], [100.0, 0.0], Layers::ALL)?.unwrap();
/// assert_eq!((hit.id, hit.position), (7, [8.0, 0.0]));
/// # Ok::<(), kumiki_collide::ShapeError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct BruteForce {
    bodies: Vec<Body>,
    /// Hits being sorted, each with its place in the order of insertion: a stable sort would allocate.
    hits: Vec<(usize, Hit)>,
}

impl BruteForce {
    /// No bodies, and no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// No bodies, and [room](Collision::warm) for this many.
    ///
    /// # Panics
    /// If there is not that much memory.
    pub fn with_capacity(bodies: usize) -> Self {
        let mut empty = Self::new();
        empty.warm(bodies);
        empty
    }
}

fn hits(
    bodies: &[Body],
    shape: Shape,
    motion: [f32; 2],
    mask: Layers,
) -> impl Iterator<Item = Hit> {
    let wanted = bodies
        .iter()
        .filter(move |body| body.layers.intersects(mask));
    wanted.filter_map(move |body| Some(Hit::new(body.id, shape.sweep(motion, &body.shape)?)))
}

impl Collision for BruteForce {
    fn warm(&mut self, bodies: usize) {
        reserve_total(&mut self.bodies, bodies);
        reserve_total(&mut self.hits, bodies);
    }

    fn clear(&mut self) {
        self.bodies.clear();
    }

    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        body.shape.check().map(|()| self.bodies.push(body))
    }

    fn len(&self) -> usize {
        self.bodies.len()
    }

    fn pairs(&mut self, out: &mut dyn Sink<Pair>) {
        for (place, a) in self.bodies.iter().enumerate() {
            for b in self.bodies[place + 1..].iter().filter(|b| a.pairs_with(b)) {
                if let Some(contact) = a.shape.contact(&b.shape) {
                    out.put(Pair::new(a.id, b.id, contact));
                }
            }
        }
    }

    fn overlap(
        &mut self,
        shape: Shape,
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        shape.check()?;
        for body in &self.bodies {
            if body.layers.intersects(mask) && shape.contact(&body.shape).is_some() {
                out.put(body.id);
            }
        }
        Ok(())
    }

    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        shape.check_sweep(motion)?;
        Ok(
            hits(&self.bodies, shape, motion, mask)
                .min_by(|a, b| a.fraction.total_cmp(&b.fraction)),
        )
    }

    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError> {
        shape.check_sweep(motion)?;
        self.hits.clear();
        self.hits
            .extend(hits(&self.bodies, shape, motion, mask).enumerate());
        self.hits
            .sort_unstable_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction).then(a.0.cmp(&b.0)));
        self.hits.iter().for_each(|&(_, hit)| out.put(hit));
        Ok(())
    }
}
