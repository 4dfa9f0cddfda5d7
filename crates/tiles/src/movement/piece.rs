//! One convex thing that blocks, and a meeting with it.

use super::types::{Surface, Touch};
use crate::geometry::{Convex, PIXEL, Point, Rect, sub};

/// Surfaces that differ by no more than this are flush, and the difference is rounding.
pub(super) const SEAM: i64 = 2;

/// The furthest that anything moves along an axis in one tick.
pub(super) const FARTHEST: i64 = PIXEL << 16;

/// One convex part of a tile or tile object, or a solid.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) shape: Convex<'a>,
    /// What the shape is measured from.
    pub(super) origin: Point,
    pub(super) one_way: bool,
    pub(super) surface: Surface,
    /// How far it moves in the whole tick.
    pub(super) motion: Point,
}

impl Piece<'_> {
    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        self.shape.bounds.moved(self.origin)
    }

    /// All that it covers from here to the end of the tick, if it is a solid.
    #[inline]
    pub(super) fn sweep(&self) -> Rect {
        self.bounds().union(self.shape.bounds)
    }

    #[inline]
    pub(super) fn local(&self, rect: Rect) -> Rect {
        rect.moved(sub([0; 2], self.origin))
    }

    /// Whether a box is inside it. Nothing is inside what is one-way.
    #[inline]
    pub(super) fn holds(&self, rect: Rect) -> bool {
        !self.one_way && self.shape.overlaps(self.local(rect))
    }

    #[inline]
    pub(super) fn hit(&self, distance: i64, normal: Point) -> Hit {
        Hit {
            distance,
            normal,
            bounds: self.bounds(),
            one_way: self.one_way,
            surface: self.surface,
            motion: self.motion,
        }
    }
}

/// A piece that is in the way.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// How far the box can go first. It is not negative.
    pub(super) distance: i64,
    pub(super) normal: Point,
    pub(super) bounds: Rect,
    pub(super) one_way: bool,
    pub(super) surface: Surface,
    pub(super) motion: Point,
}

impl Hit {
    pub(super) fn touch(&self) -> Touch {
        let [x, y] = self.normal.map(|n| n as f64);
        let length = (x * x + y * y).sqrt().max(1.0);
        Touch {
            surface: self.surface,
            normal: [x, y].map(|n| (n / length) as f32),
            one_way: self.one_way,
        }
    }

    /// How far a box must go, in one direction, to be past the whole of what it hit.
    pub(super) fn to_clear(self, rect: Rect, axis: usize, sign: i64) -> i64 {
        if sign > 0 {
            self.bounds.max[axis] - rect.min[axis]
        } else {
            rect.max[axis] - self.bounds.min[axis]
        }
    }

    /// Whether it comes first; or is met together and is squarer to the motion, or as square and met more widely.
    #[inline]
    pub(super) fn beats(&self, other: &Self, rect: Rect, axis: usize) -> bool {
        let side = 1 - axis;
        let key = |a: &Self, b: &Self| {
            let slant = (a.normal[side] * b.normal[axis]).abs();
            let width =
                rect.max[side].min(a.bounds.max[side]) - rect.min[side].max(a.bounds.min[side]);
            (a.distance, slant, a.one_way, -width)
        };
        key(self, other) < key(other, self)
    }
}
