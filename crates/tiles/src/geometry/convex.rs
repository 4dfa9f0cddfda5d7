//! A convex shape, and how a box meets it.

use super::{Point, Rect, X, Y, along, sub};

/// A slanted side. The shape lies where `normal · point <= offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    /// Points outwards. Neither part is zero.
    pub(crate) normal: Point,
    pub(crate) offset: i64,
}

impl Face {
    /// The slanted sides of a convex polygon, whichever way round its corners go. A line has two.
    pub(crate) fn all_of(corners: &[Point]) -> Vec<Self> {
        let mut faces = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [x, y] = sub(to, from);
            if x == 0 || y == 0 {
                continue;
            }
            let either = [[y, -x], [-y, x]].map(|normal| {
                let height = |point: &Point| normal[X] * point[X] + normal[Y] * point[Y];
                let offset = corners.iter().map(height).max().unwrap_or(0);
                (offset - height(&from), Self { normal, offset })
            });
            // The outer side has nothing beyond it, but for rounding.
            let least = either[0].0.min(either[1].0);
            for (beyond, face) in either {
                if beyond == least && !faces.contains(&face) {
                    faces.push(face);
                }
            }
        }
        faces
    }

    /// How far the box's deepest corner is behind this side, times the normal's length.
    #[inline]
    pub(crate) fn depth(&self, rect: Rect) -> i64 {
        let least = |i: usize| (self.normal[i] * rect.min[i]).min(self.normal[i] * rect.max[i]);
        self.offset - least(X) - least(Y)
    }
}

/// A box, less what its faces cut off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex<'a> {
    pub(crate) bounds: Rect,
    pub(crate) faces: &'a [Face],
}

impl Convex<'_> {
    #[inline]
    pub(crate) fn overlaps(&self, rect: Rect) -> bool {
        self.bounds.overlaps(rect) && self.faces.iter().all(|face| face.depth(rect) > 0)
    }

    /// How far `rect` can go along an axis before it overlaps, and the normal of the side that it meets. The distance is
    /// negative if it overlaps already. `None` if it never will.
    #[inline]
    pub(crate) fn entry(&self, rect: Rect, axis: usize, sign: i64) -> Option<(i64, Point)> {
        if self.bounds.depth(rect, 1 - axis) <= 0 {
            return None;
        }
        let low = self.bounds.min[axis] - rect.max[axis];
        let high = self.bounds.max[axis] - rect.min[axis];
        let (mut enter, mut leave) = if sign > 0 { (low, high) } else { (-high, -low) };
        let mut normal = along(axis, -sign);
        for face in self.faces {
            let (depth, rate) = (face.depth(rect), face.normal[axis] * sign);
            if rate > 0 {
                leave = leave.min(-(-depth).div_euclid(rate));
                continue;
            }
            let free = (-depth).div_euclid(-rate);
            // The foot of a slope is met at the same moment as its box, and counts as the slope.
            if free >= enter {
                (enter, normal) = (free, face.normal);
            }
        }
        (leave > 0 && enter <= leave).then_some((enter, normal))
    }

    /// If `rect` overlaps at some point of a short, straight move: the normal of the side by which its line goes in, and
    /// how far it starts behind that side, times the normal's length.
    #[inline]
    pub(crate) fn crossing(&self, rect: Rect, motion: Point) -> Option<(Point, i64)> {
        let Rect { min, max } = self.bounds;
        let upright = [X, Y].map(|i| {
            [
                (along(i, -1), rect.max[i] - min[i]),
                (along(i, 1), max[i] - rect.min[i]),
            ]
        });
        let slanted = (self.faces.iter()).map(|face| (face.normal, face.depth(rect)));
        let (mut enter, mut leave, mut side) = (f64::NEG_INFINITY, 1.0_f64, None);
        for (normal, depth) in slanted.chain(upright.into_iter().flatten()) {
            let rate = normal[X] * motion[X] + normal[Y] * motion[Y];
            let time = depth as f64 / rate as f64;
            match rate.signum() {
                0 if depth <= 0 => return None,
                1 => leave = leave.min(time),
                -1 if time > enter => (enter, side) = (time, Some((normal, depth))),
                _ => {}
            }
        }
        side.filter(|_| enter.max(0.0) < leave)
    }
}
