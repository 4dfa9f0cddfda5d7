//! From pixels to cells and back.

use kumiki_services::Bounds;

use super::{Edits, LayerId, TileMap};
use crate::data::{Area, Cells, LayerKind, Tile};
use crate::geometry::{Layout, PIXEL, Point, Rect, add, pixels, sub, units};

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
        let near = self.near(layer, rect, cell.bounds);
        near.into_iter()
            .flat_map(|(tiles, [columns, rows])| {
                rows.flat_map(move |y| columns.clone().filter_map(move |x| tiles.at([x, y])))
            })
            .filter(move |&(_, origin, _)| cell.overlaps(rect.moved(sub([0; 2], origin))))
            .map(|(cell, _, tile)| (cell, tile))
    }

    /// All that could block in each cell whose tile is not that of another state of this map.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = Rect> {
        let edited = self.edits.iter().chain(other.edits.iter());
        edited.filter_map(|(layer, cell, _)| {
            let layer = LayerId(layer as usize);
            let origin = add(self.shared.layout.origin(cell), self.offset(layer));
            let differs = self.tile(layer, cell) != other.tile(layer, cell);
            differs.then(|| self.shared.shapes.reach.moved(origin))
        })
    }

    /// Visits, in drawing order, the cell, origin and tile of all that would overlap `rect` if they covered `reach`.
    #[inline]
    pub(crate) fn tiles_near(
        &self,
        layer: LayerId,
        rect: Rect,
        reach: Rect,
        mut visit: impl FnMut(Placed),
    ) {
        // As one iterator, these loops make a move markedly slower.
        if let Some((tiles, [columns, rows])) = self.near(layer, rect, reach) {
            for y in rows {
                for x in columns.clone() {
                    if let Some(tile) = tiles.at([x, y]) {
                        visit(tile);
                    }
                }
            }
        }
    }

    /// A layer's tiles, and the columns and rows of the lattice at which to look for those near `rect`.
    #[inline(always)]
    fn near(
        &self,
        layer: LayerId,
        rect: Rect,
        reach: Rect,
    ) -> Option<(Tiles<'_>, [impl Iterator<Item = i64> + Clone + use<>; 2])> {
        let (cells, offset) = (self.cells(layer)?, self.offset(layer));
        let area = cells.area().union(self.edits.area());
        let local = rect.moved(sub([0; 2], offset));
        let tiles = Tiles {
            layout: &self.shared.layout,
            edits: Some(&self.edits).filter(|edits| !edits.is_empty()),
            layer,
            cells,
            offset,
        };
        Some((tiles, self.shared.layout.lines(local, reach, area)))
    }

    #[inline]
    fn offset(&self, layer: LayerId) -> Point {
        let settings = self.shared.settings.get(layer.0);
        settings.map_or([0; 2], |settings| settings.offset)
    }
}

/// A cell, its origin and its tile.
type Placed = ([i32; 2], Point, Tile);

/// The tiles of one layer, as they are now.
#[derive(Clone, Copy)]
struct Tiles<'a> {
    layout: &'a Layout,
    /// `None` while the map is as it was loaded.
    edits: Option<&'a Edits>,
    layer: LayerId,
    cells: &'a Cells,
    offset: Point,
}

impl Tiles<'_> {
    /// The tile at a point of the lattice, if there is one.
    #[inline(always)]
    fn at(&self, node: Point) -> Option<Placed> {
        let layout = self.layout;
        let cell = layout.cell_on(node)?;
        let edited = self
            .edits
            .and_then(|edits| edits.get(self.layer.0 as u32, cell));
        let tile = edited.unwrap_or_else(|| self.cells.get(cell));
        (!tile.is_empty()).then(|| (cell, add(layout.position(node), self.offset), tile))
    }
}
