//! Aseprite's JSON sheets, and what is the same for both of its formats: timing, pivots and slices.

use kumiki_level::{Aseprite, Loaded, Source};
use kumiki_services::{Bounds, ImageId, Region};
use serde_json::{Value, json};

fn png() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::new(64, 16);
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A frame of 16 by 16, trimmed to 4 by 6 pixels at 10, 2.
fn frame(index: usize, milliseconds: u32) -> Value {
    json!({
        "filename": format!("hero {index}.aseprite"),
        "frame": { "x": index * 4, "y": 0, "w": 4, "h": 6 },
        "rotated": false,
        "trimmed": true,
        "spriteSourceSize": { "x": 10, "y": 2, "w": 4, "h": 6 },
        "sourceSize": { "w": 16, "h": 16 },
        "duration": milliseconds,
    })
}

fn sheet(durations: &[u32], meta: Value) -> String {
    let frames = Vec::from_iter(durations.iter().enumerate().map(|(n, &ms)| frame(n, ms)));
    json!({ "frames": frames, "meta": meta }).to_string()
}

fn load(text: &str) -> Loaded<Aseprite> {
    let files = [("art/hero.json", text.into()), ("art/hero.png", png())];
    Aseprite::load(&Source::embedded(files), "art/hero.json", 60)
}

/// The frames of a tag, each of which lasts one tick, and the tick at which it is over.
fn play(direction: &str, repeat: u32) -> (Vec<u32>, Option<u64>) {
    let tag = json!({
        "name": "go", "from": 1, "to": 3, "direction": direction, "repeat": repeat.to_string(),
    });
    let sprite = load(&sheet(&[17; 5], json!({ "frameTags": [tag] })));
    let sprite = sprite.into_result().unwrap();
    let go = sprite.animation("go").unwrap();
    let frames = (0..9).map(|ticks| go.frame(ticks)).collect();
    (frames, (0..99).find(|&ticks| go.is_over(ticks)))
}

#[test]
fn tags_play_in_their_directions_and_stop_after_their_repeats() {
    for (direction, repeat, frames, end) in [
        ("forward", 0, [1, 2, 3, 1, 2, 3, 1, 2, 3], None),
        ("forward", 2, [1, 2, 3, 1, 2, 3, 3, 3, 3], Some(6)),
        ("reverse", 1, [3, 2, 1, 1, 1, 1, 1, 1, 1], Some(3)),
        ("pingpong", 0, [1, 2, 3, 2, 1, 2, 3, 2, 1], None),
        ("pingpong", 1, [1, 2, 3, 3, 3, 3, 3, 3, 3], Some(3)),
        ("pingpong", 2, [1, 2, 3, 2, 1, 1, 1, 1, 1], Some(5)),
        ("pingpong_reverse", 3, [3, 2, 1, 2, 3, 2, 1, 1, 1], Some(7)),
    ] {
        assert_eq!(play(direction, repeat), (frames.into(), end), "{direction}");
    }
}

#[test]
fn rounding_to_ticks_neither_adds_up_nor_skips_a_frame() {
    let even = load(&sheet(&[75; 4], json!({}))).into_result().unwrap();
    assert_eq!(even.all_frames().duration(), 18);
    let brief = load(&sheet(&[100, 1, 99], json!({})))
        .into_result()
        .unwrap();
    let frames = [5, 6, 7, 11, 12].map(|ticks| brief.all_frames().frame(ticks));
    assert_eq!(frames, [0, 1, 2, 2, 0]);
}

