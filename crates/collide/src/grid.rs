//! The fast implementation: it puts what the index finds through the exact tests, in the order that the trait defines.

use std::fmt;

use crate::cells::PROBES;
use crate::index::Index;
use crate::key::{high, low, pack};
use crate::outline::Outline;
use crate::packed::Packed;
use crate::sweep::{MISS, Sweep};
use crate::{
    Body, Collision, Hit, Layers, Pair, Probe, ProbeError, ProbeHit, Shape, ShapeError, Sink,
    reserve_total,
};

/// How many pairs for each body are sorted in one go. Denser scenes are listed a body at a time, which needs no room.
const PAIRS_PER_BODY: usize = 8;

/// The [`Collision`] to use. It chooses its own cell size each tick, and has no bounds.
///
/// ```
/// use kumiki_collide::{Body, Collision, Grid, Layers, Shape};
///
/// let mut grid = Grid::with_capacity(100);
/// grid.insert(Body::new(1, Shape::circle([-3.0, 0.0], 1.0)))?;
/// grid.insert(Body::new(2, Shape::rect([1e9, 1e9], [500.0, 500.0])))?;
///
/// let mut in_blast = Vec::new();
/// grid.overlap(Shape::circle([0.0, 0.0], 50.0), Layers::ALL, &mut in_blast)?;
/// assert_eq!(in_blast, [1]);
/// # Ok::<(), kumiki_collide::ShapeError>(())
/// ```
#[derive(Default)]
pub struct Grid {
    bodies: Vec<Packed>,
    index: Index,
    /// Whether the bodies have changed since the index was built.
    stale: bool,
    /// Results being put in order.
    keys: Vec<u64>,
    capacity: usize,
    peak: usize,
    refused: u64,
}

/// Figures about a [`Grid`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The bodies in it now.
    pub live: usize,
    /// The most that it has held.
    pub peak: usize,
    /// How many it can hold before it allocates.
    pub capacity: usize,
    /// The bodies that it has ever refused as invalid.
    pub refused: u64,
    /// The bounding boxes and rows of cells that queries have looked at since the last `clear`.
    ///
    /// It measures work without a clock. The figure for a given scene may change between versions.
    pub work: u64,
}

impl Grid {
    /// No bodies, and no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// No bodies, and [room](Collision::warm) for this many.
    ///
    /// # Panics
    /// If there is not that much memory.
    pub fn with_capacity(bodies: usize) -> Self {
        let mut grid = Self::new();
        grid.warm(bodies);
        grid
    }

    /// The figures so far.
    pub fn stats(&self) -> Stats {
        let live = self.bodies.len();
        Stats {
            live,
            peak: self.peak.max(live),
            capacity: self.capacity,
            refused: self.refused,
            work: self.index.work,
        }
    }

    /// Gets ready for a query.
    #[inline]
    fn prepare(&mut self) {
        if self.stale {
            self.index.build(&self.bodies);
            self.stale = false;
        }
        self.keys.clear();
    }

    /// Puts out the pairs among the keys that really touch.
    fn report_pairs(&mut self, out: &mut dyn Sink<Pair>) {
        let bodies = &self.bodies[..];
        for &key in &self.keys {
            let (a, b) = (&bodies[high(key)], &bodies[low(key)]);
            if let Some(contact) = a.contact(b) {
                out.put(Pair::new(a.id, b.id, contact));
            }
        }
        self.keys.clear();
    }

    #[cold]
    fn grow(&mut self) {
        self.warm((self.capacity * 2).max(16));
    }
}

/// The copy has the same bodies and is as warm.
impl Clone for Grid {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.capacity);
        copy.bodies.extend_from_slice(&self.bodies);
        (copy.stale, copy.peak, copy.refused) = (true, self.peak, self.refused);
        copy
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field(
                "bodies",
                &Vec::from_iter(self.bodies.iter().map(Packed::body)),
            )
            .finish_non_exhaustive()
    }
}

impl Collision for Grid {
    fn warm(&mut self, bodies: usize) {
        if bodies > self.capacity {
            reserve_total(&mut self.bodies, bodies);
            reserve_total(&mut self.keys, bodies * (PAIRS_PER_BODY + 1));
            self.index.warm(bodies);
            self.capacity = bodies;
        }
    }

    fn clear(&mut self) {
        self.peak = self.peak.max(self.bodies.len());
        self.bodies.clear();
        self.index.work = 0;
        self.stale = true;
    }

    // Where it is inlined, the body never has to be written out and read back.
    #[inline(always)]
    fn insert(&mut self, body: Body) -> Result<(), ShapeError> {
        body.shape.check().inspect_err(|_| self.refused += 1)?;
        if self.bodies.len() == self.capacity {
            self.grow();
        }
        self.bodies.push(Packed::new(body));
        self.stale = true;
        Ok(())
    }

