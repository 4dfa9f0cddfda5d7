//! Where cells, tiles and collision shapes are. Lengths are whole units, so that every comparison is exact.

mod convex;
mod grid;
mod layout;
mod outline;
mod placement;

pub(crate) use convex::{Convex, Face};
pub(crate) use grid::Grid;
pub(crate) use layout::Layout;
pub(crate) use outline::convex_parts;
pub(crate) use placement::Placement;

/// Units to a pixel. An `f32` holds every unit up to 65,536 pixels.
pub(crate) const PIXEL: i64 = 256;

pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;

pub(crate) type Point = [i64; 2];

/// The nearest number of units, within 2^32 pixels. NaN gives 0.
#[inline]
pub(crate) fn units(pixels: impl Into<f64>) -> i64 {
    const LIMIT: f64 = (PIXEL << 32) as f64;
    /// A hair more than a pixel, so that a half is rounded away from zero.
    const SCALE: f64 = PIXEL as f64 * (1.0 + 4.0 * f64::EPSILON);
    /// Near this, the last bit of an `f64` is worth 1. So adding it rounds, and much sooner than a cast does.
    const WHOLE: f64 = (3_i64 << 51) as f64;
    let exact = pixels.into() * SCALE;
    let exact = if exact.is_nan() { 0.0 } else { exact };
    (exact.clamp(-LIMIT, LIMIT) + WHOLE).to_bits() as i64 - WHOLE.to_bits() as i64
}

#[inline]
pub(crate) fn pixels(units: i64) -> f32 {
    units as f32 / PIXEL as f32
}

#[inline]
pub(crate) const fn add(a: Point, b: Point) -> Point {
    [a[X] + b[X], a[Y] + b[Y]]
}

#[inline]
pub(crate) const fn sub(a: Point, b: Point) -> Point {
    [a[X] - b[X], a[Y] - b[Y]]
}

/// A step along one axis.
#[inline]
pub(crate) const fn along(axis: usize, distance: i64) -> Point {
    if axis == X {
        [distance, 0]
    } else {
        [0, distance]
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Rect {
    /// Each edge is rounded alone, so that boxes which were flush stay flush.
    #[inline]
    pub(crate) fn centered(center: [f32; 2], size: [f32; 2]) -> Self {
        let edge = |i: usize, side| units(f64::from(center[i]) + f64::from(size[i].abs()) * side);
        Self {
            min: [edge(X, -0.5), edge(Y, -0.5)],
            max: [edge(X, 0.5), edge(Y, 0.5)],
        }
    }

    pub(crate) const fn point(point: Point) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    #[inline]
    pub(crate) const fn moved(self, by: Point) -> Self {
        Self {
            min: add(self.min, by),
            max: add(self.max, by),
        }
    }

    #[inline]
    pub(crate) const fn grown(self, by: i64) -> Self {
        Self {
            min: sub(self.min, [by; 2]),
            max: add(self.max, [by; 2]),
        }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [self.min[X].min(other.min[X]), self.min[Y].min(other.min[Y])],
            max: [self.max[X].max(other.max[X]), self.max[Y].max(other.max[Y])],
        }
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        (0..2).all(|i| self.min[i] <= other.min[i] && other.max[i] <= self.max[i])
    }

    /// How far one must move along an axis to clear the other. They overlap on that axis if it is positive.
    #[inline]
    pub(crate) fn depth(self, other: Self, axis: usize) -> i64 {
        (self.max[axis] - other.min[axis]).min(other.max[axis] - self.min[axis])
    }

    /// Boxes that only touch do not overlap.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.depth(other, X) > 0 && self.depth(other, Y) > 0
    }
}
