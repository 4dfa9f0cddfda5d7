//! Tile objects, and drawing by depth.

use kumiki_services::{Blend, Camera, Canvas, Color, ImageId, NullCanvas, RecordingCanvas, Space};
use kumiki_tiles::data::{DrawOrder, LayerData, LayerKind, MapData, Orientation, TileObject};
use kumiki_tiles::{Art, LayerId, Property, Surface, Tile, TileMap};

use crate::fields::{data, feet, flag, standing, tile};

const ART: Art = Art::new(ImageId(0));
/// It has a picture and nothing else.
const PLAIN: Tile = Tile(16);

fn scenery(tiles: Vec<TileObject>, order: DrawOrder) -> MapData {
    let mut data = data(1, vec![Tile::EMPTY]);
    let kind = LayerKind::Objects { tiles, order };
    data.layers.push(LayerData::new("trees", kind));
    data
}

fn one(tile: Tile, change: impl FnOnce(&mut TileObject)) -> MapData {
    let mut object = TileObject::new(tile, [100.0, 50.0]);
    change(&mut object);
    scenery(vec![object], DrawOrder::TopDown)
}

/// Where a ray down the line `x` stops.
fn top(data: &MapData, x: f32) -> Option<f32> {
    let map = TileMap::new(data.clone()).unwrap();
    Some(map.ray([x, -100.0], [0.0, 400.0], &[])?.point[1])
}

fn canvas() -> RecordingCanvas {
    let mut canvas = RecordingCanvas::new([400.0; 2]);
    canvas.set_space(Space::World(Camera::new([0.0; 2])));
    canvas
}

fn drawn(data: MapData) -> RecordingCanvas {
    let mut canvas = canvas();
    ART.draw(&mut canvas, &TileMap::new(data).unwrap(), .., 0.0);
    canvas
}

#[test]
fn a_box_lands_on_a_tile_object_and_learns_its_tile() {
    let map = TileMap::new(one(tile('#'), |object| object.visible = false)).unwrap();
    let mut mover = standing(105.0, 0.0);
    let floor = map.slide(&mut mover, [0.0, 900.0], &[]).floor.unwrap();
    assert_eq!(feet(&mover), [105.0, 34.0]);
    let (layer, cell, tile) = (LayerId(1), [6, 3], tile('#'));
    assert_eq!(floor.surface, Surface::Tile { layer, cell, tile });
}

#[test]
fn shapes_are_flipped_scaled_turned_and_aligned_with_their_object() {
    let slope = tile('/');
    assert_eq!(top(&one(slope, |_| {}), 104.0), Some(46.0));
    assert_eq!(
        top(&one(Tile(slope.0 | Tile::FLIP_X), |_| {}), 104.0),
        Some(38.0)
    );
    assert_eq!(
        top(&one(slope, |it| it.size = [64.0, 32.0]), 132.0),
        Some(34.0)
    );
    assert_eq!(top(&one(slope, |it| it.rotation = -90.0), 96.0), Some(34.0));
    let mut centered = one(slope, |_| {});
    centered.tilesets[0].object_anchor = Some([0.5; 2]);
    centered.layers[1].offset = [0.0, 7.0];
    assert_eq!(top(&centered, 100.0), Some(57.0));
    let mut isometric = one(tile('#'), |_| {});
    (isometric.orientation, isometric.tile_size) = (Orientation::Isometric, [32, 16]);
    assert_eq!([57.0, 59.0].map(|x| top(&isometric, x)), [None, Some(59.0)]);
}

#[test]
fn an_object_overrules_its_tile_and_follows_its_layer() {
    let solid = |tile, on| one(tile, |object| object.properties = flag("solid", on));
    assert_eq!(top(&solid(tile('#'), false), 104.0), None);
    assert_eq!(top(&solid(PLAIN, true), 104.0), Some(34.0));
    let mut plain = one(PLAIN, |_| {});
    assert_eq!(top(&plain, 104.0), None);
    plain.layers[1].properties = flag("solid", true);
    assert_eq!(top(&plain, 104.0), Some(34.0));
    let mut distant = one(tile('#'), |_| {});
    distant.layers[1].parallax = [0.5; 2];
    assert_eq!(top(&distant, 104.0), None);
}

#[test]
fn an_object_that_cannot_be_used_is_refused_by_its_id() {
    for size in [f32::NAN, 1e9] {
        let data = one(PLAIN, |it| (it.id, it.size) = (7, [size, 1.0]));
        let message = TileMap::new(data).unwrap_err().to_string();
        assert!(
            message.contains("`trees`") && message.contains("object 7"),
            "{message}"
        );
    }
}

#[test]
fn objects_in_view_are_drawn_in_their_layers_order_without_allocating() {
    let place = |i: u16| [f32::from(i % 50) * 100.0, f32::from(i * 7 % 190)];
    let objects = Vec::from_iter((0..4000).map(|i| TileObject::new(PLAIN, place(i))));
    let mut expected = Vec::from_iter((0..4000).map(place).filter(|[x, _]| *x <= 200.0));
    for order in [DrawOrder::Index, DrawOrder::TopDown] {
        let data = scenery(objects.clone(), order);
        let map = TileMap::new(data.clone()).unwrap();
        kumiki_heap::assert_none(|| ART.draw(&mut NullCanvas::default(), &map, .., 0.0));
        let canvas = drawn(data);
        let corners = canvas
            .sprites()
            .map(|it| [it.center[0] - 8.0, it.center[1] + 8.0]);
        assert_eq!(Vec::from_iter(corners), expected);
        expected.sort_by(|a, b| a[1].total_cmp(&b[1]));
    }
}

#[test]
fn an_object_has_its_own_opacity_and_the_blend_of_its_layer_or_group() {
    let mut data = one(PLAIN, |object| object.opacity = 0.5);
    data.layers[0] = LayerData::new("shadows", LayerKind::Group);
    data.layers[0].blend = Blend::Multiply;
    (data.layers[1].group, data.layers[1].opacity) = (Some(0), 0.8);
    let sprite = *drawn(data).sprites().next().unwrap();
    assert_eq!((sprite.tint.a, sprite.blend), (102, Blend::Multiply));
    assert_eq!(
        drawn(one(PLAIN, |it| it.visible = false)).sprites().count(),
        0
    );
}

#[test]
fn tiles_objects_and_a_games_own_drawing_sort_together_by_depth() {
    // A treetop over its trunk, and two objects.
    let objects = [(PLAIN, 20.0), (tile('#'), 48.0)].map(|(it, y)| TileObject::new(it, [0.0, y]));
    let mut map = scenery(objects.into(), DrawOrder::Index);
    map.layers[0] = data(1, vec![Tile(15), tile('_')]).layers.remove(0);
    let treetop = map.tilesets[0].tiles.entry(14).or_default();
    treetop.properties = [("depth_offset".into(), Property::Int(16))].into();
    let mut canvas = canvas();
    canvas.set_depth(Some(25.0));
    ART.draw_by_depth(&mut canvas, &TileMap::new(map).unwrap(), .., 0.0);
    canvas.rect([8.0, 19.0], [8.0, 12.0], Color::WHITE);
    let depths = Vec::from_iter(canvas.placed().filter_map(|placed| placed.depth));
    assert_eq!(depths, [20.0, 25.0, 30.5, 32.0, 40.0]);
}
