//! One tick of a mover: out of what it is in, along with the solids, and then its own motion.

use super::body::Body;
use super::escape::escape;
use super::scene::{FARTHEST, Hit, SEAM, Scene};
use super::stroll::stroll;
use super::types::{Moved, Mover, Solid, Surface};
use crate::TileMap;
use crate::geometry::{PIXEL, Point, Rect, X, Y, add, along, pixels, sub, units};

impl TileMap {
    /// Moves a box by `motion`, sliding along the tiles and `solids` that are in its way, and says what it met.
    ///
    /// - A surface that it rests on, slides along or leaves does not block, and a seam between flush solids is no edge.
    /// - It passes through nothing, at any speed.
    /// - If it starts inside something, it is first pushed out by the shortest way.
    /// - Solids that have [moved](Solid::moved) in this tick carry it and push it, before its own motion. So move them
    ///   first, and call this once a tick for each mover, even one that stands still.
    /// - It keeps its speed along x on a slope, and stays on the floor going down one unless `motion` is upwards.
    ///
    /// Lengths are rounded to 1/256 of a pixel, and the result is the same on every platform. Motion is limited to 65,536
    /// pixels each way, and NaN is no motion. A mover whose centre is not finite stays as it is. Nothing is allocated.
    pub fn slide(&self, mover: &mut Mover, motion: impl Into<[f32; 2]>, solids: &[Solid]) -> Moved {
        self.slide_by(mover, motion.into(), solids)
    }

    /// Not generic, so that it is compiled once, here.
    fn slide_by(&self, mover: &mut Mover, motion: [f32; 2], solids: &[Solid]) -> Moved {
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
        let body = Body::new(scene, mover);
        let start = body.center();
        let mut moved = Moved::default();
        let end = match stroll(&body, motion) {
            Some((gone, floor)) => {
                moved.floor = floor;
                add(start, gone)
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
        solids: &[Solid],
    ) -> Option<Surface> {
        let scene = Scene::new(self, solids);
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

    fn report(&mut self, axis: usize, hit: Option<Hit>) {
        let Some(hit) = hit else { return };
        let side = match (axis, hit.normal[axis] < 0) {
            (X, true) => &mut self.moved.right,
            (X, false) => &mut self.moved.left,
            (_, true) => &mut self.moved.floor,
            (_, false) => &mut self.moved.ceiling,
        };
        *side = Some(hit.touch());
    }

    fn floor(&self) -> Option<Hit> {
        self.body.walks.then(|| self.body.floor_within(SEAM))?
    }

    /// Takes all the solids through their motion together, in short steps. False if they crush the box.
    fn follow_solids(&mut self) -> bool {
        let scene = self.body.scene;
        let steps = if scene.stirs(self.body.rect) {
            let distances = scene.solids().flat_map(|solid| solid.motion);
            (distances.map(i64::abs).fold(0, i64::max) - 1) / self.body.stride() + 1
        } else {
            0
        };
        self.body.scene.steps = steps;
        self.body.scene.remaining = [steps; 2];
        (0..steps).all(|_| self.step_solids(X) && self.step_solids(Y))
    }

    fn step_solids(&mut self, axis: usize) -> bool {
        let (scene, rect) = (self.body.scene, self.body.rect);
        let remaining = scene.remaining[axis];
        let step = |motion: Point| {
            scene.lag(motion[axis], remaining - 1) - scene.lag(motion[axis], remaining)
        };
        let floor = self.floor();
        let mut distance = floor.map_or(0, |floor| step(floor.motion));
        for solid in scene.solids() {
            let (step, bounds) = (step(solid.motion), solid.bounds());
            let lifts = axis == Y && step < 0;
            if step == 0
                || solid.one_way && !lifts
                || !meets_squarely(bounds, rect, axis, solid.one_way)
            {
                continue;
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
                self.report(axis, Some(solid.hit(0, along(axis, step.signum()))));
            }
        }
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
        let sticks = motion[Y] >= 0;
        let mut below = None;
        for step in 0..steps {
            let [x, y] = motion.map(|n| n * (step + 1) / steps - n * step / steps);
            let start = self.body.rect.min;
            let grounded = x != 0 && sticks && self.floor().is_some();
            let mut wall = self.body.walk(x, grounded);
            let [walked, height] = [self.body.rect.min[X] - start[X], self.body.rect.min[Y]];
            below = self.body.travel(Y, y, false);
            if wall.is_some() && self.body.rect.min[Y] != height {
                // The wall may have been a corner that the straight line misses.
                wall = self.body.walk(x - walked, sticks && self.floor().is_some());
            }
            self.report(X, wall);
            self.report(Y, below);
        }
        if self.body.walks {
            // Wedged between steep sides, it stands on them: otherwise it could never jump out.
            let wedged = below.filter(|hit| hit.normal[X] != 0);
            let floor = sticks.then(|| self.floor().or(wedged)).flatten();
            self.moved.floor = floor.map(|floor| floor.touch());
        }
    }
}

/// Whether a solid that moves along an axis would meet a box by more than a seam.
fn meets_squarely(solid: Rect, rect: Rect, axis: usize, one_way: bool) -> bool {
    solid.depth(rect, 1 - axis) > if one_way { 0 } else { SEAM }
}
