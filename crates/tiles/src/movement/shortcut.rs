//! The moves that need no sliding: through the open, or along level ground.
//!
//! Most moves are of this kind, and one look at the surroundings settles them. The answer is the one that sliding would
//! reach step by step.

use super::body::Body;
use super::piece::{Piece, SEAM};
use super::scene::Scene;
use super::types::Touch;
use crate::geometry::{PIXEL, Point, X, Y};

/// Beyond this, the box round a move holds too many cells that the move never comes near.
const LONGEST: i64 = 16 * PIXEL;

/// How far such a move goes, and the floor that it ends on. `None` for any other move.
#[inline]
pub(super) fn shortcut(body: &Body<'_>, motion: Point) -> Option<(Point, Option<Touch>)> {
    let longest = motion[X].abs().max(motion[Y].abs());
    if longest > LONGEST {
        return None;
    }
    let scene = Scene {
        remaining: [0; 2],
        ..body.scene
    };
    let (feet, ahead) = (body.rect.max[Y], body.rect.moved([motion[X], 0]));
    let mut region = body.rect.union(body.rect.moved(motion));
    let sticks = body.walks && motion[Y] >= 0;
    if sticks {
        region.max[Y] += SEAM + 1;
    }

    let (mut open, mut level) = (true, true);
    // As in a cast, the floor is what cannot be dropped through, and then what is met most widely.
    let (mut best, mut floor) = ((true, 0), None);
    let mut note = |piece: &Piece<'_>| {
        let bounds = piece.bounds();
        open = false;
        level &= bounds.min[Y] == feet && piece.shape.faces.is_empty();
        let width = ahead.max[X].min(bounds.max[X]) - ahead.min[X].max(bounds.min[X]);
        let (rank, depth) = ((piece.one_way, -width), bounds.depth(ahead, X));
        if depth > 0 && (floor.is_none() || rank < best) {
            (best, floor) = (rank, Some((piece.surface, bounds)));
        }
    };
    scene.fixed(region, |piece| scene.meet(&piece, region, &mut note));
    let (around, mut stirred) = (body.rect.grown(SEAM + 1), false);
    scene.solids(region.union(around), |solid| {
        let start = solid.bounds().moved(solid.motion.map(|n| -n));
        stirred |= solid.motion != [0; 2] && start.union(solid.bounds()).overlaps(around);
        scene.meet(&solid, region, &mut note);
    });
    if stirred {
        return None;
    }
    if open {
        return Some((motion, None));
    }
    let (surface, bounds) = floor?;
    let floor = Touch {
        surface,
        normal: [0.0, -1.0],
        one_way: best.0,
    };
    // Unless one piece holds it all the way, it could fall into a gap. And it slips off what holds it by only a seam.
    let held = bounds.depth(body.rect, X) > 0 && bounds.depth(ahead, X) > SEAM;
    (sticks && level && held && longest <= body.stride().max(PIXEL))
        .then_some(([motion[X], 0], Some(floor)))
}
