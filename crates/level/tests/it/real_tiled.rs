//! Checks against the real editor. Run them with `--ignored` where Tiled is installed.

use std::fmt::Write as _;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use kumiki_level::{Map, Source};

use crate::game::*;

fn run(program: &str, arguments: &[&str], folder: &Path) {
    let output = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("XDG_CONFIG_HOME", folder)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    assert!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// The fixtures, with the image that their tileset uses.
fn project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &fixtures());
    let file = File::create(folder.path().join("tilesets/block.png")).unwrap();
    let mut encoder = png::Encoder::new(file, 16, 24);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[255; 16 * 24 * 4])
        .unwrap();
    folder
}

/// The side of the square that each object is drawn in by itself.
const CELL: usize = 200;
const COLUMNS: usize = 8;

/// For each cell of a picture, the middle of the box round what is drawn there.
fn drawn_middles(picture: &Path) -> Vec<[f32; 2]> {
    let decoder = png::Decoder::new(BufReader::new(File::open(picture).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgba);
    let width = info.width as usize;
    let mut boxes = vec![[(usize::MAX, 0); 2]; info.height as usize / CELL * COLUMNS];
    for (index, _) in pixels
        .chunks(4)
        .enumerate()
        .filter(|(_, pixel)| pixel[3] > 0)
    {
        let (x, y) = (index % width, index / width);
        for ((least, most), at) in boxes[y / CELL * COLUMNS + x / CELL].iter_mut().zip([x, y]) {
            (*least, *most) = (at.min(*least), (at + 1).max(*most));
        }
    }
    boxes
        .iter()
        .map(|sides| sides.map(|(least, most)| (least as f32 + most as f32) / 2.0))
        .collect()
}

/// A map with one object in each cell: a row for each kind, a column for each rotation.
fn gallery() -> String {
    let alignments =
        "unspecified topleft top topright left center right bottomleft bottom bottomright";
    let mut tilesets = String::new();
    let mut kinds = vec![
        "width='40' height='20'>".to_owned(),
        "width='20' height='50'><ellipse/>".to_owned(),
        // Tiled marks the first point with a dot, so that point is kept away from the edges.
        "><polyline points='30,-5 10,5 40,5 40,-30'/>".to_owned(),
        "><polygon points='-10,5 40,5 40,30 -10,30'/>".to_owned(),
        "template='templates/wingman.tx'>".to_owned(),
        "template='templates/boulder.tx'>".to_owned(),
        "gid='1'>".to_owned(),
    ];
    let plain = alignments.split(' ').map(|alignment| (alignment, ""));
    let offset =
        ["unspecified", "center"].map(|alignment| (alignment, "<tileoffset x='5' y='-7'/>"));
    for (index, (alignment, offset)) in plain.chain(offset).enumerate() {
        let gid = index as u32 + 1;
        _ = write!(
            tilesets,
            "<tileset firstgid='{gid}' name='t{gid}' tilewidth='16' tileheight='24' tilecount='1' \
             columns='1' objectalignment='{alignment}'>{offset}\
             <image source='tilesets/block.png' width='16' height='24'/></tileset>"
        );
        kinds.push(format!("gid='{gid}' width='32' height='36'>"));
        if !offset.is_empty() {
            kinds.push(format!(
                "gid='{}' width='32' height='36'>",
                gid | 0xc000_0000
            ));
        }
    }
    let rotations: [f32; COLUMNS] = [0.0, 30.0, 90.0, 137.5, 180.0, 270.0, -45.0, 400.0];
    let mut objects = String::new();
    for (row, kind) in kinds.iter().enumerate() {
        for (column, rotation) in rotations.iter().enumerate() {
            let (id, x, y) = (
                row * COLUMNS + column + 1,
                column * CELL + 70,
                row * CELL + 80,
            );
            _ = writeln!(
                objects,
                "<object id='{id}' x='{x}' y='{y}' rotation='{rotation}' {kind}</object>"
            );
        }
    }
    // The offsets are positive, so the picture grows to the right and down and keeps its origin.
    format!(
        "<map version='1.8' orientation='orthogonal' width='{COLUMNS}' height='{}' tilewidth='{CELL}' \
         tileheight='{CELL}'>{tilesets}<group offsetx='40' offsety='5'><group offsetx='-17'>\
         <objectgroup offsetx='7' offsety='15'>{objects}</objectgroup></group></group></map>",
        kinds.len()
    )
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn positions_are_where_tiled_draws_them() {
    let folder = project();
    write(folder.path(), &[("gallery.tmx", gallery())]);
    // The rasterizer of Tiled 1.8 does not load templates, so the editor applies them first.
    let detach = [
        "--detach-templates",
        "--export-map",
        "tmx",
        "gallery.tmx",
        "plain.tmx",
    ];
    run("tiled", &detach, folder.path());
    run(
        "tmxrasterizer",
        &["plain.tmx", "gallery.png"],
        folder.path(),
    );
    let drawn = drawn_middles(&folder.path().join("gallery.png"));
    let map = Map::load(&Source::disk(), folder.path().join("gallery.tmx"))
        .into_result()
        .unwrap();
    assert_eq!(map.objects.len(), drawn.len());
    let mut wrong = Vec::new();
    for (object, drawn) in map.objects.iter().zip(drawn) {
        let points = object
            .path
            .as_ref()
            .map_or(std::slice::from_ref(&object.center), |path| path.points());
        let read = [0, 1].map(|axis| {
            let values = points.iter().map(|point| point[axis]);
            (values.clone().fold(f32::MAX, f32::min) + values.fold(f32::MIN, f32::max)) / 2.0
        });
        // Outlines have a shadow a pixel or two below them.
        if (0..2).any(|axis| (read[axis] - drawn[axis]).abs() > 1.5) {
            wrong.push(format!(
                "object {}: read {read:?}, drawn {drawn:?}",
                object.id
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs Tiled"]
fn maps_read_the_same_after_tiled_saves_them() {
    let folder = project();
    write(folder.path(), &[("gallery.tmx", gallery())]);
    let read = |name: &str| {
        let map = Map::load(&Source::disk(), folder.path().join(name))
            .into_result()
            .unwrap();
        let properties: Vec<_> = map
            .objects
            .iter()
            .map(|object| object.properties.clone())
            .collect();
        (
            map.size,
            map.properties,
            serde_json::to_value(map.objects).unwrap(),
            properties,
        )
    };
    for (name, copy) in [(STAGE, "levels/copy.tmx"), ("gallery.tmx", "copy.tmx")] {
        for options in [
            &[][..],
            &["--detach-templates", "--embed-tilesets", "--minimize"],
        ] {
            run(
                "tiled",
                &[options, &["--export-map", "tmx", name, copy]].concat(),
                folder.path(),
            );
            assert_eq!(read(copy), read(name), "{name} {options:?}");
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn a_map_that_tiled_saves_as_json_gets_advice() {
    let folder = project();
    run(
        "tiled",
        &["--export-map", "json", STAGE, "stage.tmj"],
        folder.path(),
    );
    let map = Map::load(&Source::disk(), folder.path().join("stage.tmj"));
    assert!(map.problems().to_string().contains("Save As"));
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn the_sizes_that_other_tests_expect_are_tileds() {
    let folder = tempfile::tempdir().unwrap();
    for (attributes, size) in GRIDS {
        write(folder.path(), &[("m.tmx", format!("<map {attributes}/>"))]);
        run("tmxrasterizer", &["m.tmx", "m.png"], folder.path());
        let file = BufReader::new(File::open(folder.path().join("m.png")).unwrap());
        let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
        assert_eq!([width as f32, height as f32], size, "{attributes}");
    }
}
