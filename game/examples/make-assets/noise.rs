//! Seeded randomness, so that every run paints and plays the same.

use crate::shape::{Point, point};

/// Scrambles `key` into a number from 0 up to 1.
fn scramble(key: u32) -> f32 {
    let mut bits = key;
    for _ in 0..3 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A fixed number from 0 up to 1 for each cell of a grid.
pub(crate) fn cell(column: i32, row: i32) -> f32 {
    scramble(
        column
            .wrapping_mul(7919)
            .wrapping_add(row.wrapping_mul(104_729)) as u32
            ^ 0x5bd1,
    )
}

/// A stream of random numbers that its seed decides.
pub(crate) struct Dice(pub(crate) u32);

impl Dice {
    pub(crate) fn range(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        low + (high - low) * scramble(self.0)
    }
}

/// Rises smoothly from 0 at `from` to 1 at `to`; `to` may be the lesser.
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The height at which [`noise`] repeats, which is what lets the backgrounds tile.
pub(crate) const PERIOD: f32 = 640.0;

/// Smooth noise from -1 to 1, in features of `size`, which must divide [`PERIOD`].
pub(crate) fn noise(at: Point, size: f32) -> f32 {
    let (x, y) = (at.x / size, at.y / size);
    let (column, row) = (x.floor(), y.floor());
    let rows = (PERIOD / size) as i32;
    let corner = |right: f32, down: f32| {
        let (i, j) = (
            (column + right) as i32,
            ((row + down) as i32).rem_euclid(rows),
        );
        let slope = point(cell(i + rows, j) - 0.5, cell(i - 99, j + rows) - 0.5).unit();
        slope.dot(point(x - column - right, y - row - down))
    };
    let (u, v) = (ramp(0.0, 1.0, x - column), ramp(0.0, 1.0, y - row));
    let across = |down| corner(0.0, down) * (1.0 - u) + corner(1.0, down) * u;
    1.4 * (across(0.0) * (1.0 - v) + across(1.0) * v)
}
