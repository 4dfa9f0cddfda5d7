//! From pixels to cells and back.

use std::iter;

use kumiki_services::Bounds;

use super::{LayerId, TileMap};
use crate::data::{Area, LayerKind, Tile};
use crate::geometry::{PIXEL, Point, Rect, add, pixels, sub, units};

impl TileMap {
    /// The box round the map's cells, in pixels, without layers' offsets: what a camera should keep within.
    ///
    /// For an infinite map, it is the box round the tiles that were loaded, in whole chunks of 16 by 16 as Tiled has it.
    pub fn bounds(&self) -> Bounds {
        let data = self.data();
        let area = if data.infinite {
            let areas = data.layers.iter().filter_map(|layer| match &layer.kind {
                LayerKind::Tiles(cells) => Some(cells.area()),
                _ => None,
            });
            let Area { min, max } = areas.fold(Area::default(), Area::union);
            Area {
                min: min.map(|n| n & !15),
                max: max.map(|n| n | 15),
            }
        } else {
            let last = |count| i32::try_from(count).unwrap_or(i32::MAX) - 1;
            Area {
                min: [0; 2],
                max: data.size.map(last),
            }
        };
        let rect = self.shared.layout.bounds(area);
        Bounds {
            min: rect.min.map(pixels),
            max: rect.max.map(pixels),
        }
    }

    /// The column and row of a layer's cell that holds a point. The layer's offset counts, and its parallax does not.
    pub fn cell_at(&self, layer: LayerId, point: impl Into<[f32; 2]>) -> [i32; 2] {
        let floor = |n: f32| units((f64::from(n) * PIXEL as f64).floor() / PIXEL as f64);
        self.shared
            .layout
            .cell_at(sub(point.into().map(floor), self.offset(layer)))
    }

    /// The middle of a layer's cell, in pixels.
    pub fn cell_center(&self, layer: LayerId, cell: [i32; 2]) -> [f32; 2] {
        let layout = &self.shared.layout;
        let middle = add(layout.origin(cell), layout.cell.map(|n| n / 2));
        add(middle, self.offset(layer)).map(pixels)
    }

    /// Each tile of a layer whose cell a box overlaps, with its column and row, solid or not: the coins, water or
    /// ladders that a player is in. Touching is not overlapping.
    pub fn tiles_in(
        &self,
        layer: LayerId,
        center: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
    ) -> impl Iterator<Item = ([i32; 2], Tile)> {
        let rect = Rect::centered(center.into(), size.into());
        let cell = self.shared.shapes.cell();
        self.tiles_near(layer, rect, cell.bounds)
            .filter(move |&(_, origin, _)| cell.overlaps(rect.moved(sub([0; 2], origin))))
            .map(|(cell, _, tile)| (cell, tile))
    }

    /// In drawing order, the cell, origin and tile of all that would overlap `rect` if they covered `reach`.
    #[inline]
    pub(crate) fn tiles_near(
        &self,
        layer: LayerId,
        rect: Rect,
        reach: Rect,
    ) -> impl Iterator<Item = ([i32; 2], Point, Tile)> {
        let (cells, offset) = (self.cells(layer), self.offset(layer));
        let area = cells.map_or_else(Area::default, |cells| cells.area().union(self.edits.area()));
        let mut near = self
            .shared
            .layout
            .cells(rect.moved(sub([0; 2], offset)), reach, area);
        // As a `filter_map`, this makes a move a few percent slower.
        iter::from_fn(move || {
            loop {
                let (cell, origin) = near.next()?;
                let edited = self.edits.get(layer.0 as u32, cell);
                let tile = edited.or_else(|| Some(cells?.get(cell)))?;
                if !tile.is_empty() {
                    return Some((cell, add(origin, offset), tile));
                }
            }
        })
    }

    #[inline]
    fn offset(&self, layer: LayerId) -> Point {
        let settings = self.shared.settings.get(layer.0);
        settings.map_or([0; 2], |settings| settings.offset)
    }
}
