//! The warden, and the three pieces of the shrine-gate fortress.

use crate::canvas::Canvas;
use crate::ornament::{barrel, eye, lantern, screen, tomoe};
use crate::palette::{
    AMBER, CRIMSON, GOLD, INK, LACQUER, Material, PAPER, PINK, RIM, STEEL, VERMILION, VIOLET, rgb,
};
use crate::shape::{Shape, area, circle, every, gear, rect, star, stroke, symmetric};

const FIRELIGHT: Material = Material {
    shine: rgb(0xffe9a8),
    light: rgb(0xf59a3c),
    dark: rgb(0x9c2a24),
    grain: 0.0,
};

/// A spoked gear wheel.
fn cog(c: &mut Canvas, teeth: usize, radius: f32, place: impl Fn(Shape) -> Shape) {
    c.part(&place(gear(teeth, radius, 2.8)), GOLD);
    c.part(&place(circle(radius * 0.64)), LACQUER);
    let spokes = rect(0.8, radius * 0.64, 0.0)
        .around(3)
        .or(circle(radius * 0.22));
    c.inlay(&place(spokes), GOLD);
}

/// A samurai's helmet and demon mask, between armoured shoulders.
pub(crate) fn warden(c: &mut Canvas) {
    for x in [-41.0, -31.0, 31.0, 41.0] {
        barrel(c, 2.6, 46.0 - f32::abs(x) * 0.4, |s| s.at(x, 4.0));
    }
    cog(c, 12, 15.0, |s| s.at(27.0, -12.0).pair());
    for row in (0..5).rev() {
        let place = |s: Shape| s.at(0.0, row as f32 * 6.6).turn(-9.0).at(31.5, -8.0).pair();
        let plate = rect(12.5, 4.2, 1.6);
        c.part(
            &place(plate.clone()),
            if row == 0 { LACQUER } else { VERMILION },
        );
        c.fill(
            &place(plate.grow(-1.4).ruled(0.9, |p| every(4.0, p.x))),
            GOLD.light.fade(0.85),
        );
    }
    for row in (0..3).rev() {
        let guard = symmetric("0,0 ~12,0 19,-7 21,-2 ~13,6 0,6");
        c.part(
            &guard
                .scale(1.0 - row as f32 * 0.13)
                .at(0.0, 24.0 + row as f32 * 5.4),
            LACQUER,
        );
    }
    c.part(&symmetric("0,-18 18,-16 ~25,-2 26,14 14,18"), LACQUER);
    c.part(
        &symmetric("15,-6 ~18,6 15,15 ~13,26 6,30 0,31.5"),
        VERMILION,
    );
    c.fill(&area("2.6,9 ~6,3 14,1.4 ~14,10 2.6,9").pair(), INK);
    c.lamp(
        &area("5,8 ~8,4.6 12.4,3.6 ~11.6,8.4 5,8").pair(),
        2.0,
        AMBER,
    );
    c.part(&area("1.4,7 ~5,0 15.6,-2.4 ~13,2 8,3.6").pair(), GOLD);
    c.fill(&symmetric("0,19.6 ~7,20 11.4,15.6 ~10.6,26 0,26.6"), INK);
    c.inlay(
        &rect(5.4, 1.3, 0.4)
            .at(0.0, 21.0)
            .ruled(2.1, |p| every(2.7, p.x - 1.35)),
        PAPER,
    );
    c.part(&area("6,24.6 ~7,20 11,13.6 ~11,21 8.6,24").pair(), PAPER);
    c.part(&symmetric("1.2,8 4.4,14.6 ~3,17 0,17.4"), CRIMSON);
    let bowl = symmetric("0,-29 ~20,-28 21,-6 0,-6");
    c.part(&bowl, LACQUER);
    c.fill(
        &bowl.ruled(0.6, |p| every(5.0, p.x * 22.0 / (p.y + 38.0).max(1.0))),
        LACQUER.shine.fade(0.4),
    );
    c.part(
        &symmetric("0,-10 ~14,-12 21,-9 27,-15 ~30,-8 25,-1 ~12,-6 0,1"),
        CRIMSON,
    );
    c.fill(&stroke("0,-1 ~12,-7.6 24.4,-3", 0.9).pair(), GOLD.light);
    c.part(
        &area("2,-8 ~22,-12 23,-27 ~24,-34 30,-39.6 ~18,-38 16.6,-28 ~15,-18 2,-16").pair(),
        GOLD,
    );
    c.part(&star(8, &[9.6, 7.2]).at(0.0, -14.0), GOLD);
    eye(c, 0.0, -14.0, 4.4, PINK);
    c.rim(RIM);
}

