//! What a map's layers and tilesets are called, by which edits find them again after the map is changed in Tiled.

use super::edit_error::EditError;
use super::pictures::sheet_size;
use crate::data::{LayerKind, MapData, Tile, Tileset};

/// The hash of a game's state leaves out whatever serde calls `kumiki::Unhashed`.
#[derive(Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "kumiki::Unhashed")
)]
pub(super) struct Names(Lists);

#[derive(Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Lists {
    layers: Vec<LayerName>,
    tilesets: Vec<TilesetName>,
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct LayerName {
    index: u32,
    id: u32,
    name: String,
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct TilesetName {
    first_id: u32,
    name: String,
    /// The file name of its sheet, if it has one.
    image: Option<String>,
    /// Tiled numbers a sheet's tiles anew when it gets wider. A collection has 0.
    columns: u32,
}

impl Names {
    /// For edits that have none: those of format 1, and the default.
    pub(super) const NONE: &Self = &Self(Lists {
        layers: Vec::new(),
        tilesets: Vec::new(),
    });

    pub(super) fn of(map: &MapData) -> Self {
        let layers = (0..)
            .zip(&map.layers)
            .filter(|(_, layer)| matches!(layer.kind, LayerKind::Tiles(_)))
            .map(|(index, layer)| LayerName {
                index,
                id: layer.id,
                name: layer.name.clone(),
            });
        let tileset = |set: &Tileset| TilesetName {
            first_id: set.first_id,
            name: set.name.clone(),
            image: (set
                .sheet
                .and_then(|sheet| map.images[sheet.image].path.file_name()))
            .map(|name| name.to_string_lossy().into_owned()),
            columns: set.sheet.map_or(0, |sheet| sheet_size(map, set, sheet)[0]),
        };
        Self(Lists {
            layers: layers.collect(),
            tilesets: map.tilesets.iter().map(tileset).collect(),
        })
    }
}

/// Where the layers and tilesets of one version of a map are in another.
pub(super) struct Renumbering<'a> {
    layers: Vec<(&'a LayerName, Option<&'a LayerName>)>,
    tilesets: Vec<(&'a TilesetName, Option<&'a TilesetName>)>,
    new: &'a Lists,
}

impl<'a> Renumbering<'a> {
    /// `None` if the numbers stand as they are.
    pub(super) fn between(old: &'a Names, new: &'a Names) -> Option<Self> {
        (old != new && old != Names::NONE).then(|| Self {
            new: &new.0,
            layers: pair_up(
                &old.0.layers,
                &new.0.layers,
                &[
                    |a, b| a.id == b.id && a.name == b.name,
                    |a, b| a.id == b.id && a.id != 0,
                    |a, b| a.name == b.name,
                ],
            ),
            tilesets: pair_up(
                &old.0.tilesets,
                &new.0.tilesets,
                &[
                    |a, b| a.name == b.name && a.image == b.image,
                    |a, b| a.name == b.name,
                    |a, b| a.image == b.image && a.image.is_some(),
                ],
            ),
        })
    }

    pub(super) fn layer(&self, index: u32) -> Result<u32, EditError> {
        match self.layers.iter().find(|(old, _)| old.index == index) {
            Some((_, Some(new))) => Ok(new.index),
            Some((old, None)) => Err(EditError::LayerGone(old.name.clone())),
            None => Err(EditError::NoTileLayer(index as usize)),
        }
    }

    pub(super) fn tile(&self, tile: Tile) -> Result<Tile, EditError> {
        if tile.is_empty() {
            return Ok(tile);
        }
        let mut sets = self.tilesets.iter();
        let (old, new) = sets
            .rfind(|(old, _)| old.first_id <= tile.id())
            .ok_or(EditError::UnknownTile(tile))?;
        let gone = || EditError::TileGone {
            tileset: old.name.clone(),
            id: tile.id() - old.first_id,
        };
        let (new, mut id) = (new.ok_or_else(gone)?, u64::from(tile.id() - old.first_id));
        if old.columns > 0 && new.columns > 0 {
            let (row, column) = (id / u64::from(old.columns), id % u64::from(old.columns));
            if column >= u64::from(new.columns) {
                return Err(gone());
            }
            id = row * u64::from(new.columns) + column;
        }
        // A tile past the end of a set that has shrunk must not become one of the next set's.
        let later = self
            .new
            .tilesets
            .iter()
            .find(|set| set.first_id > new.first_id);
        let end = later
            .map_or(u32::MAX, |set| set.first_id)
            .min(Tile::TURN_120);
        let global = u32::try_from(id + u64::from(new.first_id)).ok();
        let global = global.filter(|&global| global < end).ok_or_else(gone)?;
        Ok(Tile(tile.0 - tile.id() + global))
    }
}

/// Gives each old item the first new one that is still free and passes a test. The surest test comes first.
fn pair_up<'a, T>(
    old: &'a [T],
    new: &'a [T],
    tests: &[fn(&T, &T) -> bool],
) -> Vec<(&'a T, Option<&'a T>)> {
    let mut pairs: Vec<_> = old.iter().map(|item| (item, None)).collect();
    let mut free: Vec<_> = new.iter().collect();
    for same in tests {
        for (old, found) in pairs.iter_mut().filter(|pair| pair.1.is_none()) {
            let place = free.iter().position(|new| same(old, new));
            *found = place.map(|place| free.remove(place));
        }
    }
    pairs
}
