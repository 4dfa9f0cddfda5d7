//! Fittings that several sprites share.

use crate::canvas::Canvas;
use crate::palette::{Color, GOLD, INK, LACQUER, Material, WHITE};
use crate::shape::{Shape, area, asanoha, circle, ellipse, every, point, rect};

/// A lit paper lantern with ribs and caps; `width` and `height` are half its size.
pub(crate) fn lantern(
    c: &mut Canvas,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    paper: Material,
    cap: Material,
) {
    let body = rect(width, height, width * 0.86).at(x, y);
    for end in [-1.0, 1.0] {
        c.part(
            &rect(width * 0.52, height * 0.15, 0.6).at(x, y + end * height * 1.03),
            cap,
        );
    }
    c.part(&body, paper);
    c.shade(&body, |p, _| {
        let out = point((p.x - x) / width, (p.y - y) / height).length();
        let lit = paper.shine.mix(WHITE, 0.8 - out * 2.0);
        lit.mix(paper.light, out * 1.9 - 0.5)
            .mix(paper.dark, out * 2.2 - 1.55)
    });
    let gap = height.sqrt() * 0.85;
    let sag = move |across: f32| 1.0 + 0.22 * across * across / (width * width);
    let ribs = body.ruled(gap * 0.15, move |p| every(gap, (p.y - y) * sag(p.x - x)));
    c.fill(&ribs, paper.dark.fade(0.5));
}

/// A glowing lens in a gold bezel.
pub(crate) fn eye(c: &mut Canvas, x: f32, y: f32, radius: f32, color: Color) {
    let lens = circle(radius).at(x, y);
    c.part(&lens.grow(1.2 + radius * 0.12), GOLD);
    c.fill(&lens.grow(0.5), INK);
    c.shade(&lens, |p, depth| {
        let deep = color.mix(INK, 0.5 - (p.y - y) / radius * 0.35);
        deep.mix(color, depth / radius * 2.0)
            .mix(WHITE, depth / radius - 0.5)
    });
    let glint = ellipse(0.34, 0.2).turn(-35.0).at(-0.35, -0.48);
    c.fill(&glint.scale(radius).at(x, y), WHITE.fade(0.85));
}

/// A backlit kumiko screen.
pub(crate) fn screen(c: &mut Canvas, panel: &Shape, row_height: f32, paper: Material, bars: Color) {
    c.fill(&panel.grow(0.5), INK.fade(0.8));
    c.shade(panel, |_, depth| {
        paper.dark.mix(paper.light, 0.3 + depth / 3.0)
    });
    c.fill(
        &panel.ruled(row_height * 0.085, move |p| asanoha(p, row_height)),
        bars,
    );
}

/// A banded gun barrel, drawn pointing down from the origin and then moved by `place`.
pub(crate) fn barrel(c: &mut Canvas, bore: f32, length: f32, place: impl Fn(Shape) -> Shape) {
    c.part(
        &place(rect(bore, length / 2.0, 0.6).at(0.0, length / 2.0)),
        LACQUER,
    );
    c.part(
        &place(rect(bore + 0.6, 1.2, 0.6).at(0.0, length - 1.2)),
        GOLD,
    );
}

/// Mitsudomoe, the three whirling commas on a taiko's head.
pub(crate) fn tomoe(radius: f32) -> Shape {
    let tail = area("0,-8.4 ~8.6,-8.4 9,1.5 ~6.5,-4.5 2,-3");
    circle(3.5)
        .at(0.0, -4.9)
        .or(tail)
        .around(3)
        .scale(radius / 10.0)
}