/// A tiled roof with upswept eaves, 100 wide before it is placed.
fn roof(c: &mut Canvas, place: impl Fn(Shape) -> Shape) {
    let tiles = symmetric("0,-9 27,-9 ~34,2 50,0 ~46,8 34,8.6 0,9");
    c.part(&place(tiles.clone()), LACQUER);
    let courses = tiles
        .grow(-0.8)
        .ruled(1.1, |p| every(4.0, p.x * 50.0 / (p.y + 50.0)));
    c.fill(&place(courses), LACQUER.shine.fade(0.36));
    c.part(&place(stroke("0,9 34,8.6 ~46,8 50,0", 1.6).pair()), GOLD);
    c.part(
        &place(symmetric(
            "0,-11 25,-11 ~29,-11 30,-15.4 ~33,-9 28,-7.6 0,-7.6",
        )),
        GOLD,
    );
}

/// A torii that frames a clockwork mirror.
pub(crate) fn core(c: &mut Canvas) {
    cog(c, 14, 17.0, |s| s.at(44.0, 6.0).pair());
    for (x, length) in [(-17.0, 18.0), (17.0, 18.0), (0.0, 24.0)] {
        barrel(c, 3.8, length, |s| s.at(x, 29.6));
    }
    c.part(&symmetric("34,-36 34,32 22,40 0,43"), LACQUER);
    screen(
        c,
        &symmetric("31,-34 31,30 21,36.6 0,39.6"),
        11.0,
        FIRELIGHT,
        LACQUER.dark,
    );
    c.part(&area("30.6,-36 39.4,-36 43,44 32.6,44").pair(), VERMILION);
    c.part(&rect(6.6, 6.6, 1.6).at(37.8, 46.0).pair(), LACQUER);
    c.part(&rect(7.0, 1.2, 0.6).at(37.8, 39.6).pair(), GOLD);
    for x in [-52.0, 52.0] {
        c.part(&rect(0.5, 6.0, 0.0).at(x, -32.0), GOLD);
    }
    c.part(&rect(47.0, 3.4, 0.8).at(0.0, -22.0), VERMILION);
    c.part(
        &rect(1.6, 3.8, 0.5)
            .at(45.6, -22.0)
            .or(circle(1.6).at(35.2, -22.0))
            .pair(),
        GOLD,
    );
    for x in [-54.0, 54.0] {
        lantern(c, x, -22.0, 5.0, 6.4, FIRELIGHT, LACQUER);
    }
    c.part(
        &symmetric("0,-40 ~36,-40 56,-45 54,-36.6 ~36,-32 0,-32"),
        VERMILION,
    );
    let lintel = symmetric("0,-47 ~40,-46 62,-53.6 59,-44 ~38,-38 0,-38.6");
    c.part(&lintel, LACQUER);
    c.fill(
        &lintel.grow(-1.0).ruled(1.0, |p| every(4.0, p.x)),
        LACQUER.shine.fade(0.35),
    );
    c.part(&stroke("0,-47 ~40,-46 61,-53", 1.4).pair(), GOLD);
    c.part(&symmetric("0,-53.6 ~4,-49 9,-49 8,-27 0,-25"), GOLD);
    c.part(&rect(5.6, 8.4, 1.0).at(0.0, -37.6), LACQUER);
    c.inlay(
        &star(2, &[3.6, 3.0])
            .edge(1.1)
            .at(0.0, -40.0)
            .or(star(2, &[3.6, 3.0]).edge(1.1).at(0.0, -35.2)),
        GOLD,
    );
    c.part(&gear(20, 27.0, 3.2).at(0.0, 6.0), GOLD);
    c.part(&circle(21.4).at(0.0, 6.0), LACQUER);
    c.inlay(
        &symmetric("0,-20 3.2,-14.6 2,-11").around(12).at(0.0, 6.0),
        VERMILION,
    );
    eye(c, 0.0, 6.0, 10.6, PINK);
    c.fill(&symmetric("0,-7.4 ~4.2,0 0,7.4").at(0.0, 6.0), INK);
    c.rim(RIM);
}

