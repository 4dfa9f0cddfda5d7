//! All that blocks, tiles and solids alike, and the questions that a move asks of it.

use super::piece::{Hit, Piece, SEAM};
use super::solids::View;
use super::types::Surface;
use crate::TileMap;
use crate::geometry::{PIXEL, Point, Rect, X, Y, along};

/// A region, and all the pieces that are in it at some time in the tick.
type Gathered<'a> = (Rect, &'a [Option<Piece<'a>>]);

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) map: &'a TileMap,
    pub(super) solids: View<'a>,
    /// The solid that is left out.
    pub(super) ignore: Option<u64>,
    pub(super) drop_through: bool,
    /// The most units of rise in a pixel of floor.
    pub(super) max_slope: i64,
    /// The solids have `remaining / steps` of their motion still to make, on each axis.
    pub(super) remaining: Point,
    pub(super) steps: i64,
    pub(super) gathered: Option<Gathered<'a>>,
}

impl<'a> Scene<'a> {
    /// With the solids where they end the tick.
    pub(super) const fn new(map: &'a TileMap, solids: View<'a>) -> Self {
        Self {
            map,
            solids,
            ignore: None,
            drop_through: false,
            max_slope: 0,
            remaining: [0; 2],
            steps: 1,
            gathered: None,
        }
    }

