//! Takes a box a short way along one axis, round the slopes, steps and seams that it meets.
//!
//! The box moves by [`Body::advance`], along an axis and as far as is free. So whatever is decided here, it neither
//! enters nor passes through anything.

use super::piece::{Hit, SEAM};
use super::scene::Scene;
use super::types::Mover;
use crate::geometry::{PIXEL, Point, Rect, X, Y, along, units};

/// The most surfaces that are followed in one short step.
const MOST_TURNS: usize = 16;

pub(super) struct Body<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) rect: Rect,
    /// Whether there is such a thing as a floor.
    pub(super) walks: bool,
    step: i64,
}

impl<'a> Body<'a> {
    #[inline]
    pub(super) fn new(scene: Scene<'a>, mover: &Mover) -> Self {
        let half = mover
            .size
            .map(|n| units(n.abs() / 2.0).clamp(PIXEL / 16, PIXEL * 2048));
        let rect = Rect {
            min: half.map(|n| -n),
            max: half,
        };
        Self {
            scene: Scene {
                max_slope: units(mover.max_slope).clamp(0, PIXEL * 16),
                ..scene
            },
            rect: rect.moved(mover.center.map(units)),
            walks: !mover.top_down,
            step: units(mover.step).clamp(0, PIXEL * 4096),
        }
    }

    #[inline]
    pub(super) fn center(&self) -> Point {
        [X, Y].map(|i| (self.rect.min[i] + self.rect.max[i]) / 2)
    }

    /// How long a short step is: at most half the box, so that a solid that takes one cannot jump over it.
    #[inline]
    pub(super) fn stride(&self) -> i64 {
        let half = |i: usize| (self.rect.max[i] - self.rect.min[i]) / 2;
        half(X).min(half(Y)).min(4 * PIXEL)
    }

    /// Where most of the questions of a short move will fall.
    pub(super) fn surroundings(&self, motion: Point) -> Rect {
        let [x, y] = motion.map(|n| n.clamp(-16 * PIXEL, 16 * PIXEL));
        let mut region = self.rect.union(self.rect.moved([x, y]));
        region.max[Y] += self.deepest_drop(x).min(16 * PIXEL);
        // A solid that is near may take it a little further.
        region.grown(PIXEL)
    }

    /// How far the floor may fall away over a distance along x, and still be followed.
    fn deepest_drop(&self, distance: i64) -> i64 {
        distance.abs() * self.scene.max_slope / PIXEL + self.step + SEAM
    }

    /// Far from the origin, storing the centre as an `f32` moves a box a little into its floor, or off it. This puts it
    /// back, but leaves one that is `rising` in the air.
    #[cold]
    pub(super) fn undo_rounding(&mut self, rising: bool) {
        // An `f32` has 24 bits, and is wrong by at most half of the last.
        let error = (self.center()).map(|n| (1 << (n.abs() | 1).ilog2()) >> 24);
        let lift = error[Y] + 16 * error[X];
        let Some(hit) = self
            .scene
            .cast(self.rect.moved([0, -lift]), Y, 2 * lift + 1)
        else {
            return;
        };
        let (drop, [run, rise]) = (hit.distance - lift, hit.normal.map(i64::abs));
        let explained = (drop.abs() - 1 - error[Y]) * rise <= error[X] * run;
        if explained && !(rising && drop > 0) {
            self.rect = self.rect.moved([0, drop]);
        }
    }

    /// What it stands on, if it walks.
    pub(super) fn floor(&self) -> Option<Hit> {
        self.walks.then(|| self.floor_within(SEAM))?
    }

    /// The floor, if it is no more than `gap` below.
    pub(super) fn floor_within(&self, gap: i64) -> Option<Hit> {
        let hit = self.scene.cast(self.rect, Y, gap + 1)?;
        self.scene.is_level(hit.normal).then_some(hit)
    }

    /// Goes straight, as far as is free. Returns how far that was, and what stopped it.
    fn advance(&mut self, axis: usize, distance: i64) -> (i64, Option<Hit>) {
        let hit = self.scene.cast(self.rect, axis, distance);
        let gone = hit.map_or(distance, |hit| hit.distance * distance.signum());
        self.rect = self.rect.moved(along(axis, gone));
        (gone, hit)
    }

