//! The title: letters joined from planks, beside a lantern in a kumiko window.

use crate::canvas::Canvas;
use crate::ornament::lantern;
use crate::palette::{CEDAR, GOLD, HINOKI, INK, LACQUER, Material, PATINA, TEAL, VERMILION, rgb};
use crate::shape::{Shape, area, asanoha, circle, rect, symmetric};

const STEM: &str = "0,0 8,0 8,40 0,40";

/// A letter 40 high: its width, and its planks from back to front.
fn planks(letter: char) -> (f32, &'static [&'static str]) {
    match letter {
        'L' => (23.0, &["4,32 24,32 22,40 4,40", STEM]),
        'A' => (
            32.0,
            &[
                "6,24 26,24 26,31 6,31",
                "12,0 20,0 8,40 0,40",
                "12,0 20,0 32,40 24,40",
            ],
        ),
        'N' => (
            28.0,
            &[STEM, "20,0 28,0 28,40 20,40", "0,0 8.6,0 28,40 19.4,40"],
        ),
        'T' => (
            26.0,
            &["9,4 17,4 17,40 9,40", "-0.6,0 26.6,0 26.6,8 -0.6,8"],
        ),
        'E' => (
            23.0,
            &[
                "4,0 24,0 22,8 4,8",
                "4,16 20,16 19,23.4 4,23.4",
                "4,32 24,32 22,40 4,40",
                STEM,
            ],
        ),
        'R' => (
            28.0,
            &[
                "10,21 19,21 29,40 20,40",
                "4,0 15,0 ~27,0 27,12 ~27,24 15,24 4,24 4,17 14,17 ~19,17 19,12 ~19,7.4 14,7.4 4,7.4",
                STEM,
            ],
        ),
        'U' => (
            28.0,
            &[
                "0,24 8,24 ~8,32.6 14,32.6 ~20,32.6 20,24 28,24 ~28,40.6 14,40.6 ~0,40.6 0,24",
                "0,0 8,0 8,24 0,24",
                "20,0 28,0 28,24 20,24",
            ],
        ),
        _ => unreachable!("the title has no {letter}"),
    }
}

fn word(c: &mut Canvas, text: &str, material: Material, place: impl Fn(Shape) -> Shape) {
    let mut pieces = Vec::new();
    let mut x = 0.0;
    for (width, paths) in text.chars().map(planks) {
        pieces.extend(
            paths
                .iter()
                .map(|path| place(area(path).at(x, 0.0).lean(0.14))),
        );
        x += width + 4.0;
    }
    for piece in &pieces {
        c.glow(&piece.at(0.6, 2.0).grow(2.0), 5.0, INK.fade(0.6));
    }
    for piece in &pieces {
        c.fill(&piece.at(0.8, 2.6).grow(0.5), material.dark.mix(INK, 0.5));
    }
    for piece in &pieces {
        c.part(piece, material);
    }
}

pub(crate) fn logo(c: &mut Canvas) {
    let x = -122.0;
    let window = circle(47.0).at(x, 0.0);
    c.glow(&window, 11.0, TEAL.fade(0.4));
    c.shade(&window, |_, depth| {
        rgb(0x0c1634).mix(PATINA.dark, depth / 30.0)
    });
    let lattice = circle(46.0).ruled(1.1, |p| asanoha(p, 20.0)).at(x, 0.0);
    c.fill(&lattice, CEDAR.light.fade(0.8));
    c.part(&window.edge(5.0), HINOKI);
    c.part(
        &symmetric("3.2,-51 1.8,-47 3.2,-43")
            .turn(30.0)
            .around(6)
            .at(x, 0.0),
        VERMILION,
    );
    c.glow(&circle(20.0).at(x, -2.0), 24.0, TEAL.fade(0.8));
    c.part(&rect(0.8, 37.0, 0.0).at(x, -7.0), GOLD);
    c.part(&symmetric("0,29 2,30 4.6,41 0,40").at(x, 0.0), VERMILION);
    lantern(c, x, -2.0, 20.0, 24.0, PATINA, LACQUER);
    let flame = area(
        "1,-13 ~-1,-7 4,-2 ~9,3 6,8 ~4,11.6 0,11.6 ~-8,11 -7.6,3 ~-7,0 -4.6,-3 ~-4,0 -2.6,1 ~-6,-7 1,-13",
    );
    c.fill(&flame.at(x, -2.0), PATINA.dark.mix(INK, 0.3));
    word(c, "LANTERN", HINOKI, |s| s.scale(1.06).at(-52.0, -51.0));
    for (y, start) in [(16.0, -52.0), (28.0, -62.0), (40.0, -44.0)] {
        let end = 20.0 - y * 0.14;
        let trail = rect((end - start) / 2.0, 2.2, 2.2).at((start + end) / 2.0, y);
        c.shade(&trail, |p, _| TEAL.fade((p.x - start) / 55.0));
    }
    word(c, "RUN", VERMILION, |s| s.scale(1.38).at(35.0, 0.0));
}
