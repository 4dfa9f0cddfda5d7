//! One tick of a mover: out of what it is in, along with the solids, and then its own motion.

use super::body::Body;
use super::escape::escape;
use super::piece::{FARTHEST, Hit, SEAM};
use super::scene::Scene;
use super::shortcut::shortcut;
use super::solids::{AsSolids, View};
use super::types::{Moved, Mover, Surface, Touch};
use crate::TileMap;
use crate::geometry::{PIXEL, Point, Rect, X, Y, add, along, pixels, sub, units};

impl TileMap {
    /// Moves a box by `motion`, sliding along the tiles, tile objects and `solids` that are in its way, and says what it met.
    ///
    /// - A surface that it rests on, slides along or leaves does not block, and a seam between flush solids is no edge.
    /// - It passes through nothing, and goes into any gap that it fits and is pressed towards, at any speed.
    /// - If it starts inside something, it is first pushed out by the shortest way.
    /// - Solids that have [moved](crate::Solid::moved) in this tick carry it and push it, before its own motion. So move them
    ///   first, and call this once a tick for each mover, even one that stands still.
    /// - It keeps its speed along x on a slope, and stays on the floor going down one unless `motion` is upwards.
    ///
    /// Lengths are rounded to 1/256 of a pixel, and the result is the same on every platform. Motion is limited to 65,536
    /// pixels each way, and NaN is no motion. A mover whose centre is not finite stays as it is. Nothing is allocated.
    pub fn slide(
        &self,
        mover: &mut Mover,
        motion: impl Into<[f32; 2]>,
        solids: &(impl AsSolids + ?Sized),
    ) -> Moved {
        self.slide_by(mover, motion.into(), solids.view())
    }

    /// Not generic, so that it is compiled once, here.
    fn slide_by(&self, mover: &mut Mover, motion: [f32; 2], solids: View<'_>) -> Moved {
        if !mover.center.iter().all(|n| n.is_finite()) {
            return Moved::default();
        }
        let scene = Scene {
            ignore: mover.id,
            drop_through: mover.drop_through,
            remaining: [1; 2],
            ..Scene::new(self, solids)
        };
        let motion = motion.map(|n| units(n).clamp(-FARTHEST, FARTHEST));
        let mut body = Body::new(scene, mover);
        let start = body.center();
        if start.iter().any(|n| n.abs() >= PIXEL << 16) {
            body.undo_rounding(motion[Y] < 0);
        }
        let mut moved = Moved::default();
        let end = match shortcut(&body, motion) {
            Some((gone, floor)) => {
                moved.floor = floor;
                add(body.center(), gone)
            }
            None => Slide::run(body, motion, &mut moved),
        };
        mover.center = end.map(pixels);
        moved.motion = sub(end, start).map(pixels);
        moved
    }

    /// A tile or solid that a box is inside, if there is one: whether there is room to stand up, or to spawn.
    ///
    /// Touching is not being inside, and nothing is inside a one-way platform.
    pub fn overlap(
        &self,
        center: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
        solids: &(impl AsSolids + ?Sized),
    ) -> Option<Surface> {
        let scene = Scene::new(self, solids.view());
        let body = Body::new(scene, &Mover::new(center, size));
        scene.holder(body.rect).map(|piece| piece.surface)
    }
}

struct Slide<'a> {
    body: Body<'a>,
    moved: &'a mut Moved,
}

