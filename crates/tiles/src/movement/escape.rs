//! The shortest way out for a box that is inside something.
//!
//! A free place lies to the left of, to the right of, above or below whatever holds the box. That parts the offsets into
//! four regions, and each is searched in the same way from its nearest point.

use super::piece::{FARTHEST, Piece};
use super::scene::Scene;
use super::solids::View;
use crate::geometry::{PIXEL, Point, Rect, X, Y, add, along};

/// The most places that are tried: enough for a box some 20 cells deep in rock.
const MOST_TRIES: u32 = 8192;
const DEEPEST: u32 = 128;

/// How far to move a box to free it, if a free place lies within `limit`.
pub(super) fn escape(scene: &Scene<'_>, rect: Rect, limit: i64) -> Option<Point> {
    if scene.holder(rect).is_none() {
        return Some([0; 2]);
    }
    let tiles = Scene {
        solids: View::default(),
        gathered: None,
        drop_through: true,
        ..*scene
    };
    let mut search = Search {
        scene,
        walls: tiles.holder(rect).is_none().then_some(tiles),
        rect,
        best: None,
        bound: 0,
        tries: 0,
    };
    // Widening by stages keeps the search from wandering far in a wrong direction.
    let mut radius = PIXEL.min(limit);
    loop {
        search.bound = radius * radius + 1;
        search.region(Rect::default().grown(radius), 0);
        if search.best.is_some() || radius >= limit.min(FARTHEST) || search.tries >= MOST_TRIES {
            return search.best;
        }
        radius *= 2;
    }
}

struct Search<'a> {
    scene: &'a Scene<'a>,
    /// A box that only solids hold does not get out through a wall of tiles.
    walls: Option<Scene<'a>>,
    rect: Rect,
    best: Option<Point>,
    /// The square of the length to beat.
    bound: i64,
    tries: u32,
}

impl<'a> Search<'a> {
    fn region(&mut self, mut region: Rect, depth: u32) {
        if depth > DEEPEST || (0..2).any(|i| region.min[i] > region.max[i]) {
            return;
        }
        let offset = [X, Y].map(|i| 0.clamp(region.min[i], region.max[i]));
        let Some(bounds) = self.attempt(offset).map(|holder| holder.bounds()) else {
            return;
        };
        let (scene, here) = (self.scene, self.rect.moved(offset));
        scene.near(here, |piece| self.past_faces(piece, offset));
        // Upwards is first, and so wins a tie.
        for axis in [Y, X] {
            let (mut before, mut after) = (region, region);
            let (low, high) = (
                bounds.min[axis] - self.rect.max[axis],
                bounds.max[axis] - self.rect.min[axis],
            );
            before.max[axis] = region.max[axis].min(low);
            after.min[axis] = region.min[axis].max(high);
            self.region(before, depth + 1);
            self.region(after, depth + 1);
            region.min[axis] = region.min[axis].max(low + 1);
            region.max[axis] = region.max[axis].min(high - 1);
        }
    }

    /// Tries leaving by each slanted side: straight out, and along each axis.
    fn past_faces(&mut self, piece: &Piece<'_>, offset: Point) {
        let here = self.rect.moved(offset);
        if !piece.holds(here) {
            return;
        }
        for face in piece.shape.faces {
            let depth = face.depth(piece.local(here)) as f64;
            let normal = face.normal.map(|n| n as f64);
            let outwards =
                |length: f64| (length.abs().ceil().min(FARTHEST as f64).copysign(length)) as i64;
            let square = normal[X] * normal[X] + normal[Y] * normal[Y];
            self.attempt(add(offset, normal.map(|n| outwards(depth * n / square))));
            for axis in [Y, X] {
                self.attempt(add(offset, along(axis, outwards(depth / normal[axis]))));
            }
        }
    }

    /// Keeps an offset if it is free and the best yet. Returns what holds the box there, if it was worth a look.
    fn attempt(&mut self, offset: Point) -> Option<Piece<'a>> {
        let length = offset[X] * offset[X] + offset[Y] * offset[Y];
        if length >= self.bound || self.tries >= MOST_TRIES {
            return None;
        }
        self.tries += 1;
        let holder = self.scene.holder(self.rect.moved(offset));
        if holder.is_none()
            && self
                .walls
                .is_none_or(|walls| walls.is_clear(self.rect, offset))
        {
            (self.best, self.bound) = (Some(offset), length);
        }
        holder
    }
}
