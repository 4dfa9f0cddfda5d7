//! Edits that were made before the map was changed in Tiled.

use kumiki_tiles::data::{Cells, Image, LayerData, LayerKind, MapData, Sheet, Tileset};
use kumiki_tiles::{EditError, Edits, Tile, TileMap};

/// One cell. Each tileset has a name, an image and two rows of so many columns. Each layer holds tile 1.
fn version(tilesets: &[(&str, &str, u32)], layers: &[(u32, &str)]) -> TileMap {
    let (mut data, mut first_id) = (MapData::new([1; 2], [8; 2]), 1);
    for &(name, image, columns) in tilesets {
        let mut set = Tileset::new(first_id, [8; 2]);
        set.name = name.into();
        set.sheet = Some(Sheet::new(data.images.len(), 0, 0));
        data.tilesets.push(set);
        data.images.push(Image::new(image, [8 * columns, 16]));
        first_id += 2 * columns;
    }
    for &(id, name) in layers {
        let mut layer = LayerData::new(name, LayerKind::Tiles(Cells::from_rows(1, [Tile(1)])));
        layer.id = id;
        data.layers.push(layer);
    }
    TileMap::new(data).unwrap()
}

const ROCK: (&str, &str, u32) = ("rock", "rock.png", 4);
const GOLD: (&str, &str, u32) = ("gold", "gold.png", 4);
const LAYERS: [(u32, &str); 2] = [(1, "ground"), (2, "items")];

/// In `items`, the third tile of gold's second row, flipped. With the feature `serde` it goes through a save.
fn edits() -> Edits {
    let mut map = version(&[ROCK, GOLD], &LAYERS);
    let items = map.layer("items").unwrap();
    map.set_tile(items, [0, 0], Tile(15 | Tile::FLIP_X))
        .unwrap();
    #[cfg(feature = "serde")]
    return serde_json::from_value(serde_json::to_value(map.edits()).unwrap()).unwrap();
    #[cfg(not(feature = "serde"))]
    map.edits().clone()
}

/// The one edit that the map has after taking those: its layer's name, and its tile's id.
fn taken(mut map: TileMap) -> Result<(String, u32), EditError> {
    map.set_edits(&edits())?;
    assert_eq!(map.edits().len(), 1);
    let tile = |name: &str| map.tile(map.layer(name).unwrap(), [0, 0]);
    let mut names = map.data().layers.iter().map(|layer| &layer.name);
    let name = names.find(|name| tile(name).has(Tile::FLIP_X)).unwrap();
    Ok((name.clone(), tile(name).id()))
}

#[test]
fn an_edit_keeps_to_its_layer_when_layers_are_added_moved_or_renamed() {
    for (layers, name) in [
        (&[(3, "mist"), (1, "ground"), (2, "items")][..], "items"),
        (&[(2, "items"), (1, "ground")], "items"),
        (&[(3, "items"), (2, "loot")], "loot"),
        (&[(0, "mist"), (0, "ground"), (0, "items")], "items"),
    ] {
        assert_eq!(taken(version(&[ROCK, GOLD], layers)), Ok((name.into(), 15)));
    }
}

#[test]
fn an_edit_keeps_its_tile_when_tilesets_are_added_moved_renamed_or_widened() {
    for (tilesets, id) in [
        (&[ROCK, ("moss", "moss.png", 4), GOLD][..], 23),
        (&[GOLD, ROCK], 7),
        (&[("riches", "art/gold.png", 4)], 7),
        (&[("gold", "old.png", 1), ("gold", "gold.png", 4)], 9),
        (&[ROCK, ("gold", "wide.png", 6)], 17),
    ] {
        assert_eq!(taken(version(tilesets, &LAYERS)), Ok(("items".into(), id)));
    }
}

#[test]
fn edits_of_what_was_deleted_are_refused_by_name() {
    let refusal = |map| taken(map).unwrap_err().to_string();
    assert!(
        refusal(version(&[ROCK, GOLD], &[(1, "ground"), (3, "mist")])).contains("layer `items`")
    );
    for tilesets in [
        &[ROCK, ("moss", "moss.png", 4)],
        &[("gold", "gold.png", 2), ROCK],
    ] {
        assert!(refusal(version(tilesets, &LAYERS)).contains("tile 6 of the tileset `gold`"));
    }
}