impl Slide<'_> {
    /// Returns where the box's centre ends.
    #[inline(never)]
    fn run(body: Body<'_>, motion: Point, moved: &mut Moved) -> Point {
        let (scene, mut room) = (body.scene, [None; 8]);
        let gathered = scene.gather(body.surroundings(motion), &mut room);
        let mut slide = Slide { body, moved };
        slide.body.scene.gathered = gathered;
        if slide.get_out(FARTHEST) && slide.follow_solids() {
            slide.go(motion);
        } else {
            slide.moved.crushed = true;
        }
        slide.body.center()
    }

    fn get_out(&mut self, limit: i64) -> bool {
        let way = escape(&self.body.scene, self.body.rect, limit);
        self.body.rect = self.body.rect.moved(way.unwrap_or_default());
        way.is_some()
    }

    /// Where a surface that faces one way along an axis is reported.
    fn side(&mut self, axis: usize, facing: i64) -> &mut Option<Touch> {
        match (axis, facing < 0) {
            (X, true) => &mut self.moved.right,
            (X, false) => &mut self.moved.left,
            (_, true) => &mut self.moved.floor,
            (_, false) => &mut self.moved.ceiling,
        }
    }

    fn report(&mut self, axis: usize, hit: Option<Hit>) {
        if let Some(hit) = hit {
            *self.side(axis, hit.normal[axis]) = Some(hit.touch());
        }
    }

    /// Takes the solids through their motion together, in short steps. False if they crush the box.
    fn follow_solids(&mut self) -> bool {
        let stride = self.body.stride();
        let steps = (self.longest_motion() + stride - 1) / stride;
        self.body.scene.steps = steps;
        self.body.scene.remaining = [steps; 2];
        (0..steps).all(|_| self.step_solids(X) && self.step_solids(Y))
    }

    /// The furthest that any solid moves, of those that touch the box and those that it could be pushed into.
    fn longest_motion(&self) -> i64 {
        let (mut searched, mut longest) = (-1, 0);
        while longest > searched {
            searched = longest;
            let region = self.body.rect.grown(searched + SEAM + 1);
            self.body.scene.solids(region, |solid| {
                longest = solid
                    .motion
                    .map(i64::abs)
                    .into_iter()
                    .fold(longest, i64::max);
            });
        }
        longest
    }

    fn step_solids(&mut self, axis: usize) -> bool {
        let (scene, rect) = (self.body.scene, self.body.rect);
        let remaining = scene.remaining[axis];
        let step = |motion: Point| {
            scene.lag(motion[axis], remaining - 1) - scene.lag(motion[axis], remaining)
        };
        let floor = self.body.floor();
        let mut distance = floor.map_or(0, |floor| step(floor.motion));
        scene.solids(rect.grown(SEAM + 1), |solid| {
            let (step, bounds) = (step(solid.motion), solid.bounds());
            let lifts = axis == Y && step < 0;
            if step == 0
                || solid.one_way && !lifts
                || !meets_squarely(bounds, rect, axis, solid.one_way)
            {
                return;
            }
            let gap = if step > 0 {
                rect.min[axis] - bounds.max[axis]
            } else {
                bounds.min[axis] - rect.max[axis]
            };
            if (-SEAM..step.abs()).contains(&gap) {
                distance = if step > 0 {
                    distance.max(step - gap)
                } else {
                    distance.min(step + gap)
                };
                let push = solid.hit(0, along(axis, step.signum()));
                self.moved.pushed = Some(push.touch());
                self.report(axis, Some(push));
            }
        });
        self.body.scene.remaining[axis] -= 1;
        let stopped = match axis {
            X => self.body.walk(distance, floor.is_some()),
            _ => self.body.travel(Y, distance, false),
        };
        self.report(axis, stopped);
        self.get_out(2 * SEAM)
    }

    /// The box's own motion, in steps so short that going along one axis at a time keeps close to the straight line.
    fn go(&mut self, motion: Point) {
        let longest = motion[X].abs().max(motion[Y].abs());
        let steps = (longest - 1).max(0) / self.body.stride().max(PIXEL) + 1;
        let (start, mut below) = (self.body.rect.min, None);
        for step in 0..steps {
            let part = motion.map(|n| n * (step + 1) / steps - n * step / steps);
            let wall;
            [wall, below] = self.body.step(part, motion);
            self.report(X, wall);
            self.report(Y, below);
        }
        for axis in [X, Y] {
            // What pushed it from behind is no longer there, once it has gone on by itself.
            if (self.body.rect.min[axis] - start[axis]) * motion[axis].signum() > 0 {
                *self.side(axis, motion[axis]) = None;
            }
        }
        if self.body.walks {
            // Wedged between steep sides, it stands on them: otherwise it could never jump out.
            let wedged = below.filter(|hit| hit.normal[X] != 0);
            let floor = (motion[Y] >= 0)
                .then(|| self.body.floor().or(wedged))
                .flatten();
            self.moved.floor = floor.map(|floor| floor.touch());
        }
    }
}

/// Whether a solid that moves along an axis would meet a box by more than a seam.
fn meets_squarely(solid: Rect, rect: Rect, axis: usize, one_way: bool) -> bool {
    solid.depth(rect, 1 - axis) > if one_way { 0 } else { SEAM }
}
