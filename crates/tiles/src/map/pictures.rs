//! Which pixels show a tile.

use std::collections::BTreeSet;

use crate::data::{MapData, Picture, Sheet, Tile, Tileset};
use crate::geometry::{Layout, Placement, Rect, units};

/// The set that a tile's id falls in. The tilesets must be in order of id.
#[inline]
pub(super) fn tileset(map: &MapData, tile: Tile) -> Option<&Tileset> {
    let sets = &map.tilesets;
    sets[..sets.partition_point(|set| set.first_id <= tile.id())].last()
}

/// The picture of a tile, by its id within its set.
#[inline]
pub(crate) fn picture(map: &MapData, set: &Tileset, id: u32) -> Option<Picture> {
    let Some(sheet) = set.sheet else {
        return set.tiles.get(&id)?.picture;
    };
    let pitch = set.tile_size.map(|length| length + sheet.spacing);
    let [columns, rows] = sheet_size(map, set, sheet);
    let row = id.checked_div(columns).filter(|&row| row < rows)?;
    Some(Picture {
        image: sheet.image,
        min: [
            sheet.margin + id % columns * pitch[0],
            sheet.margin + row * pitch[1],
        ],
        size: set.tile_size,
    })
}

/// The columns and rows of a sheet. As in Tiled, the margin is not needed on the right or at the bottom.
#[inline]
pub(super) fn sheet_size(map: &MapData, set: &Tileset, sheet: Sheet) -> [u32; 2] {
    let image = map.images[sheet.image].size;
    let room = image.map(|length| (length + sheet.spacing).saturating_sub(sheet.margin));
    [0, 1].map(|i| room[i] / (set.tile_size[i] + sheet.spacing))
}

/// All that any tile's picture covers, from its cell's origin, however it is flipped.
pub(super) fn reach(map: &MapData, layout: &Layout) -> Rect {
    let mut reach = Rect::default();
    for set in &map.tilesets {
        let pictures = set
            .tiles
            .values()
            .filter_map(|tile| Some(tile.picture?.size));
        let sizes: BTreeSet<_> = pictures.chain(set.sheet.map(|_| set.tile_size)).collect();
        for size in sizes {
            let [width, height] = size.map(units);
            for turn in [0, Tile::FLIP_DIAGONAL, Tile::TURN_120] {
                let placement = Placement::new(layout, set, size, Tile(turn));
                for corner in [[0, 0], [width, 0], [0, height], [width, height]] {
                    reach = reach.union(Rect::point(placement.apply(size, corner)));
                }
            }
        }
    }
    reach
}
