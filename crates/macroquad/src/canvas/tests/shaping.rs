use std::fmt::Write;

use kumiki_services::{Canvas, FontData, FontId, TextStyle};

use super::{screen, with_quads};
use crate::Screen;
use crate::canvas::atlas::Region;
use crate::canvas::quad::Quad;

pub(super) const LATIN: &[u8] = include_bytes!("../../../examples/fonts/latin.ttf");
pub(super) const ARABIC: &[u8] = include_bytes!("../../../examples/fonts/arabic.ttf");
pub(super) const VARIABLE: &[u8] = include_bytes!("../../../examples/fonts/variable.ttf");
pub(super) const CFF2: &[u8] = include_bytes!("../../../examples/fonts/variable.otf");
const ACCENTS: &[u8] = include_bytes!("../../../examples/fonts/accents.ttf");
/// Large enough that a glyph has one picture wherever it stands.
const STYLE: TextStyle = TextStyle::new(64.0).font(FontId(0));

/// Each font falls back on the next.
fn with_fonts(fonts: &[&[u8]]) -> Screen {
    let mut screen = screen(1000);
    for (id, bytes) in (0..).zip(fonts) {
        let font = FontData::new(bytes).fallback(FontId(id + 1));
        screen.load_font(FontId(id), font).unwrap();
    }
    screen
}

fn quads(screen: &mut Screen, text: &str, style: TextStyle) -> Vec<Quad> {
    screen.clear();
    screen.paragraph(text, [0.0; 2], 1e6, style);
    with_quads(screen, <[_]>::to_vec)
}

/// The pictures of the glyphs, line by line and from left to right.
fn pictures(screen: &mut Screen, text: &str) -> Vec<Region> {
    Vec::from_iter(quads(screen, text, STYLE).iter().map(|quad| quad.region))
}

#[test]
fn arabic_is_joined_and_runs_right_to_left_round_a_number() {
    let mut screen = with_fonts(&[LATIN, ARABIC]);
    // A zero-width joiner asks for the form that a letter has beside another.
    let forms = ["1", "2", "\u{200d}ت", "\u{200d}ي\u{200d}", "ب\u{200d}"];
    let forms = forms.map(|form| pictures(&mut screen, form)).concat();
    assert_eq!(pictures(&mut screen, "بيت 12"), forms);
    assert!(!forms.contains(&pictures(&mut screen, "ب")[0]));
}

#[test]
fn a_wrapped_line_runs_the_way_of_its_paragraph() {
    let mut screen = with_fonts(&[LATIN, ARABIC]);
    let [long, a, dal] = ["بيتبيت", "A", "د"].map(|text| pictures(&mut screen, text));
    let width = screen.line_width("بيتبيت", STYLE);
    screen.clear();
    screen.paragraph("بيتبيت A د\nA د", [0.0; 2], width, STYLE);
    let drawn = with_quads(&screen, |quads| {
        Vec::from_iter(quads.iter().map(|quad| quad.region))
    });
    assert_eq!(drawn, [&long[..], &dal, &a, &a, &dal].concat());
}

#[test]
fn an_accent_stands_above_its_letter_in_the_font_that_has_both() {
    for fonts in [&[ACCENTS][..], &[LATIN, ACCENTS]] {
        let mut screen = with_fonts(fonts);
        let [letter, accent] = quads(&mut screen, "E\u{301}", STYLE)[..] else {
            panic!("the font has no É, so there are two glyphs");
        };
        // Each picture has a clear pixel all round.
        assert!(accent.center[1] + accent.half[1] <= letter.center[1] - letter.half[1] + 2.0);
        assert!((accent.center[0] - letter.center[0]).abs() < letter.half[0] / 2.0);
        assert_eq!(screen.wrap("E\u{301}E", 1.0, STYLE), ("E\u{301}", "E"));
    }
    let mut screen = with_fonts(&[LATIN]);
    assert_eq!(
        pictures(&mut screen, "e\u{301}"),
        pictures(&mut screen, "é")
    );
}

#[test]
fn a_variable_font_whose_default_is_thin_is_regular_until_another_weight_is_chosen() {
    for font in [VARIABLE, CFF2] {
        let mut screen = with_fonts(&[font]);
        let mut stem = |style| quads(&mut screen, "l", style)[0].region[2];
        let stems = [0, 100, 400, 700, 900, u16::MAX].map(|weight| stem(STYLE.weight(weight)));
        assert_eq!(stem(STYLE), stems[2]);
        assert!(
            stems[1..5].is_sorted_by(|thin, thick| thin < thick),
            "{stems:?}"
        );
        assert_eq!([stems[0], stems[5]], [stems[1], stems[4]]);
        let widths = [400, 900].map(|weight| screen.line_width("Hell", STYLE.weight(weight)));
        assert!(widths[0] < widths[1]);
    }
}

#[test]
fn a_tab_is_a_gap_and_a_byte_order_mark_is_nothing() {
    let mut screen = with_fonts(&[LATIN]);
    assert_eq!(
        quads(&mut screen, "\u{feff}a\tb\u{200b}", STYLE),
        quads(&mut screen, "a    b", STYLE)
    );
}

#[test]
fn text_follows_a_font_that_is_replaced_or_freed() {
    let mut screen = with_fonts(&[LATIN]);
    let width = |screen: &Screen| screen.line_width("Hell", STYLE);
    let first = width(&screen);
    screen
        .load_font(FontId(0), FontData::new(VARIABLE))
        .unwrap();
    assert_ne!(width(&screen), first);
    screen.unload_font(FontId(0));
    assert_eq!(width(&screen), 4.0 * 48.0);
}

#[test]
fn warm_frames_allocate_nothing_though_their_numbers_change() {
    let mut screen = with_fonts(&[VARIABLE, LATIN, ACCENTS, ARABIC]);
    let mut text = String::with_capacity(100);
    let mut frame = |n: u32| {
        screen.begin([480.0, 640.0], 1.0);
        text.clear();
        write!(text, "Hello E\u{301} {n}\nبيت {n} بيت").unwrap();
        screen.paragraph(&text, [0.0; 2], 300.0, STYLE.weight(700));
        assert!(screen.stats().live > 20);
    };
    (10_000..10_010).for_each(&mut frame);
    // Enough to turn the cache of lines over.
    kumiki_heap::assert_none(|| (10_010..12_500).for_each(frame));
}
