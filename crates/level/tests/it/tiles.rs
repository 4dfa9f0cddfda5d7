use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use kumiki_level::{Level, Loaded, Map};
use kumiki_services::Color;
use kumiki_tiles::data::{
    Frame, LayerKind, Orientation, Outline, Picture, RenderOrder, Sheet, Stagger,
};
use kumiki_tiles::{Property, Tile, TileMap};

use crate::game::*;

/// What every layer and chunk of the fixtures holds.
const TILES: [u32; 6] = [1, 0, 2, 0x8000_0003, 0xe000_0004, 9];

fn fixture(index: usize) -> TileMap {
    let loaded = Map::load_with_tiles(&embed(&tile_fixtures()), TILE_MAPS[index]);
    loaded.into_result().unwrap().1
}

fn load(content: &str) -> Loaded<(Map, TileMap)> {
    let text = tmx(&format!("<tileset firstgid='2'/>{content}"));
    Map::load_with_tiles(&embed(&[("m.tmx", text)]), "m.tmx")
}

fn one_layer(side: usize, attributes: &str, data: &str) -> String {
    format!(
        "<layer name='a' width='{side}' height='{side}'>\n<data {attributes}>{data}</data></layer>"
    )
}

fn zlib(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height)
        .write_header()
        .unwrap();
    writer
        .write_image_data(&vec![0; (width * height) as usize])
        .unwrap();
    drop(writer);
    bytes
}

#[test]
fn every_encoding_gives_the_same_tiles_with_their_flips() {
    let cave = fixture(0);
    for name in ["csv", "xml", "base64", "zlib", "gzip", "zstd"] {
        let layer = cave.layer(name).unwrap();
        let tiles = [0, 1, 2, 3, 4, 5].map(|n| cave.tile(layer, [n % 3, n / 3]).0);
        assert_eq!(tiles, TILES, "{name}");
    }
}

#[test]
fn an_infinite_map_has_its_chunks_where_they_say() {
    let map = fixture(1);
    let ground = map.layer("ground").unwrap();
    for ([x, y], width) in [([-32, -16], 3), ([16_000, 0], 2)] {
        let tiles = [0, 1, 2, 3, 4, 5].map(|n| map.tile(ground, [x + n % width, y + n / width]).0);
        assert_eq!(tiles, TILES);
    }
    assert_eq!(map.tile(map.layer("empty").unwrap(), [0, 0]), Tile::EMPTY);
    let (stagger, side) = (Stagger::EvenColumns, 8);
    assert_eq!(
        map.data().orientation,
        Orientation::Hexagonal { stagger, side }
    );
    assert!(map.data().infinite);
}

#[test]
fn layers_keep_their_order_groups_and_settings() {
    let cave = fixture(0);
    let map = cave.data();
    assert_eq!(
        (map.render_order, map.parallax_origin),
        (RenderOrder::LeftUp, [4.0, 0.0])
    );
    assert_eq!(map.background, Some(Color::hex(0x10_2030)));
    let [.., far, sky, things] = &map.layers[..] else {
        panic!()
    };
    assert_eq!((&far.kind, far.id, far.group), (&LayerKind::Group, 7, None));
    assert_eq!(
        (far.offset, far.opacity, far.parallax),
        ([3.0, -2.0], 0.5, [0.25, 1.0])
    );
    assert_eq!(far.tint, Color::rgba(255, 0, 0, 128));
    assert_eq!(far.properties["depth"], Property::Int(2));
    let (image, repeat) = (Some(2), [true, false]);
    assert_eq!(
        (&sky.kind, sky.visible),
        (&LayerKind::Image { image, repeat }, false)
    );
    assert_eq!(map.images[2].path, Path::new("levels/sky.png"));
    assert!(matches!(things.kind, LayerKind::Objects { .. }));
    assert_eq!(things.group, Some(6));
}

