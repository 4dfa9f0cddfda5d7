//! Text in loaded fonts, by its pixels.

use kumiki_macroquad::Config;
use kumiki_services::{Canvas, FontData, FontId, TextStyle};

use crate::harness::{Shot, apart, frames};

const LATIN: &[u8] = include_bytes!("../../examples/fonts/latin.ttf");
const JAPANESE: &[u8] = include_bytes!("../../examples/fonts/japanese.otf");
const STYLE: TextStyle = TextStyle::new(16.0).font(FontId(0));

fn load(canvas: &mut dyn Canvas, pixelated: bool) {
    let mut fonts = [
        FontData::new(LATIN).fallback(FontId(1)),
        FontData::new(JAPANESE),
    ];
    for (id, font) in (0..).zip(&mut fonts) {
        font.pixelated = pixelated;
        canvas.load_font(FontId(id), *font).unwrap();
    }
}

fn config() -> Config {
    Config::new("kumiki-test", [160, 200]).voices(0)
}

/// The square of one Japanese character in a paragraph at the top left corner.
fn cell(rows: &Shot, line: usize, column: usize) -> Vec<[u8; 3]> {
    rows[line * 20..][..16]
        .iter()
        .flat_map(|row| &row[column * 16..][..16])
        .copied()
        .collect()
}

#[test]
#[ignore = "needs a display"]
fn japanese_wraps_with_no_full_stop_at_the_start_of_a_line() {
    // Cut every so many characters, it would start a line with 。 at each width tried.
    const TEXT: &str = "組木です。え。は。ね。世界はひろい。";
    apart(|| {
        let shots = frames(config(), 6, |cx, n| {
            load(cx.canvas, false);
            match [4, 6, 8, 10, 0, 0][n] {
                0 => cx.canvas.text(["。", "組"][n - 4], [0.0; 2], STYLE),
                columns => cx
                    .canvas
                    .paragraph(TEXT, [0.0; 2], columns as f32 * 16.0, STYLE),
            }
        });
        let [stop, first, blank] = [
            cell(&shots[4], 0, 0),
            cell(&shots[5], 0, 0),
            vec![[0; 3]; 256],
        ];
        assert!(stop != blank && first != blank && stop != first);
        for (rows, columns) in shots.iter().zip([4, 6, 8, 10]) {
            assert_eq!(TEXT.chars().nth(columns), Some('。'));
            let cells = Vec::from_iter((0..100).map(|n| (n % 10, cell(rows, n / 10, n % 10))));
            let inked = Vec::from_iter(cells.iter().filter(|(_, cell)| *cell != blank));
            assert_eq!((inked.len(), &inked[0].1), (TEXT.chars().count(), &first));
            assert!(inked.iter().all(|(column, _)| *column < columns));
            let stops = Vec::from_iter(
                inked
                    .iter()
                    .filter(|(_, cell)| *cell == stop)
                    .map(|(column, _)| *column),
            );
            assert!(
                stops.len() == 5 && !stops.contains(&0),
                "{stops:?} in {columns} columns"
            );
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_pixelated_font_keeps_to_the_canvas_pixels_and_what_no_font_has_is_a_box() {
    apart(|| {
        let shots = frames(config().window_size([480, 600]), 3, |cx, n| {
            load(cx.canvas, true);
            let (text, style) = [
                ("Café 組木", STYLE),
                ("한", STYLE),
                ("\0", TextStyle::new(16.0)),
            ][n];
            cx.canvas.text(text, [3.3, 7.6], style);
        });
        for (y, row) in shots[0].iter().enumerate() {
            for (x, &pixel) in row.iter().enumerate() {
                assert!(pixel == shots[0][y / 3 * 3][x / 3 * 3] && pixel[0] % 255 == 0);
            }
        }
        assert!(shots.iter().all(|rows| rows.concat().contains(&[255; 3])));
        assert!(shots[1] == shots[2]);
    });
}

#[test]
#[ignore = "needs a display"]
fn text_looks_the_same_after_the_glyph_cache_has_turned_over() {
    apart(|| {
        let kana = String::from_iter('ぁ'..='ん');
        let shots = frames(config(), 6, move |cx, n| {
            if n == 0 {
                load(cx.canvas, false);
            }
            if n % 5 == 0 {
                cx.canvas.paragraph(&kana, [0.0; 2], 160.0, STYLE);
            } else {
                cx.canvas.text(
                    &kana,
                    [0.0; 2],
                    TextStyle::new(150.0 + n as f32).font(FontId(0)),
                );
            }
        });
        assert!(shots[0] == shots[5] && shots[0] != shots[1]);
    });
}
