//! The exact tests between two shapes.
//!
//! Growing one shape by the other turns every combination into one problem: a point against a box with rounded
//! corners. The work is done in `f64`, where the fourth power of any valid number neither overflows nor vanishes.

use super::{Contact, Impact};

/// One shape's centre, as a point, beside the other shape grown by it and moved to the origin.
pub(super) struct Gap {
    point: [f64; 2],
    /// Half the size of the box before it is rounded.
    half: [f64; 2],
    /// How far the rounded box reaches beyond that.
    radius: f64,
}

impl Gap {
    /// A shape by itself: a box of this whole size at `center`, rounded outwards by `radius`.
    #[inline]
    pub(super) fn new(center: [f32; 2], size: [f32; 2], radius: f32) -> Self {
        Self {
            point: center.map(f64::from),
            half: size.map(|side| f64::from(side) * 0.5),
            radius: radius.into(),
        }
    }

    #[inline]
    pub(super) fn between(grown: Self, other: Self) -> Self {
        Self {
            point: [0, 1].map(|axis| other.point[axis] - grown.point[axis]),
            half: [0, 1].map(|axis| grown.half[axis] + other.half[axis]),
            radius: grown.radius + other.radius,
        }
    }

    /// How far the point is beyond the box before it is rounded, on each axis.
    #[inline]
    fn beyond(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.point[axis].abs() - self.half[axis])
    }

    /// Whether the point is in the rounded box.
    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        let [x, y] = self.beyond().map(at_least_zero);
        x * x + y * y <= self.radius * self.radius
    }

    /// The shortest way out for a point that is in the rounded box.
    #[inline]
    pub(super) fn way_out(&self) -> Contact {
        let beyond = self.beyond();
        let [x, y] = beyond.map(at_least_zero);
        let squared = x * x + y * y;
        let (normal, distance) = if squared > 0.0 {
            let distance = squared.sqrt();
            ([x / distance, y / distance], distance)
        } else if beyond[0] >= beyond[1] {
            ([1.0, 0.0], beyond[0])
        } else {
            ([0.0, 1.0], beyond[1])
        };
        Contact {
            normal: [0, 1].map(|axis| narrow(normal[axis] * side(self.point[axis]))),
            depth: at_least_zero(self.radius - distance) as f32,
        }
    }

    /// Where the point, which is at `start` in the world, first meets the rounded box as it moves.
    #[inline]
    pub(super) fn impact(&self, start: [f32; 2], motion: [f32; 2]) -> Option<Impact> {
        if self.is_closed() {
            return Some(Impact {
                fraction: 0.0,
                position: start,
                normal: self.way_out().normal,
            });
        }
        let motion = motion.map(f64::from);
        let (fraction, normal) = if self.half == [0.0; 2] {
            enter_circle(self.point, motion, self.radius)
        } else {
            self.enter_box(motion)
        }?;
        Some(Impact {
            fraction: fraction as f32,
            position: [0, 1].map(|axis| narrow(f64::from(start[axis]) + motion[axis] * fraction)),
            normal: normal.map(narrow),
        })
    }

    #[inline]
    fn enter_box(&self, motion: [f64; 2]) -> Option<(f64, [f64; 2])> {
        let (mut enter, mut leave, mut face) = (f64::NEG_INFINITY, 1.0, None);
        for (axis, step) in motion.into_iter().enumerate() {
            let reach = self.half[axis] + self.radius;
            if step == 0.0 {
                if self.point[axis].abs() > reach {
                    return None;
                }
                continue;
            }
            let along = self.point[axis] * side(step);
            let (near, far) = ((-reach - along) / step.abs(), (reach - along) / step.abs());
            if near > enter {
                (enter, face) = (near, Some(axis));
            }
            if far < leave {
                leave = far;
            }
        }
        let (face, enter) = (face?, at_least_zero(enter));
        if enter > leave {
            return None;
        }

        // The only way on from a corner of the square-cornered box into the rounded one is through that corner's circle.
        let at = [0, 1].map(|axis| self.point[axis] + motion[axis] * enter);
        if self.radius > 0.0 && at[0].abs() > self.half[0] && at[1].abs() > self.half[1] {
            let from_corner =
                [0, 1].map(|axis| self.point[axis] - self.half[axis] * side(at[axis]));
            return enter_circle(from_corner, motion, self.radius);
        }
        let mut normal = [0.0; 2];
        normal[face] = -side(motion[face]);
        Some((enter, normal))
    }
}

/// The fraction and the normal at which a point outside a circle round the origin enters it.
#[inline]
fn enter_circle([x, y]: [f64; 2], [dx, dy]: [f64; 2], radius: f64) -> Option<(f64, [f64; 2])> {
    let approach = -(x * dx + y * dy);
    let length_squared = dx * dx + dy * dy;
    // The schoolbook discriminant subtracts two huge numbers when the circle is far away; this form does not.
    let aside = x * dy - y * dx;
    let discriminant = length_squared * (radius * radius) - aside * aside;
    if (approach <= 0.0) | (discriminant < 0.0) {
        return None;
    }
    let root = discriminant.sqrt();
    if approach - root > length_squared {
        return None;
    }
    let normal = if radius > 0.0 {
        let scale = length_squared * radius;
        [
            (aside * dy - root * dx) / scale,
            (-aside * dx - root * dy) / scale,
        ]
    } else {
        let length = length_squared.sqrt();
        [-dx / length, -dy / length]
    };
    Some((at_least_zero((approach - root) / length_squared), normal))
}

/// `f64::max` may return either zero, and which one differs between platforms.
#[inline]
fn at_least_zero(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}

/// -1 or 1, and 1 for both zeros.
#[inline]
fn side(value: f64) -> f64 {
    1.0_f64.copysign(value + 0.0)
}

/// Rounds to `f32`, and turns -0 into 0 so that equal results have equal bits.
#[inline]
fn narrow(value: f64) -> f32 {
    value as f32 + 0.0
}
