//! The tile objects of a layer that are scenery.

use kumiki_tiles::Tile;
use kumiki_tiles::data::{DrawOrder, LayerKind, TileObject};

use super::builder::Builder;
use crate::setting::publish;
use crate::tmx::{self, Layer};

/// An object with a class becomes an actor, which is the game's to draw.
pub(super) fn objects(
    builder: &mut Builder<'_, '_, '_>,
    map: &tmx::Map,
    layer: &Layer,
) -> LayerKind {
    let objects = map.objects[layer.objects.clone()]
        .iter()
        .map(|instance| &instance.object);
    let tiles = objects
        .filter(|object| object.class.is_empty())
        .filter_map(|object| {
            let mut tile =
                TileObject::new(Tile(map.global_id(object.tile.as_ref()?)?), object.position);
            tile.id = object.id;
            tile.size = object.size();
            tile.rotation = object.rotation.unwrap_or(0.0);
            tile.opacity = object.opacity.unwrap_or(1.0);
            tile.visible = object.visible.unwrap_or(true);
            tile.properties = publish(&object.properties, builder.files.load);
            Some(tile)
        });
    LayerKind::Objects {
        tiles: tiles.collect(),
        order: match layer.element.trimmed("draworder") {
            Some("index") => DrawOrder::Index,
            _ => DrawOrder::TopDown,
        },
    }
}
