//! How a tile's picture lies in its cell. Drawing and collision shapes both follow it.

use super::{Layout, PIXEL, Point, X, Y, units};
use crate::data::{Tile, Tileset};

/// Scale, then turn, then move. In pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The picture's middle, from the cell's origin.
    pub(crate) center: [f32; 2],
    /// Its size before it is turned; negative where it is mirrored.
    pub(crate) size: [f32; 2],
    /// Clockwise.
    pub(crate) degrees: u8,
}

impl Placement {
    pub(crate) fn new(layout: &Layout, set: &Tileset, picture: [u32; 2], tile: Tile) -> Self {
        let cell = layout.cell.map(|n| (n / PIXEL) as f32);
        let picture = picture.map(|n| n.max(1) as f32);
        let (mut frame, mut scale) = (picture, [1.0; 2]);
        if set.fit_cell {
            frame = cell;
            scale = [X, Y].map(|i| cell[i] / picture[i]);
            if set.keep_aspect {
                scale = [scale[X].min(scale[Y]); 2];
            }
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
        let middle = [frame[X] / 2.0, cell[Y] - frame[Y] / 2.0];
        Self {
            center: [X, Y].map(|i| middle[i] + set.offset[i] * scale[i]),
            size: [X, Y].map(|i| picture[i] * if flips[i] { -scale[i] } else { scale[i] }),
            degrees,
        }
    }

    /// Where a point of the picture goes, from the cell's origin.
    pub(crate) fn apply(&self, picture: [u32; 2], point: Point) -> Point {
        /// Keeps the products of two lengths within an `i64`.
        const LIMIT: i64 = PIXEL << 18;
        let [x, y] = [X, Y].map(|i| {
            let length = f64::from(picture[i].max(1));
            (point[i] as f64 / PIXEL as f64 - length / 2.0) * (f64::from(self.size[i]) / length)
        });
        let (sin, cos) = match self.degrees {
            60 => (0.75_f64.sqrt(), 0.5),
            90 => (1.0, 0.0),
            120 => (0.75_f64.sqrt(), -0.5),
            180 => (0.0, -1.0),
            _ => (0.0, 1.0),
        };
        let turned = [x * cos - y * sin, x * sin + y * cos];
        [X, Y].map(|i| units(turned[i] + f64::from(self.center[i])).clamp(-LIMIT, LIMIT))
    }
}
