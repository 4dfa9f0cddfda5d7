//! The tiles that were changed during play.

use std::{error, fmt};

use crate::data::{Area, Tile};

/// Layer, row and column: the order in which edits are kept.
type Key = (u32, i32, i32);

/// The cells of a [`TileMap`](crate::TileMap) that differ from the map as it was loaded: all of its state.
///
/// With the feature `serde`, it is a list of `(layer, column, row, tile)` in order of layer, row and column. Equal
/// maps give equal lists, however they came to be so.
#[derive(Debug, Default)]
pub struct Edits {
    list: Vec<(Key, Tile)>,
    /// Holds every edit. It never shrinks, and only saves work.
    area: Area,
}

impl Edits {
    /// How many cells differ.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether the map is as it was loaded.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(super) const fn area(&self) -> Area {
        self.area
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, [i32; 2], Tile)> {
        let list = self.list.iter();
        list.map(|&((layer, y, x), tile)| (layer, [x, y], tile))
    }

    pub(super) fn reserve_total(&mut self, total: usize) {
        self.list.reserve_exact(total.saturating_sub(self.len()));
    }

    #[inline]
    pub(super) fn get(&self, layer: u32, cell: [i32; 2]) -> Option<Tile> {
        if !self.area.contains(cell) {
            return None;
        }
        self.find(layer, cell).ok().map(|at| self.list[at].1)
    }

    pub(super) fn insert(&mut self, layer: u32, cell @ [x, y]: [i32; 2], tile: Tile) {
        match self.find(layer, cell) {
            Ok(at) => self.list[at].1 = tile,
            Err(at) => self.list.insert(at, ((layer, y, x), tile)),
        }
        self.area = self.area.union(Area::cell(cell));
    }

    pub(super) fn remove(&mut self, layer: u32, cell: [i32; 2]) {
        if let Ok(at) = self.find(layer, cell) {
            self.list.remove(at);
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.list.clone_from(&source.list);
        self.area = source.area;
    }

    fn find(&self, layer: u32, [x, y]: [i32; 2]) -> Result<usize, usize> {
        self.list
            .binary_search_by_key(&(layer, y, x), |edit| edit.0)
    }
}

impl Clone for Edits {
    /// Keeps the capacity, so that the copy can take any later state of the same map without allocating.
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.reserve_total(source.list.capacity());
        self.copy_from(source);
    }
}

impl PartialEq for Edits {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl Eq for Edits {}

#[cfg(feature = "serde")]
impl serde::Serialize for Edits {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let list = self.list.iter();
        serializer.collect_seq(list.map(|&((layer, y, x), tile)| (layer, x, y, tile)))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Edits {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut edits = Self::default();
        for (layer, x, y, tile) in Vec::<(u32, i32, i32, Tile)>::deserialize(deserializer)? {
            if edits
                .list
                .last()
                .is_some_and(|last| last.0 >= (layer, y, x))
            {
                return Err(serde::de::Error::custom(format_args!(
                    "the edit of cell [{x}, {y}] in layer {layer} is repeated or out of order"
                )));
            }
            edits.insert(layer, [x, y], tile);
        }
        Ok(edits)
    }
}

/// Why a tile could not be changed. The map is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The map has no tile layer with this index.
    NoTileLayer(usize),
    /// This cell is outside the map.
    Outside([i32; 2]),
    /// No tileset of the map has this tile.
    UnknownTile(Tile),
    /// As many cells have been changed as this limit allows.
    Full(usize),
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
        }
    }
}

impl error::Error for EditError {}