    /// Goes along x, and keeps to the floor if it is `grounded`.
    pub(super) fn walk(&mut self, distance: i64, grounded: bool) -> Option<Hit> {
        let wall = self.travel(X, distance, grounded);
        if grounded
            && distance != 0
            && let Some(floor) = self.floor_within(self.deepest_drop(distance))
        {
            self.rect = self.rect.moved([0, floor.distance]);
        }
        wall
    }

    /// Goes along an axis, and returns what stopped it short.
    pub(super) fn travel(&mut self, axis: usize, distance: i64, grounded: bool) -> Option<Hit> {
        let mut left = distance;
        for _ in 0..MOST_TURNS {
            let (gone, hit) = self.advance(axis, left);
            let hit = hit?;
            left -= gone;
            let rest = (self.follow_slant(axis, left, &hit))
                .or_else(|| self.cross_seam(axis, left, &hit))
                .or_else(|| (grounded && axis == X).then(|| self.step_up(left))?);
            match rest {
                Some(rest) => left = rest,
                None => return Some(hit),
            }
        }
        None
    }

    /// Each way round a hit returns the distance that is left, or `None` if it got nowhere.
    fn follow_slant(&mut self, axis: usize, left: i64, hit: &Hit) -> Option<i64> {
        let (side, normal) = (1 - axis, hit.normal);
        let level = self.walks && self.scene.is_level(normal);
        let uphill = self.walks && axis == X && normal[Y] < 0;
        // A walker stops at a floor or ceiling, and does not climb what is too steep.
        if normal[side] == 0 || axis == Y && level || uphill && !level {
            return None;
        }
        let (head_on, aslant) = (normal[axis].abs(), normal[side].abs());
        let mut forwards = left.abs();
        if !uphill {
            // A side that is almost square to the motion stops it: a unit forwards would be a long way aside.
            if head_on > aslant * 16 {
                return None;
            }
            // Only the part of the motion that runs along the side is kept.
            let [a, b] = [head_on, aslant].map(|n| i128::from(n).pow(2));
            forwards = ((i128::from(forwards) * b / (a + b)) as i64).max(1);
        }
        let aside_for = |forwards: i64| (forwards * head_on + aslant - 1) / aslant;
        let sign = normal[side].signum();
        // At its end the side may go on in the next tile, so there must be room for a unit of that.
        let end = hit.to_clear(self.rect, side, sign) + aside_for(1);
        let aside = (aside_for(forwards) + SEAM).min(end);
        // In a narrowing gap the whole way aside meets the far side, where a part of it would not.
        let mut parts = (0..i64::BITS)
            .map(|halvings| aside >> halvings)
            .take_while(|&part| part > 0);
        let wanted = forwards * left.signum();
        let rest = parts.find_map(|part| self.detour(axis, wanted, part * sign, |_| true))?;
        // What is left is a share of the whole motion, since the next side keeps only its own part of it.
        Some(left * rest / wanted)
    }

    fn cross_seam(&mut self, axis: usize, left: i64, hit: &Hit) -> Option<i64> {
        let side = 1 - axis;
        let sign = [-1, 1]
            .into_iter()
            .find(|&sign| hit.to_clear(self.rect, side, sign) <= SEAM)?;
        self.detour(axis, left, sign * SEAM, |_| true)
    }

    fn step_up(&mut self, left: i64) -> Option<i64> {
        if self.step == 0 {
            return None;
        }
        self.detour(X, left, -self.step, |body| body.floor_within(0).is_some())
    }

    /// Goes aside, forwards, and back as far as it can. It is undone unless it got further and ends well.
    fn detour(
        &mut self,
        axis: usize,
        left: i64,
        aside: i64,
        ends_well: impl Fn(&Self) -> bool,
    ) -> Option<i64> {
        let start = self.rect;
        let (aside, _) = self.advance(1 - axis, aside);
        let (gone, _) = self.advance(axis, left);
        if gone != 0 {
            self.advance(1 - axis, -aside);
            if ends_well(self) {
                return Some(left - gone);
            }
        }
        self.rect = start;
        None
    }
}
