//! A moving shape on its way through the index.

use kumiki_services::{Bounds, Hit, Layers, Probe, Shape};

use crate::key::{low, pack};
use crate::outline::{Outline, greatest};
use crate::packed::Packed;

/// Bounds are rounded, so a shape can stick out of them by half a unit in the last place. This is several times that.
const SLACK: f64 = 4.0 * f32::EPSILON as f64;

/// How many cells long one leg of a walk is.
const LEG: f32 = 3.0;

/// The key that sorts after those of all hits. It names no body.
pub(crate) const MISS: u64 = u64::MAX;

/// A shape and its motion, both valid.
#[derive(Debug)]
pub(crate) struct Sweep {
    shape: Shape,
    motion: [f32; 2],
    /// Round the whole of its path.
    pub(crate) outline: Outline,
}

impl Sweep {
    #[inline]
    pub(crate) fn new(shape: Shape, motion: [f32; 2], mask: Layers) -> Self {
        Self {
            shape,
            motion,
            outline: Outline::query(shape.bounds().swept(motion), mask),
        }
    }

    #[inline]
    pub(crate) fn of(probe: &Probe) -> Self {
        Self::new(probe.shape(), probe.motion, probe.mask)
    }

    /// The key of its hit on a body, or [`MISS`].
    #[inline]
    pub(crate) fn key(&self, bodies: &[Packed], place: u32) -> u64 {
        self.hit(&bodies[place as usize])
            .map_or(MISS, |hit| hit_key(hit.fraction, place))
    }

    /// The hit that a key stands for. Searches keep only keys, which are small and easy to compare.
    #[inline]
    pub(crate) fn resolve(&self, bodies: &[Packed], key: u64) -> Option<Hit> {
        self.hit(bodies.get(low(key))?)
    }

    #[inline]
    fn hit(&self, body: &Packed) -> Option<Hit> {
        Some(Hit::new(
            body.id,
            self.shape.sweep(self.motion, &body.shape())?,
        ))
    }

    /// A fraction before which nothing in `group` is hit, or `None` if nothing in it is hit at all.
    #[inline]
    pub(crate) fn earliest(&self, group: &Outline) -> Option<f32> {
        if self.outline.meets(group) {
            self.span(&group.bounds).map(|[enter, _]| enter as f32)
        } else {
            None
        }
    }

    /// Cuts the part of the path that lies in `world` into legs of a few cells each, nearest first. A leg is its outline,
    /// and a key that no hit can beat unless this leg or an earlier one meets its body.
    ///
    /// `None` if the numbers are so large that rounding would make the legs wide.
    pub(crate) fn legs(
        &self,
        world: &Bounds,
        cell_side: f32,
    ) -> Option<impl Iterator<Item = (Outline, u64)>> {
        let (start, motion) = (self.shape.bounds(), self.motion.map(f64::from));
        // Once as in `span`, and once more for rounding the legs.
        let slack = 2.0 * self.slack(world);
        let length = f64::from(greatest(
            LEG * cell_side,
            Outline::query(start, Layers::NONE).extent(),
        ));
        let stride = length / motion[0].abs().max(motion[1].abs());
        let [enter, leave] = self.span(world).unwrap_or([1.0, 0.0]);
        let leg = move |[from, to]: [f64; 2]| {
            let ends = motion.map(|step| [step * from, step * to]);
            let min = [0, 1]
                .map(|axis| f64::from(start.min[axis]) + ends[axis][0].min(ends[axis][1]) - slack);
            let max = [0, 1]
                .map(|axis| f64::from(start.max[axis]) + ends[axis][0].max(ends[axis][1]) + slack);
            let [min, max] = [min, max].map(|corner| corner.map(|edge| edge as f32));
            (
                Outline::query(Bounds { min, max }, self.outline.mask),
                hit_key(to as f32, 0),
            )
        };
        let starts = (0_u32..).map(move |nth| enter + stride * f64::from(nth));
        let legs = starts
            .take_while(move |&from| from <= leave)
            .map(move |from| leg([from, (from + stride).min(1.0)]));
        (slack < f64::from(cell_side) && stride.is_finite()).then_some(legs)
    }

    fn slack(&self, target: &Bounds) -> f64 {
        (magnitude(&self.shape.bounds()) + magnitude(target)) * SLACK
    }

    /// The fractions between which the shape's bounds might overlap `target`.
    fn span(&self, target: &Bounds) -> Option<[f64; 2]> {
        let (start, slack) = (self.shape.bounds(), self.slack(target));
        let (mut enter, mut leave) = (0.0, 1.0);
        for (axis, step) in self.motion.map(f64::from).into_iter().enumerate() {
            // Along an axis with no motion, the swept bounds have said all that there is to say.
            if step != 0.0 {
                let low = (f64::from(target.min[axis]) - f64::from(start.max[axis]) - slack) / step;
                let high =
                    (f64::from(target.max[axis]) - f64::from(start.min[axis]) + slack) / step;
                let (near, far) = if step > 0.0 { (low, high) } else { (high, low) };
                enter = if near > enter { near } else { enter };
                leave = if far < leave { far } else { leave };
            }
        }
        (enter <= leave).then_some([enter, leave])
    }
}

fn magnitude(bounds: &Bounds) -> f64 {
    f64::from(
        [-bounds.min[0], -bounds.min[1], bounds.max[0], bounds.max[1]]
            .into_iter()
            .fold(f32::MIN_POSITIVE, greatest),
    )
}

/// The key by which hits sort. Floats that are not negative sort as their bits do.
#[inline]
pub(crate) fn hit_key(fraction: f32, place: u32) -> u64 {
    pack(fraction.to_bits(), place)
}