    /// Looks the pieces of a region up once, before the solids move, if they fit in `room`. No answer changes, and those inside it come sooner.
    #[inline]
    pub(super) fn gather<'b>(
        &self,
        region: Rect,
        room: &'b mut [Option<Piece<'a>>],
    ) -> Option<Gathered<'b>> {
        let mut count = 0;
        let mut keep = |piece| {
            if let Some(place) = room.get_mut(count) {
                *place = Some(piece);
            }
            count += 1;
        };
        self.fixed(region, &mut keep);
        self.solids(region, keep);
        Some((region, room.get(..count)?))
    }

    /// Visits each solid that overlaps `rect` at some time in the tick, placed where it is now.
    #[inline]
    pub(super) fn solids(&self, rect: Rect, mut visit: impl FnMut(Piece<'a>)) {
        if let Some(pieces) = self.gathered_round(rect) {
            let is_solid = |piece: &&Piece<'a>| matches!(piece.surface, Surface::Solid(_));
            for solid in pieces.iter().flatten().filter(is_solid) {
                if solid.sweep().overlaps(rect) {
                    visit(self.now(*solid));
                }
            }
            return;
        }
        self.solids.near(rect, |solid| {
            let ignored = self.ignore.map(Surface::Solid) == Some(solid.surface);
            if !(ignored || solid.one_way && self.drop_through) {
                visit(self.now(solid));
            }
        });
    }

    #[inline]
    fn gathered_round(&self, rect: Rect) -> Option<&'a [Option<Piece<'a>>]> {
        let (region, pieces) = self.gathered?;
        region.contains(rect).then_some(pieces)
    }

    #[inline]
    fn now(&self, solid: Piece<'a>) -> Piece<'a> {
        let lag = |i: usize| self.lag(solid.motion[i], self.remaining[i]);
        Piece {
            origin: [lag(X), lag(Y)],
            ..solid
        }
    }

    /// Whether a side is level enough to be a floor or a ceiling.
    #[inline]
    pub(super) fn is_level(&self, normal: Point) -> bool {
        normal[X].abs() * PIXEL <= normal[Y].abs() * self.max_slope
    }

    /// Where a solid is, from where it ends, with so many steps to go.
    #[inline]
    pub(super) fn lag(&self, motion: i64, remaining: i64) -> i64 {
        if remaining == 0 {
            0
        } else {
            -motion * remaining / self.steps
        }
    }

    /// Visits, in a fixed order, each piece whose bounds overlap `rect`.
    #[inline]
    pub(super) fn near(&self, rect: Rect, mut visit: impl FnMut(&Piece<'a>)) {
        match self.gathered_round(rect) {
            Some(pieces) => {
                for piece in pieces.iter().flatten() {
                    match piece.motion {
                        [0, 0] => self.meet(piece, rect, &mut visit),
                        _ => self.meet(&self.now(*piece), rect, &mut visit),
                    }
                }
            }
            None => self.look_up(rect, &mut visit),
        }
    }

    /// Like [`near`](Self::near), without what has been gathered.
    fn look_up(&self, rect: Rect, visit: &mut dyn FnMut(&Piece<'a>)) {
        let mut meet = |piece| self.meet(&piece, rect, &mut |piece| visit(piece));
        self.fixed(rect, &mut meet);
        self.solids(rect, meet);
    }

    #[inline(always)]
    pub(super) fn meet(&self, piece: &Piece<'a>, rect: Rect, visit: &mut impl FnMut(&Piece<'a>)) {
        if piece.bounds().overlaps(rect) && !(piece.one_way && self.drop_through) {
            visit(piece);
        }
    }

    /// Visits the pieces of each tile and tile object that could reach into `rect`.
    #[inline]
    pub(super) fn fixed(&self, rect: Rect, mut visit: impl FnMut(Piece<'a>)) {
        let shared = &*self.map.shared;
        for &layer in &shared.blocking {
            let settings = &shared.settings[layer.0];
            self.map
                .tiles_near(layer, rect, shared.shapes.reach, |(cell, origin, tile)| {
                    for (shape, one_way) in shared.shapes.of(tile, settings.fills()) {
                        visit(Piece {
                            shape,
                            origin,
                            one_way: one_way || settings.one_way,
                            surface: Surface::Tile { layer, cell, tile },
                            motion: [0; 2],
                        });
                    }
                });
        }
        shared.objects.blockers.near(rect, |blocker| {
            visit(Piece {
                shape: blocker.part.convex(),
                origin: blocker.origin,
                one_way: blocker.part.one_way,
                surface: Surface::Tile {
                    layer: blocker.layer,
                    cell: blocker.cell,
                    tile: blocker.tile,
                },
                motion: [0; 2],
            });
        });
    }

    /// Something that a box is inside.
    #[inline]
    pub(super) fn holder(&self, rect: Rect) -> Option<Piece<'a>> {
        let mut found = None;
        self.near(rect, |piece| {
            if found.is_none() && piece.holds(rect) {
                found = Some(*piece);
            }
        });
        found
    }

    /// What first keeps a box from going the whole of `distance` along an axis. What it is inside already does not.
    #[inline]
    pub(super) fn cast(&self, rect: Rect, axis: usize, distance: i64) -> Option<Hit> {
        match (distance, axis) {
            (0, _) => None,
            (_, X) => self.cast_along::<X>(rect, distance),
            _ => self.cast_along::<Y>(rect, distance),
        }
    }

    /// With a constant axis, points stay in registers.
    fn cast_along<const AXIS: usize>(&self, rect: Rect, distance: i64) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        self.near(rect.union(rect.moved(along(AXIS, distance))), |piece| {
            let Some((free, normal)) =
                piece
                    .shape
                    .entry(piece.local(rect), AXIS, distance.signum())
            else {
                return;
            };
            let blocks = if piece.one_way {
                let is_top = normal[Y] < 0 && (AXIS == Y || self.is_level(normal));
                // The box is no more than a seam below it, measured straight down.
                is_top && free * normal[AXIS].abs() >= SEAM * normal[Y]
            } else {
                free >= 0
            };
            if blocks && free < distance.abs() {
                let hit = piece.hit(free.max(0), normal);
                if first.is_none_or(|first| hit.beats(&first, rect, AXIS)) {
                    first = Some(hit);
                }
            }
        });
        first
    }

    /// Whether a box can make a short move in a straight line.
    pub(super) fn is_open(&self, rect: Rect, motion: Point) -> bool {
        let mut open = true;
        self.near(rect.union(rect.moved(motion)), |piece| {
            if let Some((normal, depth)) = piece.shape.crossing(piece.local(rect), motion) {
                open &= piece.one_way && !(normal[Y] < 0 && depth <= -SEAM * normal[Y]);
            }
        });
        open
    }

    /// Whether a box can go along one axis and then the other, in either order.
    pub(super) fn is_clear(&self, rect: Rect, motion: Point) -> bool {
        [X, Y].into_iter().any(|axis| {
            let corner = rect.moved(along(axis, motion[axis]));
            self.cast(rect, axis, motion[axis]).is_none()
                && self.cast(corner, 1 - axis, motion[1 - axis]).is_none()
        })
    }
}