    fn len(&self) -> usize {
        self.bodies.len()
    }

    fn pairs(&mut self, out: &mut dyn Sink<Pair>) {
        self.prepare();
        if self.index.pairs(
            &self.bodies,
            &mut self.keys,
            self.bodies.len() * PAIRS_PER_BODY,
        ) {
            return self.report_pairs(out);
        }
        self.keys.clear();
        for a in 0..self.bodies.len() as u32 {
            let outline = self.bodies[a as usize].outline();
            let later = |b| self.keys.extend((b > a).then(|| pack(a, b)));
            self.index
                .visit(&self.bodies, &outline, |other| outline.meets(other), later);
            self.keys.sort_unstable();
            self.report_pairs(out);
        }
    }

    fn overlap(
        &mut self,
        shape: Shape,
        mask: Layers,
        out: &mut dyn Sink<u64>,
    ) -> Result<(), ShapeError> {
        shape.check()?;
        self.prepare();
        let outline = Outline::query(shape.bounds(), mask);
        let keep_touching = |place: u32| {
            self.keys.extend(
                shape
                    .contact(&self.bodies[place as usize].shape())
                    .map(|_| u64::from(place)),
            )
        };
        self.index.visit(
            &self.bodies,
            &outline,
            |other| outline.meets(other),
            keep_touching,
        );
        self.keys.sort_unstable();
        self.keys
            .iter()
            .for_each(|&key| out.put(self.bodies[low(key)].id));
        Ok(())
    }

    fn sweep(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
    ) -> Result<Option<Hit>, ShapeError> {
        shape.check_sweep(motion)?;
        self.prepare();
        let sweep = Sweep::new(shape, motion, mask);
        let key = self.index.nearest(&self.bodies, &sweep);
        Ok(sweep.resolve(&self.bodies, key))
    }

    fn sweep_all(
        &mut self,
        shape: Shape,
        motion: [f32; 2],
        mask: Layers,
        out: &mut dyn Sink<Hit>,
    ) -> Result<(), ShapeError> {
        shape.check_sweep(motion)?;
        self.prepare();
        let sweep = Sweep::new(shape, motion, mask);
        let keep_hit = |place| {
            let key = sweep.key(&self.bodies, place);
            self.keys.extend((key != MISS).then_some(key));
        };
        self.index.visit(
            &self.bodies,
            &sweep.outline,
            |other| sweep.earliest(other).is_some(),
            keep_hit,
        );
        self.keys.sort_unstable();
        self.keys
            .iter()
            .filter_map(|&key| sweep.resolve(&self.bodies, key))
            .for_each(|hit| out.put(hit));
        Ok(())
    }

    fn probe(&mut self, probes: &[Probe], out: &mut dyn Sink<ProbeHit>) -> Result<(), ProbeError> {
        self.prepare();
        let mut first_error = None;
        for (batch, first) in probes.chunks(PROBES).zip((0..).step_by(PROBES)) {
            if plainly_valid(batch) {
                let keys = self.index.nearest_each(&self.bodies, batch);
                for ((probe, &key), index) in batch.iter().zip(&keys).zip(first..) {
                    if key != MISS
                        && let Some(hit) = Sweep::of(probe).resolve(&self.bodies, key)
                    {
                        out.put(ProbeHit::new(index, hit));
                    }
                }
                continue;
            }
            for (probe, index) in batch.iter().zip(first..) {
                match self.sweep(probe.shape(), probe.motion, probe.mask) {
                    Ok(Some(hit)) => out.put(ProbeHit::new(index, hit)),
                    Ok(None) => {}
                    Err(cause) => first_error = first_error.or(Some(ProbeError::new(index, cause))),
                }
            }
        }
        first_error.map_or(Ok(()), Err)
    }
}

/// Quicker than checking each probe, because it has no branch. It can say no to a valid batch, never yes to an invalid one.
fn plainly_valid(probes: &[Probe]) -> bool {
    // The bits of a float sort as its size does, with NaN above all, and those of a negative radius higher still.
    let (mut beyond, limit) = ([0; 5], Shape::LIMIT.to_bits());
    for &Probe {
        from,
        motion,
        radius,
        ..
    } in probes
    {
        let numbers = [
            from[0].abs(),
            from[1].abs(),
            motion[0].abs(),
            motion[1].abs(),
            radius,
        ];
        for (beyond, number) in beyond.iter_mut().zip(numbers) {
            *beyond |= limit.wrapping_sub(number.to_bits()) | number.to_bits();
        }
    }
    beyond.iter().all(|bits| bits >> 31 == 0)
}