#[test]
fn a_sheet_has_its_tiles_properties_shapes_and_animations() {
    let cave = fixture(0);
    let (sheet, image) = (&cave.data().tilesets[0], &cave.data().images[0]);
    assert_eq!(
        (sheet.sheet, sheet.offset),
        (Some(Sheet::new(0, 1, 2)), [0.0, 4.0])
    );
    assert_eq!(
        sheet.properties["steps"].as_str(),
        Some("../tilesets/sounds/gravel.wav")
    );
    assert_eq!(image.path, Path::new("levels/../tilesets/ground.png"));
    assert_eq!(
        (image.size, image.transparent),
        ([72, 36], Some(Color::hex(0xff_00ff)))
    );

    let ledge = cave.tile_data(Tile(2)).unwrap();
    assert_eq!(
        (&*ledge.class, &ledge.properties["one_way"]),
        ("ledge", &Property::Bool(true))
    );
    let frames = [(1, 100), (2, 250)].map(|(tile, milliseconds)| Frame { tile, milliseconds });
    assert_eq!(ledge.animation, frames);
    let [top, slope] = &ledge.shapes[..] else {
        panic!()
    };
    assert_eq!(
        (&*top.name, top.position, &top.outline),
        ("top", [0.0, 2.0], &Outline::Rect([16.0, 4.0]))
    );
    assert_eq!(
        slope.outline,
        Outline::Polygon(vec![[0.0, 0.0], [16.0, -16.0], [16.0, 0.0]])
    );
}

#[test]
fn a_collections_tiles_show_all_or_part_of_an_image() {
    let cave = fixture(0);
    let picture = |min, size| {
        Some(Picture {
            image: 1,
            min,
            size,
        })
    };
    assert_eq!(
        cave.tile_data(Tile(9)).unwrap().picture,
        picture([0, 0], [16, 24])
    );
    assert_eq!(
        cave.tile_data(Tile(12)).unwrap().picture,
        picture([2, 4], [8, 10])
    );
}

#[test]
fn an_images_real_size_beats_the_stated_one() {
    let inside = format!(
        "<image format='png'><data encoding='base64'>{}</data></image>",
        BASE64_STANDARD.encode(png(3, 2))
    );
    let layers = [
        "<image source='a.png' width='1' height='1'/>",
        "<image source='b.png'/>",
        &inside,
    ];
    let text = tmx(&layers
        .map(|image| format!("<imagelayer>{image}</imagelayer>"))
        .concat());
    let files = [
        ("m.tmx", text.into_bytes()),
        ("a.png", png(64, 32)),
        ("b.png", png(5, 7)),
    ];
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &files);
    for (source, root) in [
        (embed(&files), Path::new("")),
        (kumiki_level::Source::disk(), folder.path()),
    ] {
        let loaded = Map::load_with_tiles(&source, root.join("m.tmx"));
        assert_eq!(
            loaded.files(),
            ["m.tmx", "a.png", "b.png"].map(|name| root.join(name))
        );
        let (_, tiles) = loaded.into_result().unwrap();
        let images = &tiles.data().images;
        assert_eq!(
            Vec::from_iter(images.iter().map(|image| image.size)),
            [[64, 32], [5, 7], [3, 2]]
        );
        assert_eq!(images[2].embedded, Some(png(3, 2)));
    }
}

#[test]
fn a_collision_shape_can_come_from_a_template_even_one_that_uses_its_tileset() {
    let source = embed(&[
        ("m.tmx", &*tmx("<tileset firstgid='1' source='s.tsx'/>")),
        (
            "s.tsx",
            "<tileset><tile id='0'><objectgroup><object template='t.tx'/></objectgroup></tile></tileset>",
        ),
        (
            "t.tx",
            "<template><tileset source='s.tsx'/><object width='4' height='5'><ellipse/></object></template>",
        ),
    ]);
    let (_, tiles) = Map::load_with_tiles(&source, "m.tmx")
        .into_result()
        .unwrap();
    assert_eq!(
        tiles.tile_data(Tile(1)).unwrap().shapes[0].outline,
        Outline::Ellipse([4.0, 5.0])
    );
}

#[test]
fn the_objects_and_the_fingerprint_are_the_same_with_tiles_as_without() {
    let (source, prefabs) = (embed(&tile_fixtures()), fixture_prefabs());
    let with = Level::load_with_tiles(&source, TILE_MAPS[0], &prefabs);
    let without = Level::load(&source, TILE_MAPS[0], &prefabs);
    assert_eq!(with.fingerprint(), without.fingerprint());
    let (level, tiles) = with.into_result().unwrap();
    assert_eq!(format!("{level:?}"), format!("{:?}", without.partial()));
    assert_eq!((level.spawns[0].center, tiles), ([11.0, 6.0], fixture(0)));
}

