//! The `map` example's pictures beside tmxrasterizer's, and the seams between tiles.
//!
//! These need an X11 display and Tiled. `cargo test` builds the example; with `--test map`, build it first.

mod seams;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

const ORTHOGONAL: &str = r#"orientation="orthogonal" renderorder="right-down""#;

/// A picture's size, and its pixels as they look on black.
fn read(path: &Path) -> ([u32; 2], Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let on_black = |pixel: &[u8]| {
        let alpha = u16::from(pixel.get(3).copied().unwrap_or(255));
        [0, 1, 2].map(|i| ((u16::from(pixel[i]) * alpha + 127) / 255) as u8)
    };
    (
        [frame.width, frame.height],
        bytes
            .chunks(frame.color_type.samples())
            .map(on_black)
            .collect(),
    )
}

fn run(command: &mut Command) {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// Draws layers.tmx both ways, with another orientation and any other change.
#[track_caller]
fn compare(orientation: &str, change: impl Fn(String) -> String) {
    let text = include_str!("layers.tmx").replace(ORTHOGONAL, orientation);
    compare_map(orientation, &change(text));
}

/// Draws a map both ways. `label` names it if they differ.
#[track_caller]
fn compare_map(label: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/map")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    fs::write(file("map.tmx"), text).unwrap();

    let example = std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .join("examples/map");
    run(Command::new(example)
        .arg(file("map.tmx"))
        .arg("--screenshot")
        .arg(file("ours.png")));
    run(Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args([file("map.tmx"), file("tiled.png")]));

    let [(size, ours), (expected, theirs)] =
        ["ours.png", "tiled.png"].map(|name| read(&file(name)));
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|i| a[i].abs_diff(b[i]) > 2);
    let wrong = ours.iter().zip(&theirs).filter(differs).count();
    assert!(
        size == expected && wrong == 0,
        "{label}: {wrong} pixels differ, in {size:?} beside {expected:?}; see {}",
        folder.keep().display()
    );
}

/// Rewrites every `<data>` as one chunk that lies across the origin.
fn infinite(text: String) -> String {
    text.replace(r#"infinite="0""#, r#"infinite="1""#)
        .replace(
            r#""csv">"#,
            r#""csv"><chunk x="-3" y="-5" width="7" height="6">"#,
        )
        .replace("</data>", "</chunk></data>")
}

/// Clears the diagonal flips. On a hexagonal map they turn a tile by 60°, and Qt and OpenGL round its edges differently.
fn upright(text: String) -> String {
    let clear = |word: &str| {
        let digits = word.trim_end_matches([',', '\n']);
        match digits.parse::<u32>() {
            Ok(tile) => format!("{}{}", tile & !(1 << 29), &word[digits.len()..]),
            Err(_) => word.to_owned(),
        }
    };
    text.split_inclusive([',', '\n']).map(clear).collect()
}

fn staggers(orientation: &str) -> [String; 4] {
    [("y", "odd"), ("y", "even"), ("x", "odd"), ("x", "even")].map(|(axis, index)| {
        format!(r#"{orientation} staggeraxis="{axis}" staggerindex="{index}""#)
    })
}

#[test]
#[ignore = "needs a display and Tiled"]
fn an_orthogonal_map_looks_as_in_tiled_in_every_render_order() {
    for order in ["right-down", "right-up", "left-down", "left-up"] {
        compare(&ORTHOGONAL.replace("right-down", order), |text| text);
    }
    compare(ORTHOGONAL, infinite);
}

#[test]
#[ignore = "needs a display and Tiled"]
fn an_isometric_map_looks_as_in_tiled() {
    compare(r#"orientation="isometric""#, |text| text);
    // tmxrasterizer 1.8 frames an infinite isometric map off centre, and can crop it, unless the map's
    // height is that of its chunks and they start at row 0.
    compare(r#"orientation="isometric""#, |text| {
        (infinite(text).replace(r#"y="-5""#, r#"y="5""#)).replacen(
            r#"height="6""#,
            r#"height="16""#,
            1,
        )
    });
}

#[test]
#[ignore = "needs a display and Tiled"]
fn a_staggered_map_looks_as_in_tiled() {
    let all = staggers(r#"orientation="staggered""#);
    all.iter()
        .for_each(|orientation| compare(orientation, |text| text));
    compare(&all[0], infinite);
}

#[test]
#[ignore = "needs a display and Tiled"]
fn a_hexagonal_map_looks_as_in_tiled() {
    let all = staggers(r#"orientation="hexagonal" hexsidelength="8""#);
    all.iter()
        .for_each(|orientation| compare(orientation, upright));
    compare(&all[3], |text| infinite(upright(text)));
}

#[test]
#[ignore = "needs a display and Tiled"]
fn a_map_larger_than_the_window_is_saved_whole() {
    compare(ORTHOGONAL, |text| {
        text.replacen(
            r#"tilewidth="24" tileheight="16""#,
            r#"tilewidth="160" tileheight="130""#,
            1,
        )
    });
}

#[test]
#[ignore = "needs a display and Tiled"]
fn tile_objects_look_as_in_tiled() {
    let staggered = staggers(r#"orientation="staggered""#);
    for orientation in [ORTHOGONAL, r#"orientation="isometric""#, &staggered[0]] {
        let text = include_str!("objects.tmx").replace(ORTHOGONAL, orientation);
        compare_map(orientation, &text);
    }
}
