//! A body as the index sees it.

use kumiki_services::{Bounds, Layers};

/// Bounds and layers: enough to rule out a meeting. It stands for a body, a group of them or a query.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) bounds: Bounds,
    pub(crate) layers: Layers,
    pub(crate) mask: Layers,
}

impl Outline {
    /// Meets nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self::query(
        Bounds {
            min: [f32::INFINITY; 2],
            max: [f32::NEG_INFINITY; 2],
        },
        Layers::NONE,
    );

    /// A query is on no layer, so that the masks of bodies have no say in it.
    pub(crate) const fn query(bounds: Bounds, mask: Layers) -> Self {
        Self {
            bounds,
            layers: Layers::NONE,
            mask,
        }
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.bounds.intersects(&other.bounds) & self.heeds(other)
    }

    /// Whether either looks for a layer that the other is on.
    #[inline]
    pub(crate) fn heeds(&self, other: &Self) -> bool {
        (self.mask & other.layers) | (other.mask & self.layers) != Layers::NONE
    }

    #[inline]
    pub(crate) fn union(&self, other: &Self) -> Self {
        let (a, b) = (self.bounds, other.bounds);
        let bounds = Bounds {
            min: [least(a.min[0], b.min[0]), least(a.min[1], b.min[1])],
            max: [greatest(a.max[0], b.max[0]), greatest(a.max[1], b.max[1])],
        };
        Self {
            bounds,
            layers: self.layers | other.layers,
            mask: self.mask | other.mask,
        }
    }

    /// Left, top, right and bottom.
    #[inline]
    pub(crate) fn edges(&self) -> [f32; 4] {
        let Bounds { min, max } = self.bounds;
        [min[0], min[1], max[0], max[1]]
    }

    /// The longer side.
    #[inline]
    pub(crate) fn extent(&self) -> f32 {
        let [left, top, right, bottom] = self.edges();
        greatest(right - left, bottom - top)
    }
}

/// `f32::min` without the cost of caring for NaN, which never gets this far.
#[inline]
pub(crate) fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `f32::max`, likewise.
#[inline]
pub(crate) fn greatest(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
