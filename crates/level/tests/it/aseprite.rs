//! `.aseprite` files, which these tests write byte by byte.

use std::io::Write;

use kumiki_level::{Aseprite, Loaded, Source};
use kumiki_services::Pixels;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

type Bytes = Vec<u8>;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(numbers: &[i32]) -> Bytes {
    numbers
        .iter()
        .flat_map(|&n| (n as u16).to_le_bytes())
        .collect()
}

fn longs(numbers: &[i32]) -> Bytes {
    numbers.iter().flat_map(|n| n.to_le_bytes()).collect()
}

fn text(text: &str) -> Bytes {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn zlib(bytes: &[u8]) -> Bytes {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A frame or a chunk.
fn section(kind: i32, parts: &[Bytes]) -> Bytes {
    let body = parts.concat();
    [longs(&[body.len() as i32 + 6]), words(&[kind]), body].concat()
}

/// Each frame lasts 100 ms. Layers have opacity, and groups are blended.
fn file(size: [i32; 2], bits: i32, frames: &[Vec<Bytes>]) -> Bytes {
    let mut header = words(&[0, 0, 0xa5e0, frames.len() as i32, size[0], size[1], bits, 3]);
    header.resize(128, 0);
    let frames = frames.iter().flat_map(|chunks| {
        section(
            0xf1fa,
            &[words(&[chunks.len() as i32, 100, 0, 0, 0]), chunks.concat()],
        )
    });
    header.into_iter().chain(frames).collect()
}

fn layer_with(flags: i32, kind: i32, level: i32, mode: i32, opacity: i32) -> Bytes {
    let fields = words(&[flags, kind, level, 0, 0, mode, opacity, 0]);
    section(0x2004, &[fields, text("layer"), longs(&[0])])
}

fn layer() -> Bytes {
    layer_with(1, 0, 0, 0, 255)
}

fn cel_with(layer: i32, at: [i32; 2], kind: i32, z_index: i32, rest: &[Bytes]) -> Bytes {
    let (place, order) = (words(&[layer, at[0], at[1]]), words(&[kind, z_index]));
    section(
        0x2005,
        &[place, vec![255], order, vec![0; 5], rest.concat()],
    )
}

/// A cel of one pixel, in the top row.
fn dot(layer: i32, x: i32, pixel: &[u8]) -> Bytes {
    cel_with(layer, [x, 0], 2, 0, &[words(&[1, 1]), zlib(pixel)])
}

fn load(bytes: Bytes) -> Loaded<Aseprite> {
    Aseprite::load(&Source::embedded([("a.aseprite", bytes)]), "a.aseprite", 60)
}

/// The pixels of each frame, row by row.
fn pictures(bytes: Bytes) -> Vec<Vec<[u8; 4]>> {
    let sprite = load(bytes).into_result().unwrap();
    let Pixels::Rgba([stride, _], image) = sprite.image().pixels else {
        panic!("the image is not raw pixels");
    };
    let pictures = sprite.frames().iter().map(|frame| {
        let (region, [width, height]) = (frame.region, frame.size);
        let mut picture = vec![CLEAR; usize::from(width * height)];
        for (x, y) in (0..region.height).flat_map(|y| (0..region.width).map(move |x| (x, y))) {
            let from = usize::from(region.y + y) * stride as usize + usize::from(region.x + x);
            let to = (frame.offset[1] + y) * width + frame.offset[0] + x;
            picture[usize::from(to)] = image.as_chunks().0[from];
        }
        picture
    });
    pictures.collect()
}

fn tile_chunks() -> Vec<Bytes> {
    let tiles = zlib(
        [[CLEAR; 4], [RED, BLUE, CLEAR, CLEAR]]
            .as_flattened()
            .as_flattened(),
    );
    let head = [
        longs(&[0, 6, 2]),
        words(&[2, 2]),
        vec![0; 16],
        text("t"),
        longs(&[0]),
        tiles,
    ];
    let masks = longs(&[0xff, 0x100, 0x200, 0x400]);
    let cells = [
        words(&[3, 1, 32]),
        masks,
        vec![0; 10],
        zlib(&longs(&[0x101, 0x201, 0x401])),
    ];
    vec![
        section(0x2023, &head),
        layer_with(1, 2, 0, 0, 255),
        cel_with(0, [0, 0], 3, 0, &cells),
    ]
}

fn palette() -> Bytes {
    let entries = [RED, BLUE].map(|color| [words(&[0]), color.into()].concat());
    section(0x2019, &[longs(&[2, 0, 1, 0, 0]), entries.concat()])
}

fn tag_and_slice() -> Vec<Bytes> {
    let tag = [
        words(&[1, 0, 0, 0, 0, 0, 2]),
        vec![3],
        words(&[2]),
        vec![0; 10],
        text("sway"),
    ];
    let slice = [
        longs(&[1, 3, 0]),
        text("hit"),
        longs(&[1, 2, 0, 3, 1, 0, 0, 1, 1, 1, 1]),
    ];
    vec![section(0x2018, &tag), section(0x2022, &slice)]
}

#[test]
fn frames_that_are_linked_empty_or_partly_outside_come_out_whole() {
    let wide = cel_with(0, [-1, 0], 0, 0, &[words(&[2, 1]), [RED, BLUE].concat()]);
    let link = cel_with(0, [0, 0], 1, 0, &[words(&[0])]);
    let bytes = file(
        [2, 1],
        32,
        &[
            vec![layer(), dot(0, 1, &RED)],
            vec![],
            vec![wide],
            vec![link],
        ],
    );
    let expected = [[CLEAR, RED], [CLEAR, CLEAR], [BLUE, CLEAR], [CLEAR, RED]];
    assert_eq!(pictures(bytes), expected);
}

#[test]
fn hidden_and_reference_layers_are_left_out_and_a_z_index_reorders() {
    let lifted = cel_with(0, [2, 0], 2, 4, &[words(&[1, 1]), zlib(&BLUE)]);
    let [hidden_group, inside] = [layer_with(0, 1, 0, 0, 255), layer_with(1, 0, 1, 0, 255)];
    let layers = [
        layer(),
        hidden_group,
        inside,
        layer_with(65, 0, 0, 0, 255),
        layer(),
    ];
    let cels = [lifted, dot(2, 0, &RED), dot(3, 1, &RED), dot(4, 2, &RED)];
    let bytes = file([3, 1], 32, &[[&layers[..], &cels].concat()]);
    assert_eq!(pictures(bytes), [[CLEAR, CLEAR, BLUE]]);
}

#[test]
fn a_group_fades_as_one() {
    let [group, inner] = [layer_with(1, 1, 0, 0, 128), layer_with(1, 0, 1, 0, 255)];
    let chunks = vec![
        group,
        inner.clone(),
        inner,
        dot(1, 0, &RED),
        dot(2, 0, &BLUE),
    ];
    assert_eq!(pictures(file([1, 1], 32, &[chunks])), [[[0, 0, 255, 128]]]);
}

#[test]
fn layers_blend_in_their_modes() {
    for (mode, expected) in [
        (1, [80, 100, 0]),
        (2, [222, 255, 50]),
        (4, [102, 100, 0]),
        (10, [98, 155, 50]),
        (16, [255, 255, 50]),
        (17, [98, 0, 50]),
    ] {
        let cels = [
            dot(0, 0, &[200, 100, 50, 255]),
            dot(1, 0, &[102, 255, 0, 255]),
        ];
        let chunks = [[layer(), layer_with(1, 0, 0, mode, 255)], cels].concat();
        assert_eq!(
            pictures(file([1, 1], 32, &[chunks]))[0][0][..3],
            expected,
            "{mode}"
        );
    }
}

#[test]
fn the_transparent_index_shows_only_in_the_background_and_gray_has_alpha() {
    let layers = [palette(), layer_with(9, 0, 0, 0, 255), layer(), layer()];
    let cels = [dot(0, 0, &[0]), dot(1, 1, &[0]), dot(2, 2, &[1])];
    let indexed = file([3, 1], 8, &[[&layers[..], &cels].concat()]);
    assert_eq!(pictures(indexed), [[RED, CLEAR, BLUE]]);
    let gray = file([1, 1], 16, &[vec![layer(), dot(0, 0, &[9, 99])]]);
    assert_eq!(pictures(gray), [[[9, 9, 9, 99]]]);
}

#[test]
fn tiles_are_drawn_with_their_flips() {
    let top = [BLUE, RED, CLEAR, CLEAR, RED, CLEAR];
    let bottom = [CLEAR, CLEAR, RED, BLUE, BLUE, CLEAR];
    assert_eq!(
        pictures(file([6, 2], 32, &[tile_chunks()])),
        [[top, bottom].concat()]
    );
}

#[test]
fn tags_and_slices_are_read() {
    let sprite = load(file([8, 8], 32, &[tag_and_slice(), vec![], vec![]]));
    let sprite = sprite.into_result().unwrap();
    let sway = sprite.animation("sway").unwrap();
    assert_eq!(
        [0, 6, 12, 18, 24, 99].map(|ticks| sway.frame(ticks)),
        [2, 1, 0, 1, 2, 2]
    );
    assert_eq!((sway.duration(), sway.is_over(30)), (30, true));
    assert_eq!(
        [0, 1].map(|frame| sprite.pivot(frame)),
        [[4.0, 4.0], [3.0, 1.0]]
    );
    let hit = sprite.slice("hit", 2, [0.0; 2], [false; 2]).unwrap();
    assert_eq!((hit.min, hit.max), ([-1.0, -1.0], [2.0, 0.0]));
}

#[test]
fn painting_does_not_change_the_fingerprint() {
    let print = |x, color: [u8; 4]| {
        load(file([4, 1], 32, &[vec![layer(), dot(0, x, &color)]])).fingerprint()
    };
    assert_eq!(print(0, RED), print(3, BLUE));
}

#[test]
fn a_file_past_a_limit_or_damaged_is_refused_by_name() {
    let claiming = |size| {
        vec![
            layer(),
            cel_with(0, [0, 0], 2, 0, &[words(&[size; 2]), zlib(&RED)]),
        ]
    };
    let whole = file([1, 1], 32, &[vec![layer(), dot(0, 0, &RED)]]);
    for (bytes, expected) in [
        (b"\x89PNG\r\n\x1a\n".to_vec(), "it is not an Aseprite file"),
        (
            whole[..whole.len() - 1].to_vec(),
            "frame 1: it is damaged or cut short",
        ),
        (
            file([4097, 1], 32, &[vec![]]),
            "a side must be from 1 to 4096",
        ),
        (
            file([1, 1], 32, &vec![vec![]; 4097]),
            "limited to 4096 frames",
        ),
        (file([1, 1], 32, &[claiming(60_000)]), "limited to 256 MiB"),
        (
            file([1, 1], 32, &[claiming(8000)]),
            "pixels cannot be unpacked",
        ),
        (
            file([1, 1], 32, &[vec![dot(3, 0, &RED)]]),
            "a cel is in no layer",
        ),
    ] {
        let found = load(bytes).problems().to_string();
        assert!(
            found.starts_with("a.aseprite: ") && found.contains(expected),
            "{found}"
        );
    }
}

#[test]
fn no_damage_makes_a_load_panic() {
    let link = cel_with(0, [0, 0], 1, 0, &[words(&[0])]);
    let group = vec![
        layer_with(1, 1, 0, 12, 99),
        layer_with(1, 0, 1, 7, 255),
        dot(2, 1, &BLUE),
    ];
    let first = [vec![palette()], tile_chunks(), group, tag_and_slice()].concat();
    let good = file([6, 2], 32, &[first, vec![link], vec![]]);
    assert!(load(good.clone()).problems().is_empty());
    let mut random = Pcg32::seed_from_u64(7);
    let refusals = (0..4000).filter(|_| {
        let mut bytes = good.clone();
        for _ in 0..=random.next_u32() % 3 {
            let byte = [0, 1, 255, random.next_u32() as u8][random.next_u32() as usize % 4];
            bytes[random.next_u32() as usize % good.len()] = byte;
        }
        !load(bytes).problems().is_empty()
    });
    assert!((500..3500).contains(&refusals.count()));
}
