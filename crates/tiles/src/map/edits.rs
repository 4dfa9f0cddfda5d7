//! The tiles that were changed during play.

use std::sync::Arc;
use std::{error, fmt};

use super::names::Names;
use super::sorted::Sorted;
use crate::data::{Area, Tile};

/// The cells of a [`TileMap`](crate::TileMap) that differ from the map as it was loaded: all of its state.
///
/// With the feature `serde`, it has two fields, and needs a format that describes itself, as saves and JSON do.
/// - `cells` is a list of `(layer, column, row, tile)` in order of layer, row and column. Equal maps give equal lists,
///   however they came to be so. That list alone, as older saves have it, is read too.
/// - `names` says which layers and tilesets those numbers stand for. It is left out of a game's hash, and out of `==`.
#[derive(Debug, Default)]
pub struct Edits {
    cells: Sorted,
    /// Holds every edit. It only saves work, and so need not shrink.
    area: Area,
    /// How many cells this and its clones keep room for.
    room: usize,
    names: Option<Arc<Names>>,
}

impl Edits {
    pub(super) fn named(names: Arc<Names>) -> Self {
        Self {
            names: Some(names),
            ..Self::default()
        }
    }

    /// How many cells differ.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether the map is as it was loaded.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it owns, spare room included. That is all that a clone of its map owns.
    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    pub(super) const fn area(&self) -> Area {
        self.area
    }

    pub(super) fn names(&self) -> &Names {
        self.names.as_deref().unwrap_or(Names::NONE)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, [i32; 2], Tile)> {
        let cells = self.cells.iter();
        cells.map(|((layer, y, x), tile)| (layer, [x, y], tile))
    }

    pub(super) fn reserve(&mut self, cells: usize) {
        self.room = cells;
        self.cells.reserve(cells);
    }

    #[inline]
    pub(super) fn get(&self, layer: u32, cell @ [x, y]: [i32; 2]) -> Option<Tile> {
        if !self.area.contains(cell) {
            return None;
        }
        self.cells.get((layer, y, x))
    }

    pub(super) fn insert(&mut self, layer: u32, cell @ [x, y]: [i32; 2], tile: Tile) {
        self.cells.insert((layer, y, x), tile);
        self.area = self.area.union(Area::cell(cell));
    }

    pub(super) fn remove(&mut self, layer: u32, [x, y]: [i32; 2]) {
        self.cells.remove((layer, y, x));
    }

    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.area = Area::default();
    }
}

impl Clone for Edits {
    /// Has the same [room](crate::TileMap::reserve_edits), and takes any later state that fits it without allocating.
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.reserve(source.room);
        self.cells.copy_from(&source.cells);
        self.area = source.area;
        self.names.clone_from(&source.names);
    }
}

impl PartialEq for Edits {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Edits {}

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