/// A drum tower.
pub(crate) fn wing(c: &mut Canvas) {
    for (x, length) in [(-19.0, 12.0), (19.0, 12.0), (0.0, 15.6)] {
        barrel(c, 2.8, length, |s| s.at(x, 18.0));
    }
    c.part(&rect(17.0, 7.0, 0.0).at(0.0, -16.0), VERMILION);
    c.part(&rect(26.0, 12.0, 0.0).at(0.0, 9.0), LACQUER);
    screen(
        c,
        &rect(24.0, 9.0, 0.0).at(0.0, 9.0),
        9.0,
        FIRELIGHT,
        LACQUER.dark,
    );
    c.part(&rect(2.4, 12.0, 0.4).at(25.0, 9.0).pair(), VERMILION);
    c.part(&symmetric("31,18 28,24 0,24 0,18"), VERMILION);
    c.part(&circle(1.1).at(25.0, 21.0).pair(), GOLD);
    for x in [-35.4, 35.4] {
        c.part(&rect(0.4, 4.0, 0.0).at(x, 2.0), GOLD);
        lantern(c, x, 10.0, 4.0, 5.2, FIRELIGHT, LACQUER);
    }
    roof(c, |s| s.scale(0.83).at(0.0, -6.0));
    c.part(&rect(13.0, 3.6, 0.0).at(0.0, -16.0), VERMILION);
    roof(c, |s| s.scale(0.56).at(0.0, -24.6));
    c.part(&circle(14.4).at(0.0, 7.0), CRIMSON);
    c.inlay(&circle(0.9).at(0.0, 12.6).around(16).at(0.0, 7.0), GOLD);
    c.part(&circle(10.6).at(0.0, 7.0), PAPER);
    c.fill(&tomoe(10.0).at(0.0, 7.0), LACQUER.dark);
    c.rim(RIM);
}

pub(crate) fn cannon(c: &mut Canvas) {
    cog(c, 10, 10.0, |s| s.at(10.0, -14.0).pair());
    c.part(&symmetric("7.4,-6 6.4,22"), STEEL);
    c.part(&rect(7.6, 1.3, 0.6).at(0.0, 13.0), LACQUER);
    c.part(&rect(8.4, 3.2, 1.2).at(0.0, 22.2), LACQUER);
    c.lamp(&rect(5.0, 0.8, 0.8).at(0.0, 23.0), 1.4, VIOLET);
    for y in [2.0, -3.0, -8.0] {
        c.part(&area("8,-4 17,-2 19.4,5 8,3").at(0.0, y).pair(), CRIMSON);
    }
    let housing = symmetric("0,-25 7,-21 12,-13 12,1 8,7.6");
    c.part(&housing, VERMILION);
    c.fill(&housing.grow(-2.0).edge(0.6), GOLD.light);
    eye(c, 0.0, -7.0, 4.8, VIOLET);
    c.rim(RIM);
}
