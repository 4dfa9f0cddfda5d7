//! A map in play: what was loaded, and the tiles that have changed since.

mod check;
mod edits;
mod pictures;
mod places;
mod settings;
mod shapes;

use std::sync::Arc;

use crate::data::{Cells, LayerKind, MapData, Tile, TileData, Tileset};
use crate::geometry::{Layout, Rect};
pub(crate) use pictures::picture;
use settings::Settings;
use shapes::Shapes;

pub use check::MapError;
pub use edits::{EditError, Edits};

/// Names a layer by its index in [`MapData::layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LayerId(pub usize);

/// A map to draw, walk on and change.
///
/// Clones share all that was loaded, and each has its own [`Edits`]. So `clone_from` takes or restores a snapshot
/// with no allocation, in a time that depends only on how many tiles have been changed.
#[derive(Debug)]
pub struct TileMap {
    pub(crate) shared: Arc<Shared>,
    edits: Edits,
    edit_limit: usize,
}

/// What was loaded, and what follows from it.
#[derive(Debug)]
pub(crate) struct Shared {
    data: MapData,
    pub(crate) layout: Layout,
    pub(crate) settings: Vec<Settings>,
    pub(crate) shapes: Shapes,
    /// All that any tile's picture covers, from its cell's origin.
    pub(crate) picture_reach: Rect,
    /// The layers in which a tile can block.
    pub(crate) blocking: Vec<LayerId>,
}

impl TileMap {
    /// Checks a map's data, and gets it ready for play. A tile that no tileset has is drawn as nothing.
    ///
    /// # Errors
    /// If an index names nothing, or a number is not finite or is out of range.
    pub fn new(mut data: MapData) -> Result<Self, MapError> {
        check::check(&data)?;
        data.tilesets.sort_by_key(|set| set.first_id);
        let layout = Layout::new(&data);
        let settings = Settings::of_all(&data.layers);
        let shapes = Shapes::new(&data, &layout);
        let blocks = |&index: &usize| {
            matches!(data.layers[index].kind, LayerKind::Tiles(_))
                && settings[index].blocks()
                && (settings[index].fills() || !shapes.is_empty())
        };
        let blocking = (0..settings.len()).filter(blocks).map(LayerId).collect();
        let mut map = Self {
            shared: Arc::new(Shared {
                picture_reach: pictures::reach(&data, &layout),
                data,
                layout,
                settings,
                shapes,
                blocking,
            }),
            edits: Edits::default(),
            edit_limit: 0,
        };
        map.set_edit_limit(1024);
        Ok(map)
    }

    /// The map as it was loaded, with its tilesets in order of id.
    pub fn data(&self) -> &MapData {
        &self.shared.data
    }

    /// The backmost layer with this name.
    pub fn layer(&self, name: &str) -> Option<LayerId> {
        let mut layers = self.data().layers.iter();
        layers.position(|layer| layer.name == name).map(LayerId)
    }

    /// The tile in a cell, by column and row. It is empty outside the map, and in a layer that holds no tiles.
    pub fn tile(&self, layer: LayerId, cell: [i32; 2]) -> Tile {
        let Some(cells) = self.cells(layer) else {
            return Tile::EMPTY;
        };
        let edited = self.edits.get(layer.0 as u32, cell);
        edited.unwrap_or_else(|| cells.get(cell))
    }

    /// The class, properties and shapes of a tile, if its tileset gives it any.
    pub fn tile_data(&self, tile: Tile) -> Option<&TileData> {
        let set = self.tileset(tile)?;
        set.tiles.get(&(tile.id() - set.first_id))
    }

    /// Changes a tile, and returns the one that was there. It does not allocate.
    ///
    /// # Errors
    /// If there is no such cell or tile, or the [limit](Self::set_edit_limit) is reached.
    pub fn set_tile(
        &mut self,
        layer: LayerId,
        cell: [i32; 2],
        tile: Tile,
    ) -> Result<Tile, EditError> {
        let before = self.tile(layer, cell);
        let key = layer.0 as u32;
        if self.check_edit(layer, cell, tile)? == tile {
            self.edits.remove(key, cell);
        } else if self.edits.len() < self.edit_limit || self.edits.get(key, cell).is_some() {
            self.edits.insert(key, cell, tile);
        } else {
            return Err(EditError::Full(self.edit_limit));
        }
        Ok(before)
    }

    /// Makes room for this many cells to differ from the map as it was loaded, at 16 bytes each. It starts at 1,024,
    /// and goes no higher than 16,777,216.
    pub fn set_edit_limit(&mut self, cells: usize) {
        self.edit_limit = cells.min(1 << 24);
        self.edits.reserve_total(self.edit_limit);
    }

    /// The tiles that have been changed: what a save or a state hash needs of the map.
    pub const fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Makes the map as it was loaded, but for these edits. `Edits::default()` undoes them all.
    ///
    /// # Errors
    /// If they do not fit this map, as with a damaged save. The map is then left as it was.
    pub fn set_edits(&mut self, edits: &Edits) -> Result<(), EditError> {
        if edits.len() > self.edit_limit {
            return Err(EditError::Full(self.edit_limit));
        }
        for (layer, cell, tile) in edits.iter() {
            self.check_edit(LayerId(layer as usize), cell, tile)?;
        }
        self.edits.copy_from(edits);
        Ok(())
    }

    /// Returns the tile that was loaded there.
    fn check_edit(&self, layer: LayerId, cell: [i32; 2], tile: Tile) -> Result<Tile, EditError> {
        let data = self.data();
        let cells = self.cells(layer).ok_or(EditError::NoTileLayer(layer.0))?;
        let inside = |i: usize| u32::try_from(cell[i]).is_ok_and(|n| n < data.size[i]);
        if !(data.infinite || inside(0) && inside(1)) {
            return Err(EditError::Outside(cell));
        }
        let known = |set: &Tileset| {
            let id = tile.id() - set.first_id;
            set.tiles.contains_key(&id) || picture(data, set, id).is_some()
        };
        let loaded = cells.get(cell);
        if !(tile.is_empty() || tile == loaded || self.tileset(tile).is_some_and(known)) {
            return Err(EditError::UnknownTile(tile));
        }
        Ok(loaded)
    }

    fn cells(&self, layer: LayerId) -> Option<&Cells> {
        match &self.data().layers.get(layer.0)?.kind {
            LayerKind::Tiles(cells) => Some(cells),
            _ => None,
        }
    }

    pub(crate) fn tileset(&self, tile: Tile) -> Option<&Tileset> {
        let sets = &self.data().tilesets;
        sets[..sets.partition_point(|set| set.first_id <= tile.id())].last()
    }
}

impl Default for TileMap {
    /// A map with no cells and no layers.
    fn default() -> Self {
        Self::new(MapData::new([0; 2], [1; 2])).expect("an empty map is valid")
    }
}

impl Clone for TileMap {
    fn clone(&self) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            edits: self.edits.clone(),
            edit_limit: self.edit_limit,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.shared.clone_from(&source.shared);
        self.edits.clone_from(&source.edits);
        self.edit_limit = source.edit_limit;
    }
}

impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        self.edits == other.edits
            && (Arc::ptr_eq(&self.shared, &other.shared) || self.data() == other.data())
    }
}
