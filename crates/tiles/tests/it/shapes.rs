//! Which tiles block, and where.

use kumiki_tiles::data::{LayerData, LayerKind, MapData, Orientation, Outline, TileShape};
use kumiki_tiles::{Tile, TileMap};

use crate::fields::{data, flag};

/// Tile 16 has a picture and nothing else.
fn plain() -> MapData {
    data(1, vec![Tile(16)])
}

/// Where a ray down the line `x` stops, and whether that is one-way.
fn top(data: &MapData, x: f32) -> Option<(f32, bool)> {
    let hit = TileMap::new(data.clone())
        .unwrap()
        .ray([x, -100.0], [0.0, 200.0], &[])?;
    Some((hit.point[1], hit.touch.one_way))
}

#[test]
fn a_tile_with_no_shape_blocks_if_it_its_layer_or_its_group_says_so() {
    assert_eq!(top(&plain(), 8.0), None);
    for (name, one_way) in [("solid", false), ("one_way", true)] {
        let [mut by_tile, mut by_layer, mut by_group] = [plain(), plain(), plain()];
        by_tile.tilesets[0].tiles.entry(15).or_default().properties = flag(name, true);
        by_layer.layers[0].properties = flag(name, true);
        by_layer.layers[0].visible = false;
        by_group
            .layers
            .insert(0, LayerData::new("group", LayerKind::Group));
        by_group.layers[0].properties = flag(name, true);
        by_group.layers[1].group = Some(0);
        for data in [by_tile, by_layer, by_group] {
            assert_eq!(top(&data, 8.0), Some((0.0, one_way)));
        }
    }
}

#[test]
fn a_shape_does_not_block_on_scenery_or_where_solid_is_false() {
    let mut maps = [(); 4].map(|()| data(1, vec![Tile(1)]));
    maps[0].layers[0].parallax = [0.5, 1.0];
    maps[1].layers[0].properties = flag("solid", false);
    maps[2].tilesets[0].tiles.entry(0).or_default().properties = flag("solid", false);
    maps[3].tilesets[0].tiles.entry(0).or_default().shapes[0].properties = flag("solid", false);
    assert_eq!(maps.map(|data| top(&data, 8.0)), [None; 4]);
}

#[test]
fn shapes_follow_the_offsets_of_their_layer_and_tileset() {
    let mut data = data(1, vec![Tile(1)]);
    data.layers[0].offset = [100.0, 5.0];
    data.tilesets[0].offset = [40.0, -30.0];
    assert_eq!(
        [top(&data, 139.0), top(&data, 141.0)],
        [None, Some((-25.0, false))]
    );
}

#[test]
fn every_kind_of_outline_blocks_where_it_is_drawn() {
    let bow_tie = vec![[0.0, 0.0], [16.0, 16.0], [16.0, 0.0], [0.0, 16.0]];
    for (outline, rotation, x, expected) in [
        (Outline::Rect([8.0, 4.0]), 0.0, 7.0, Some(2.0)),
        (Outline::Rect([8.0, 4.0]), -90.0, 3.0, Some(-6.0)),
        (Outline::Ellipse([16.0, 8.0]), 0.0, 7.99, Some(2.0)),
        (Outline::Ellipse([16.0, 8.0]), 0.0, 0.01, Some(6.0)),
        (Outline::Capsule([16.0, 8.0]), 0.0, 5.0, Some(2.0)),
        (
            Outline::Polyline(vec![[0.0, 0.0], [8.0, 8.0], [16.0, 8.0]]),
            0.0,
            4.0,
            Some(6.0),
        ),
        (Outline::Polygon(bow_tie), 0.0, 4.0, Some(6.0)),
        (Outline::Polygon(Vec::new()), 0.0, 4.0, None),
        (Outline::Point, 0.0, 0.0, None),
    ] {
        let (mut data, mut shape) = (plain(), TileShape::new([0.0, 2.0], outline.clone()));
        shape.rotation = rotation;
        data.tilesets[0]
            .tiles
            .entry(15)
            .or_default()
            .shapes
            .push(shape);
        assert_eq!(
            top(&data, x).map(|hit| hit.0.round()),
            expected,
            "{outline:?}"
        );
    }
}

#[test]
fn a_solid_isometric_cell_is_a_diamond() {
    let mut data = plain();
    data.orientation = Orientation::Isometric;
    data.layers[0].properties = flag("solid", true);
    assert_eq!(top(&data, 2.0), Some((6.0, false)));
}

#[test]
fn data_that_cannot_be_used_is_refused_by_name() {
    let mut maps = [(); 5].map(|()| plain());
    maps[0].tile_size = [0, 16];
    maps[1].images.clear();
    maps[2].layers[0].group = Some(0);
    maps[3].layers[0].opacity = f32::NAN;
    maps[4].tilesets[0].tiles.entry(2).or_default().shapes[0].position[0] = 1e9;
    for (data, words) in maps.into_iter().zip([
        "0 by 16",
        "image 0",
        "must be a group",
        "`ground`",
        "tile 2",
    ]) {
        let message = TileMap::new(data).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
