use kumiki_services::{Canvas, FontData, FontId, TextStyle};

use super::screen;
use super::shaping::{ARABIC, CFF2, LATIN, VARIABLE};
use crate::Screen;

const JAPANESE: &[u8] = include_bytes!("../../../examples/fonts/japanese.otf");
const STYLE: TextStyle = TextStyle::new(20.0).font(FontId(0));

/// Each font falls back on the other.
fn with_fonts() -> Screen {
    let mut screen = screen(1000);
    for (id, bytes) in (0..).zip([LATIN, JAPANESE]) {
        screen
            .load_font(FontId(id), FontData::new(bytes).fallback(FontId(1 - id)))
            .unwrap();
    }
    screen
}

#[test]
fn widths_take_in_kerning_fallback_and_boxes() {
    let screen = with_fonts();
    let width = |text| screen.line_width(text, STYLE);
    assert!(width("AV") < width("A") + width("V") - 0.2);
    assert_eq!(
        [width("組木"), width("한"), width("\u{200b}")],
        [40.0, 15.0, 0.0]
    );
}

#[test]
fn brackets_and_small_kana_stay_with_their_neighbours() {
    let screen = with_fonts();
    let wrap = |text| screen.wrap(text, 60.0, STYLE);
    assert_eq!(wrap("あい「う」"), ("あい", "「う」"));
    assert_eq!(wrap("あいちょ"), ("あい", "ちょ"));
    assert_eq!(wrap("あい Kumi"), ("あい", "Kumi"));
}

#[test]
fn a_full_glyph_cache_neither_grows_nor_allocates() {
    let mut screen = with_fonts();
    let kana = String::from_iter('ぁ'..='ん');
    let frame = |screen: &mut Screen, sizes: std::ops::Range<u8>| {
        screen.begin([480.0, 640.0], 1.0);
        for size in sizes {
            screen.paragraph(
                &kana,
                [0.0; 2],
                400.0,
                TextStyle::new(size.into()).font(FontId(0)),
            );
        }
        screen.stats()
    };
    let full = frame(&mut screen, 180..184);
    assert!(full.uncached_glyphs > 0);
    kumiki_heap::assert_none(|| {
        for size in [150, 20, 160, 170] {
            let stats = frame(&mut screen, size..size + 1);
            assert_eq!(
                (stats.texture_bytes, stats.uncached_glyphs),
                (full.texture_bytes, full.uncached_glyphs)
            );
        }
    });
}

#[test]
fn a_file_that_is_no_font_is_refused_and_the_old_font_stays() {
    let mut screen = with_fonts();
    for (bytes, words) in [
        (&b""[..], "TrueType"),
        (b"wOF2....", "WOFF"),
        (&LATIN[..LATIN.len() / 2], "cut short"),
    ] {
        let error = screen
            .load_font(FontId(1), FontData::new(bytes))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("cannot load font 1: ") && error.contains(words),
            "{error}"
        );
    }
    assert_eq!(screen.line_width("組", STYLE), 20.0);
}

#[test]
fn neither_a_damaged_font_nor_a_wrong_size_panics() {
    let mut screen = with_fonts();
    for size in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-9, 1e9] {
        screen.paragraph(
            "AV 組",
            [size; 2],
            size,
            TextStyle::new(size).font(FontId(0)),
        );
    }
    let mut loaded = 0;
    for n in 0..200 {
        let mut bytes = [LATIN, JAPANESE, ARABIC, VARIABLE, CFF2][n % 5].to_vec();
        for step in 0..40 {
            let at = (n * 7919 + step * 104_729) % bytes.len();
            bytes[at] ^= (n + step * 37) as u8;
        }
        loaded += usize::from(screen.load_font(FontId(0), FontData::new(&bytes)).is_ok());
        screen.begin([480.0, 640.0], 1.0);
        screen.text("AVé& 組木あア。بيت E\u{301}l", [0.0; 2], STYLE);
    }
    assert!(loaded > 100);
}
