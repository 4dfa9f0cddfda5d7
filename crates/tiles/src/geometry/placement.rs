//! How a tile's picture lies in its cell, or as an object. Drawing and collision shapes both follow it.

use super::{Layout, PIXEL, Point, X, Y, units};
use crate::data::{Tile, TileObject, Tileset};

/// Scale, then turn, then move. In pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The picture's middle, from the cell's origin or the object's position.
    pub(crate) center: [f32; 2],
    /// Its size before it is turned; negative where it is mirrored.
    pub(crate) size: [f32; 2],
    /// Clockwise, from 0 to 360.
    pub(crate) degrees: f32,
}

impl Placement {
    pub(crate) fn new(layout: &Layout, set: &Tileset, picture: [u32; 2], tile: Tile) -> Self {
        let cell = layout.cell.map(|n| (n / PIXEL) as f32);
        let picture = picture.map(|n| n.max(1) as f32);
        let frame = if set.fit_cell { cell } else { picture };
        Self::in_frame(layout, set, picture, tile, frame, [0.0, cell[Y]])
    }

    pub(crate) fn of_object(
        layout: &Layout,
        set: &Tileset,
        picture: [u32; 2],
        object: &TileObject,
    ) -> Self {
        let picture = picture.map(|n| n.max(1) as f32);
        let frame = [X, Y].map(|i| match object.size[i] {
            0.0 => picture[i],
            length => length,
        });
        let usual = [if layout.is_isometric() { 0.5 } else { 0.0 }, 1.0];
        let anchor = set.object_anchor.unwrap_or(usual);
        let corner = [-anchor[X] * frame[X], (1.0 - anchor[Y]) * frame[Y]];
        let upright = Self::in_frame(layout, set, picture, object.tile, frame, corner);
        let rotation = object.rotation.rem_euclid(360.0);
        Self {
            center: turn(upright.center.map(f64::from), rotation).map(|n| n as f32),
            degrees: (upright.degrees + rotation) % 360.0,
            ..upright
        }
    }

    /// Scaled to a `frame` whose bottom left is at `corner`.
    fn in_frame(
        layout: &Layout,
        set: &Tileset,
        picture: [f32; 2],
        tile: Tile,
        mut frame: [f32; 2],
        corner: [f32; 2],
    ) -> Self {
        let mut scale = [X, Y].map(|i| frame[i] / picture[i]);
        if set.keep_aspect {
            scale = [scale[X].min(scale[Y]); 2];
        }
        let mut flips = [tile.has(Tile::FLIP_X), tile.has(Tile::FLIP_Y)];
        let mut degrees = 0;
        if layout.hexagonal {
            degrees += 60 * u8::from(tile.has(Tile::FLIP_DIAGONAL));
            degrees += 120 * u8::from(tile.has(Tile::TURN_120));
        } else if tile.has(Tile::FLIP_DIAGONAL) {
            degrees = 90;
            flips = [flips[Y], !flips[X]];
            frame.reverse();
        }
        let middle = [corner[X] + frame[X] / 2.0, corner[Y] - frame[Y] / 2.0];
        Self {
            center: [X, Y].map(|i| middle[i] + set.offset[i] * scale[i]),
            size: [X, Y].map(|i| picture[i] * if flips[i] { -scale[i] } else { scale[i] }),
            degrees: degrees.into(),
        }
    }

    /// Where a point of the picture goes, measured as `center` is.
    pub(crate) fn apply(&self, picture: [u32; 2], point: Point) -> Point {
        /// Keeps the products of two lengths within an `i64`.
        const LIMIT: i64 = PIXEL << 18;
        let [x, y] = [X, Y].map(|i| {
            let length = f64::from(picture[i].max(1));
            (point[i] as f64 / PIXEL as f64 - length / 2.0) * (f64::from(self.size[i]) / length)
        });
        let turned = turn([x, y], self.degrees);
        [X, Y].map(|i| units(turned[i] + f64::from(self.center[i])).clamp(-LIMIT, LIMIT))
    }
}

/// Exact for quarter turns, so that what is on the grid stays on it. libm gives the same bits on every platform.
fn turn([x, y]: [f64; 2], degrees: f32) -> [f64; 2] {
    let (sin, cos) = match degrees {
        0.0 => (0.0, 1.0),
        60.0 => (0.75_f64.sqrt(), 0.5),
        90.0 => (1.0, 0.0),
        120.0 => (0.75_f64.sqrt(), -0.5),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        _ => libm::sincos(f64::from(degrees).to_radians()),
    };
    [x * cos - y * sin, x * sin + y * cos]
}
