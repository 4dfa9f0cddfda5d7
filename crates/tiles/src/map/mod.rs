//! A map in play: what was loaded, and the tiles that have changed since.

mod check;
mod edit_error;
mod edits;
mod layer_id;
mod names;
mod objects;
mod pictures;
mod places;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod shapes;
mod sorted;

use std::sync::Arc;

use crate::data::{Cells, LayerKind, MapData, Tile, TileData, Tileset};
use crate::geometry::{Layout, Rect};
use names::{Names, Renumbering};
use objects::Objects;
pub(crate) use pictures::picture;
use settings::Settings;
use shapes::Shapes;
pub(crate) use shapes::middle_y;

pub use check::MapError;
pub use edit_error::EditError;
pub use edits::Edits;
pub use layer_id::LayerId;

/// A map to draw, walk on and change.
///
/// Clones share all that was loaded, and each has its own [`Edits`]. So `clone_from` takes or restores a snapshot
/// in a time that depends only on how many tiles have been changed, and with no allocation while they fit their
/// [room](Self::reserve_edits).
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
    names: Arc<Names>,
    pub(crate) layout: Layout,
    pub(crate) settings: Vec<Settings>,
    pub(crate) shapes: Shapes,
    pub(crate) objects: Objects,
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
        data.tilesets.sort_by_cached_key(|set| set.first_id);
        let layout = Layout::new(&data);
        let settings = Settings::of_all(&data.layers);
        let shapes = Shapes::new(&data, &layout);
        let blocks = |&index: &usize| {
            matches!(data.layers[index].kind, LayerKind::Tiles(_))
                && settings[index].blocks()
                && (settings[index].fills() || !shapes.is_empty())
        };
        let blocking = (0..settings.len()).filter(blocks).map(LayerId).collect();
        let names = Arc::new(Names::of(&data));
        let mut map = Self {
            edits: Edits::named(Arc::clone(&names)),
            shared: Arc::new(Shared {
                picture_reach: pictures::reach(&data, &layout),
                objects: Objects::new(&data, &layout, &settings),
                data,
                names,
                layout,
                settings,
                shapes,
                blocking,
            }),
            edit_limit: usize::MAX,
        };
        map.reserve_edits(1024);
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

    /// Changes a tile, and returns the one that was there.
    ///
    /// # Errors
    /// If there is no such cell or tile, or the game has set a [limit](Self::set_edit_limit) and it is reached.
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

    /// Makes room, in this map and in its clones, for so many cells to differ from the map as it was loaded. Up to that,
    /// changes and snapshots do not allocate; past it, they grow as they need.
    ///
    /// It starts at 1,024. Each cell of room takes 33 bytes, and no more than 16,777,216 are reserved.
    pub fn reserve_edits(&mut self, cells: usize) {
        self.edits.reserve(cells.min(1 << 24));
    }

    /// Refuses a change that would make more than so many cells differ. There is no limit until this is called.
    pub const fn set_edit_limit(&mut self, cells: usize) {
        self.edit_limit = cells;
    }

    /// The tiles that have been changed: what a save or a state hash needs of the map.
    pub const fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Makes the map as it was loaded, but for these edits. `Edits::default()` undoes them all.
    ///
    /// They may come from another version of the map. A layer is found by its id in Tiled, or else by its name, and a
    /// tileset by its name, or else by its sheet's file name. So either may be added, moved or renamed.
    ///
    /// # Errors
    /// If they do not fit this map: a cell, layer or tile that they use is gone. The map is then left as it was.
    pub fn set_edits(&mut self, edits: &Edits) -> Result<(), EditError> {
        if edits.len() > self.edit_limit {
            return Err(EditError::Full(self.edit_limit));
        }
        let names = Arc::clone(&self.shared.names);
        let renumbering = Renumbering::between(edits.names(), &names);
        let changes = || {
            edits.iter().map(|(mut layer, cell, mut tile)| {
                if let Some(new) = &renumbering {
                    (layer, tile) = (new.layer(layer)?, new.tile(tile)?);
                }
                Ok((LayerId(layer as usize), cell, tile))
            })
        };
        for change in changes() {
            let (layer, cell, tile) = change?;
            self.check_edit(layer, cell, tile)?;
        }
        self.edits.clear();
        for change in changes() {
            let (layer, cell, tile) = change?;
            self.set_tile(layer, cell, tile)?;
        }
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
        pictures::tileset(self.data(), tile)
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
