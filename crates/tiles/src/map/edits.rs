//! The tiles that were changed during play.

use std::sync::Arc;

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
