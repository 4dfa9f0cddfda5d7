//! One short step of a box's own motion, along both axes.

use super::body::Body;
use super::piece::{Hit, SEAM};
use crate::geometry::{Point, Rect, X, Y, along};

/// What stopped a step along x, and along y.
type Hits = [Option<Hit>; 2];

impl Body<'_> {
    /// Takes a `step` that is a part of the whole `motion`.
    pub(super) fn step(&mut self, step: Point, motion: Point) -> Hits {
        let start = self.rect;
        let hits = self.slide(step, motion[Y] >= 0);
        let gap = |axis| self.enter_gap(start, step, motion, axis, hits[axis]);
        [Y, X].into_iter().find_map(gap).unwrap_or(hits)
    }

    /// `sticks` is whether it keeps to a floor that it is on.
    fn slide(&mut self, [x, y]: Point, sticks: bool) -> Hits {
        let start = self.rect;
        let grounded = x != 0 && sticks && self.floor().is_some();
        if x != 0 && y != 0 && !grounded {
            if self.scene.is_open(start, [x, y]) {
                self.rect = start.moved([x, y]);
                return [None; 2];
            }
            // The part of the motion that leaves a slant goes first, or it would be added to the slide along it.
            let ahead = self.scene.cast(start, X, x);
            if ahead.is_some_and(|hit| hit.normal[Y].signum() == y.signum()) {
                let below = self.travel(Y, y, false);
                return [self.walk(x, false), below];
            }
        }
        let mut wall = self.walk(x, grounded);
        let [walked, height] = [self.rect.min[X] - start.min[X], self.rect.min[Y]];
        let below = self.travel(Y, y, false);
        if wall.is_some() && self.rect.min[Y] != height {
            // The wall may have been a corner that the straight line misses.
            wall = self.go(X, x - walked, sticks);
        }
        [wall, below]
    }

    fn go(&mut self, axis: usize, distance: i64, sticks: bool) -> Option<Hit> {
        match axis {
            X => self.walk(distance, sticks && self.floor().is_some()),
            _ => self.travel(Y, distance, false),
        }
    }

    /// A step that ends pressed against a surface along `axis` may have slid past a gap in it. If so, this takes the
    /// step again from `start`, into the gap.
    fn enter_gap(
        &mut self,
        start: Rect,
        step: Point,
        motion: Point,
        axis: usize,
        hit: Option<Hit>,
    ) -> Option<Hits> {
        let (side, sign, end) = (1 - axis, motion[axis].signum(), self.rect);
        let passed = end.min[side] - start.min[side];
        if passed == 0 {
            return None;
        }
        // A slight motion is rounded out of most steps, but it presses all the same.
        let hit = match step[axis] {
            0 => self.scene.cast(end, axis, sign),
            _ => hit,
        };
        let hit = hit.filter(|hit| hit.normal[side] == 0)?;

        // Only a gap that comes after the straight line meets the surface counts.
        let approach = (end.min[axis] - start.min[axis]) * sign;
        let mut offset = passed * approach.clamp(0, step[axis].abs()) / step[axis].abs().max(1);
        let at = |offset: i64| end.moved(along(side, offset - passed));
        if hit.bounds.depth(at(offset), side) > 0 {
            return None;
        }
        while let Some(lid) = self.scene.cast(at(offset), axis, sign * (SEAM + 1)) {
            offset += lid.to_clear(at(offset), side, passed.signum()) * passed.signum();
            if offset.abs() >= passed.abs() {
                return None;
            }
        }

        let (sticks, mut hits) = (motion[Y] >= 0, [None; 2]);
        self.rect = start;
        self.go(side, offset, sticks);
        // It goes in by more than a seam, or it would be lifted out again.
        let inwards = step[axis].abs().max(approach + SEAM + 1);
        hits[axis] = self.go(axis, inwards * sign, sticks);
        hits[side] = self.go(side, step[side] - offset, sticks);
        if (self.rect.min[axis] - end.min[axis]) * sign > SEAM {
            return Some(hits);
        }
        self.rect = end;
        None
    }
}