#[test]
fn a_hash_is_in_the_order_of_its_numbers_if_its_names_differ_in_nothing_else() {
    let array = load(&sheet(&[90, 100], json!({})));
    let [first, second] = [frame(0, 90), frame(1, 100)];
    let meta = json!({ "image": "C:\\art\\hero.png" });
    for frames in [
        format!(r#""h 10.ase": {second}, "h 9.ase": {first}"#),
        format!(r#""walk 1": {first}, "idle 0": {second}"#).replace(":90", ":90.0"),
    ] {
        let hash = load(&format!(
            "\u{feff}{{\"frames\": {{{frames}}},\r\n\"meta\": {meta}}}"
        ));
        assert_eq!(hash.fingerprint(), array.fingerprint());
        assert_eq!(
            hash.into_result().unwrap().frames(),
            array.partial().frames()
        );
    }
}

fn with_slices(blade_width: u32) -> Loaded<Aseprite> {
    let bounds = |x, w| json!({ "x": x, "y": 4, "w": w, "h": 2 });
    let slices = json!([
        { "name": "blade", "keys": [
            { "frame": 1, "bounds": bounds(10, blade_width) }, { "frame": 3, "bounds": bounds(0, 0) },
        ] },
        { "name": "body", "keys": [{ "frame": 0, "bounds": bounds(2, 4), "pivot": { "x": 2, "y": 12 } }] },
    ]);
    load(&sheet(&[100; 4], json!({ "slices": slices })))
}

#[test]
fn slices_and_trimmed_frames_are_placed_and_flipped_by_the_pivot_with_no_allocation() {
    let hero = with_slices(5).into_result().unwrap();
    let feet = [100.0, 50.0];
    let blade = |frame, flipped| hero.slice("blade", frame, feet, [flipped, false]);
    let spanning = |left, right| Bounds {
        min: [left, 38.0],
        max: [right, 40.0],
    };
    let (blades, sprite) = kumiki_heap::assert_none(|| {
        let frame = hero.all_frames().frame(12);
        let blades = [
            blade(0, false),
            blade(1, false),
            blade(frame, true),
            blade(3, false),
        ];
        (blades, hero.sprite(ImageId(0), frame, feet))
    });
    let expected = [
        None,
        Some(spanning(106.0, 111.0)),
        Some(spanning(89.0, 94.0)),
        None,
    ];
    assert_eq!((hero.pivot(2), blades), ([4.0, 16.0], expected));
    assert_eq!(sprite.region, Region::new(8, 0, 4, 6));
    assert_eq!(sprite.middle(), [108.0, 39.0]);
    assert_eq!(sprite.flipped(true, false).middle(), [92.0, 39.0]);
}

#[test]
fn the_fingerprint_follows_what_a_tick_can_see() {
    assert_ne!(with_slices(5).fingerprint(), with_slices(6).fingerprint());
    let print = |text: String| load(&text).fingerprint();
    let plain = sheet(&[100], json!({}));
    assert_ne!(print(plain.clone()), print(sheet(&[200], json!({}))));
    assert_eq!(print(plain.replace("\"x\":0", "\"x\":9")), print(plain));
}

#[test]
fn a_sheet_that_is_wrong_is_refused_with_its_name_and_the_cause() {
    let good = sheet(&[100], json!({}));
    let stray = json!({ "frameTags": [{ "name": "run", "from": 0, "to": 4 }] });
    let gap = sheet(&[100; 5], stray.clone()).replace("hero 4", "hero 5");
    for (text, expected) in [
        (gap, "export it without Ignore Empty"),
        (good[..40].to_owned(), "hero.json:1: not valid JSON"),
        (sheet(&[], json!({})), "hero.json: it has no frames"),
        (
            sheet(&[100], stray),
            "`run` runs from frame 1 to frame 5, but the last frame is 1",
        ),
        (
            sheet(&[100; 17], json!({})),
            "frame 17 lies outside the image",
        ),
        (
            sheet(&[100], json!({ "image": "lost.png" })),
            "lost.png: cannot be read",
        ),
        (
            good.replace("\"rotated\":false", "\"rotated\":true"),
            "frame 1 is rotated",
        ),
        (good.replace("duration", "time"), "missing field `duration`"),
    ] {
        let found = load(&text).problems().to_string();
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn a_sheet_is_told_from_other_json() {
    let files = [
        ("a.json", sheet(&[1], json!({}))),
        ("b.json", "{\"frames\": 3}".into()),
    ];
    let source = Source::embedded(files.map(|(path, text)| (path, text.into_bytes())));
    let found = ["a.json", "b.json", "c.ASE"].map(|path| Aseprite::is_sheet(&source, path));
    assert_eq!(found, [true, false, true]);
}