#[test]
fn damaged_tiles_are_reported_with_their_line_but_only_if_they_are_asked_for() {
    for (attributes, data, expected) in [
        (
            "encoding='csv'",
            "2,2,2",
            "has 3 tiles, but its width and height call for 4",
        ),
        ("encoding='csv'", "2,2,2,2,2", "has more than the 4 tiles"),
        (
            "encoding='csv'",
            "2,x,2,2",
            "has \"x\" in place of a tile's number",
        ),
        (
            "encoding='csv'",
            "2,1,2,2",
            "has tile 1, which no tileset has",
        ),
        (
            "encoding='cvs'",
            "2",
            "has an unknown encoding `cvs`; did you mean `csv`?",
        ),
        ("", "2,2,2,2", "has text for its tiles, but no `encoding`"),
        ("", &"<tile/>".repeat(5), "has more than the 4 tiles"),
        ("encoding='base64'", "!", "is not valid base64"),
        (
            "encoding='base64' compression='lzma'",
            "AAAA",
            "has an unknown compression `lzma`",
        ),
        ("encoding='base64' compression='gzip'", "AAAA", "is damaged"),
        ("encoding='base64' compression='zstd'", "AAAA", "is damaged"),
    ] {
        let layer = one_layer(2, attributes, data);
        assert_problems(
            &load(&layer),
            &[&format!("m.tmx:2: the layer \"a\" {expected}")],
        );
        assert_problems(&map(&tmx(&layer)), &[]);
    }
    let layers = "<layer opacity='half'/>\n<imagelayer tintcolor='red'/>";
    assert_problems(
        &load(layers),
        &[
            "m.tmx:1: `opacity` of <layer>",
            "m.tmx:2: `tintcolor` of <imagelayer>",
        ],
    );
    assert_problems(&map(&tmx(layers)), &[]);
}

#[test]
fn a_layer_that_inflates_past_its_stated_size_is_refused_at_once() {
    // Each block of this Zstandard frame is 128 KiB of one byte, which makes a gibibyte.
    let zstd = |window: u8| {
        let frame = [
            &[0x28, 0xb5, 0x2f, 0xfd, 0, window][..],
            &[2, 0, 16, 0].repeat(8192),
        ];
        BASE64_STANDARD.encode(frame.concat())
    };
    for (compression, data, expected) in [
        (
            "zlib",
            zlib(&vec![0; 16 << 20]),
            "has more than the 4 tiles",
        ),
        ("zstd", zstd(7 << 3), "has more than the 4 tiles"),
        ("zstd", zstd(20 << 3), "is damaged"),
    ] {
        let layer = one_layer(
            2,
            &format!("encoding='base64' compression='{compression}'"),
            &data,
        );
        let (loaded, peak) = kumiki_heap::peak_bytes(|| load(&layer));
        assert_problems(&loaded, &[&format!("m.tmx:2: the layer \"a\" {expected}")]);
        assert!(peak < 2 << 20, "{compression}: {peak} bytes");
    }
}

#[test]
fn stated_sizes_take_no_memory_and_count_against_the_limit() {
    let chunk = "<chunk width='4000000000' height='4000000000'>2</chunk>";
    for (layer, expected) in [
        (one_layer(8000, "encoding='csv'", "2"), "has 1 tiles"),
        (one_layer(9000, "encoding='csv'", "2"), "256 MiB"),
        (one_layer(1, "encoding='csv'", chunk), "256 MiB"),
    ] {
        let (loaded, peak) = kumiki_heap::peak_bytes(|| load(&layer));
        assert!(
            loaded.problems().to_string().contains(expected),
            "{}",
            loaded.problems()
        );
        assert!(peak < 100_000);
    }
}

#[test]
fn ten_times_the_tiles_take_about_ten_times_the_memory() {
    let peak = |side: usize| {
        let data = zlib(&[2, 0, 0, 0].repeat(side * side));
        let layer = one_layer(side, "encoding='base64' compression='zlib'", &data);
        kumiki_heap::peak_bytes(|| load(&layer).into_result().unwrap()).1 as f64
    };
    let ratio = peak(1000) / peak(316);
    assert!((7.0..12.0).contains(&ratio), "{ratio}");
}
