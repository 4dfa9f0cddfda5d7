//! Changes that are refused.

use std::{error, fmt};

use crate::data::Tile;

/// Why a tile could not be changed. The map is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The map has no tile layer with this index.
    NoTileLayer(usize),
    /// This cell is outside the map.
    Outside([i32; 2]),
    /// No tileset of the map has this tile.
    UnknownTile(Tile),
    /// As many cells have been changed as the game's own [limit](crate::TileMap::set_edit_limit) allows.
    Full(usize),
    /// Edits were made in the layer of this name, which has since been deleted.
    LayerGone(String),
    /// Edits use a tile that has since been deleted, alone or with its tileset.
    TileGone {
        /// The name that its tileset had.
        tileset: String,
        /// Its id within that set.
        id: u32,
    },
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTileLayer(index) => write!(f, "layer {index} of the map is not a tile layer"),
            Self::Outside(cell) => write!(f, "the cell {cell:?} is outside the map"),
            Self::UnknownTile(tile) => write!(f, "no tileset has the tile {}", tile.id()),
            Self::Full(limit) => write!(
                f,
                "only {limit} tiles can be changed; raise that with `TileMap::set_edit_limit`"
            ),
            Self::LayerGone(name) => write!(
                f,
                "tiles were changed in the layer `{name}`, which the map no longer has"
            ),
            Self::TileGone { tileset, id } => write!(
                f,
                "a cell was changed to tile {id} of the tileset `{tileset}`, which the map no longer has"
            ),
        }
    }
}

impl error::Error for EditError {}
