//! What reaches the canvas. kumiki-macroquad's tests compare the pixels with Tiled's.

use std::path::Path;

use kumiki_services::{
    Camera, Canvas, Color, ImageId, NullCanvas, RecordingCanvas, Region, Space, Sprite,
};
use kumiki_tiles::data::{Frame, Image, LayerData, LayerKind, MapData, Picture, Tileset};
use kumiki_tiles::{Art, LayerId, Tile, TileMap};

use crate::cells::orientations;
use crate::fields::{GROUND, data};

const ART: Art = Art::new(ImageId(10));

fn canvas(camera: Camera) -> RecordingCanvas {
    let mut canvas = RecordingCanvas::new([64.0, 48.0]);
    canvas.set_space(Space::World(camera));
    canvas
}

fn sprites(data: &MapData, camera: Camera, seconds: f32) -> Vec<Sprite> {
    let mut canvas = canvas(camera);
    ART.draw(
        &mut canvas,
        &TileMap::new(data.clone()).unwrap(),
        ..,
        seconds,
    );
    canvas.sprites().copied().collect()
}

fn filled(side: u32) -> MapData {
    data(side, vec![Tile(1); (side * side) as usize])
}

#[test]
fn a_large_map_takes_no_more_sprites_than_a_small_one_and_no_allocation() {
    for orientation in orientations() {
        let [small, large] = [100, 2000].map(|side| {
            let mut data = filled(side);
            data.orientation = orientation;
            let map = TileMap::new(data).unwrap();
            kumiki_heap::assert_none(|| ART.draw(&mut NullCanvas::new([64.0; 2]), &map, .., 0.0));
            let mut canvas = canvas(Camera::new(map.cell_center(GROUND, [side as i32 / 2; 2])));
            ART.draw(&mut canvas, &map, .., 0.0);
            canvas.sprites().count()
        });
        assert!(
            small == large && (15..60).contains(&small),
            "{orientation:?} {small} {large}"
        );
    }
}

#[test]
fn all_that_is_in_view_is_drawn_in_order_however_far_it_reaches_from_its_cell() {
    for orientation in orientations() {
        let tiles = (0..900).map(|i| Tile([1, 100, 0, 100 | Tile::FLIP_DIAGONAL, 2, 3, 0][i % 7]));
        let mut data = data(30, tiles.collect());
        let mut trees = Tileset::new(100, [0; 2]);
        trees.offset = [-9.0, 20.0];
        trees.tiles.entry(0).or_default().picture = Some(Picture {
            image: 0,
            min: [0; 2],
            size: [24, 64],
        });
        data.tilesets.push(trees);
        data.orientation = orientation;
        data.layers[0].offset = [30.0, -11.0];
        let all = sprites(&data, Camera::new([0.0; 2]).zoom(0.01), 0.0);
        assert_eq!(all.len(), 643);
        for position in [[0.0, 0.0], [131.5, 97.25], [250.0, 220.0]] {
            let in_view = |sprite: &Sprite| {
                (0..2).all(|i| {
                    (sprite.center[i] - position[i]).abs()
                        < sprite.size[i].abs() / 2.0 + [32.0, 24.0][i]
                }) && sprite.rotation == 0.0
            };
            let drawn = sprites(&data, Camera::new(position), 0.0);
            assert!(
                drawn
                    .into_iter()
                    .filter(in_view)
                    .eq(all.iter().copied().filter(in_view)),
                "{orientation:?}"
            );
        }
    }
}

#[test]
fn parallax_moves_a_layer_as_one_and_by_whole_pixels_when_the_camera_snaps() {
    let mut data = filled(2);
    data.layers[0].parallax = [0.5, 0.0];
    data.parallax_origin = [4.0, 0.0];
    let first = |camera| sprites(&data, camera, 0.0)[0].center;
    assert_eq!(first(Camera::new([4.0, 0.0])), [8.0, 8.0]);
    assert_eq!(first(Camera::new([15.0, 900.25])), [13.5, 908.25]);
    assert_eq!(first(Camera::new([15.0, 900.25]).snapped()), [14.0, 908.0]);
}

#[test]
fn an_animation_loops() {
    let mut data = filled(1);
    let frames = [(1, 100), (5, 300)].map(|(tile, milliseconds)| Frame { tile, milliseconds });
    data.tilesets[0].tiles.entry(0).or_default().animation = frames.into();
    let shown = [0.0, 0.1, 0.399, 0.4, -0.05]
        .map(|seconds| sprites(&data, Camera::new([0.0; 2]), seconds)[0].region);
    let [a, b] = [Region::new(16, 0, 16, 16), Region::new(16, 16, 16, 16)];
    assert_eq!(shown, [a, b, b, a, b]);
}

#[test]
fn a_range_leaves_room_for_sprites_and_a_hidden_layer_is_drawn_only_by_name() {
    let mut data = filled(1);
    let sky = LayerKind::Image {
        image: Some(0),
        repeat: [true, false],
    };
    data.layers.extend([
        LayerData::new(
            "actors",
            LayerKind::Objects {
                tiles: Vec::new(),
                order: Default::default(),
            },
        ),
        LayerData::new("sky", sky),
        data.layers[0].clone(),
    ]);
    data.layers[3].visible = false;
    data.layers[3].opacity = 0.5;
    let map = TileMap::new(data).unwrap();
    let (actors, mut canvas) = (map.layer("actors").unwrap(), canvas(Camera::new([0.0; 2])));
    ART.draw(&mut canvas, &map, ..actors, 0.0);
    assert_eq!(canvas.sprites().count(), 1);
    ART.draw(&mut canvas, &map, actors.., 0.0);
    ART.draw_layer(
        &mut canvas,
        &map,
        LayerId(3),
        0.0,
        Color::WHITE.with_alpha(100),
    );
    let drawn: Vec<_> = canvas
        .sprites()
        .map(|sprite| (sprite.center[0], sprite.tint.a))
        .collect();
    assert_eq!(drawn, [(8.0, 255), (-32.0, 255), (32.0, 255), (8.0, 50)]);
}

#[test]
fn loading_names_a_bad_image_keeps_the_good_ones_and_frees_the_last_maps() {
    let mut data = filled(1);
    data.images.extend([
        Image::new("notes.txt", [1; 2]),
        Image::new("sky.png", [1; 2]),
    ]);
    let read = |path: &Path| match path.extension().unwrap().to_str() {
        Some("png") => Ok::<_, String>(&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x40"[..]),
        _ => Ok(&b"hello"[..]),
    };
    let (mut art, mut canvas) = (ART, RecordingCanvas::default());
    let error = art
        .load(&mut canvas, &TileMap::new(data).unwrap(), read)
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot load the map's image notes.txt: it is not a PNG file"
    );
    assert_eq!(canvas.image_size(ImageId(12)), Some([64; 2]));
    art.load(&mut canvas, &TileMap::new(filled(1)).unwrap(), read)
        .unwrap();
    assert_eq!(
        [10, 12].map(|id| canvas.image_size(ImageId(id))),
        [Some([64; 2]), None]
    );
}

#[test]
fn no_camera_makes_drawing_panic() {
    let mut data = filled(3);
    data.layers[0].parallax = [f32::MAX, -3.0];
    for n in [f32::NAN, f32::INFINITY, f32::MIN, 0.0, -1.0, 1e-30] {
        for camera in [Camera::new([n; 2]), Camera::new([0.0; 2]).zoom(n).snapped()] {
            assert!(sprites(&data, camera, n).len() <= 9);
        }
    }
}
