//! The lacquered clockwork, and the garden stones that drift among it.

use crate::canvas::{Canvas, LIGHT};
use crate::noise::{Dice, noise};
use crate::ornament::{barrel, eye, lantern};
use crate::palette::{
    AMBER, CRIMSON, GOLD, INK, JADE, LACQUER, MOSS, Material, PAPER, PINK, RIM, STEEL, STONE,
    VERMILION, VIOLET, WHITE, rgb,
};
use crate::shape::{
    area, circle, ellipse, every, gear, point, polar, polygon, rect, star, stroke, symmetric,
};

/// A fighting kite.
pub(crate) fn fighter(c: &mut Canvas) {
    c.part(&area("1,-8 ~2,-13 7,-16 ~5.5,-11 5,-6").pair(), GOLD);
    let sail = symmetric("0,-11 ~7,-5 16,-9 ~15,0 9,4.5 ~4,9 0,16");
    c.part(&sail, VERMILION);
    c.inlay(
        &sail.within(area("0,0 17,-10 17,-13 0,-13").pair()),
        CRIMSON,
    );
    c.inlay(
        &sail.grow(-0.9).within(
            stroke("15,-1 6,-3", 2.4)
                .or(stroke("11,4 4,1.5", 1.6))
                .pair(),
        ),
        PAPER,
    );
    c.part(&stroke("0,-1 ~8,-3 15.5,-8.6", 1.0).pair(), GOLD);
    c.part(&symmetric("0,-13 3.6,-2 2.4,6 0,15.5"), LACQUER);
    eye(c, 0.0, 0.0, 2.3, AMBER);
    c.rim(RIM);
}

/// A wind-up beetle.
pub(crate) fn drone(c: &mut Canvas) {
    c.part(&area("1,6 4,5 ~6,9 1.8,11.2 ~3,8.5 1,6").pair(), GOLD);
    c.part(&ellipse(4.2, 7.0).at(0.0, -3.0), GOLD);
    c.fill(
        &ellipse(4.2, 7.0)
            .at(0.0, -3.0)
            .ruled(0.9, |p| every(2.4, p.y)),
        INK.fade(0.8),
    );
    c.part(&area("2,3 ~11,4 11.2,-2 ~8,-3 2,1").pair(), PAPER);
    c.part(&area("0.6,2 ~1,-7 9,-10 ~10.5,-1 4,3").pair(), VERMILION);
    c.fill(&circle(1.2).at(5.6, -4.0).pair(), INK.fade(0.8));
    c.part(&ellipse(4.6, 3.8).at(0.0, 3.4), LACQUER);
    c.lamp(&circle(1.1).at(2.0, 4.2).pair(), 1.3, AMBER);
    c.rim(RIM);
}

/// An open war fan with a gun on every other rib.
pub(crate) fn gunship(c: &mut Canvas) {
    let pivot = -14.0;
    for gun in -2..=2 {
        barrel(c, 1.7, 37.0 - 0.5 * (gun * gun) as f32, |s| {
            s.turn(gun as f32 * 24.0).at(0.0, pivot)
        });
    }
    let ray = |radius, rib: i32| polar(radius, 90.0 + rib as f32 * 10.0) + point(0.0, pivot);
    c.part(&symmetric("0,-16 3,-14 9,-21 4,-21.5 0,-24 0,-16"), CRIMSON);
    let pleat = |rib: i32| {
        let reach = |rib: i32| if rib % 2 == 0 { 30.5 } else { 29.2 };
        polygon(vec![
            ray(12.0, rib),
            ray(reach(rib), rib),
            ray(reach(rib + 1), rib + 1),
            ray(12.0, rib + 1),
        ])
    };
    let leaf = (-5..6)
        .fold(pleat(-6), |leaf, rib| leaf.or(pleat(rib)))
        .grow(0.3);
    for rib in -2..=2 {
        c.part(
            &stroke("0,0 0,14", 2.2)
                .turn(rib as f32 * 20.0)
                .at(0.0, pivot),
            GOLD,
        );
    }
    c.part(&leaf, VERMILION);
    c.fill(&leaf, VERMILION.light);
    c.fill(&leaf.without(circle(27.0).at(0.0, pivot)), GOLD.light);
    c.fill(&leaf.within(circle(15.0).at(0.0, pivot)), LACQUER.light);
    c.fill(
        &circle(5.2)
            .at(0.0, 7.2)
            .or(circle(2.8).at(14.0, 2.0).pair()),
        PAPER.light,
    );
    for rib in [-6, -4, -2, 0, 2, 4] {
        c.fill(&pleat(rib), CRIMSON.dark.fade(0.42));
    }
    c.part(
        &symmetric("1.2,0 2.1,28 0,30.5")
            .turn(61.0)
            .at(0.0, pivot)
            .pair(),
        LACQUER,
    );
    c.part(&gear(10, 8.6, 1.8).at(0.0, pivot + 1.0), LACQUER);
    eye(c, 0.0, pivot + 1.0, 3.6, PINK);
    c.rim(RIM);
}

/// A shuriken.
pub(crate) fn spinner(c: &mut Canvas) {
    c.part(&area("-5,-7 0,-16.5 5,-7").turn(40.0).around(4), VERMILION);
    c.part(
        &area("-7,-6 ~-9,-17 5,-21.6 ~0,-14 6.5,-6").around(4),
        STEEL,
    );
    c.inlay(
        &area("-2,-7 ~-5,-15 5,-21.6 ~0,-14 6.5,-6").around(4),
        LACQUER,
    );
    c.part(&gear(12, 10.8, 1.6), GOLD);
    c.part(&circle(7.6), LACQUER);
    eye(c, 0.0, 0.0, 3.9, VIOLET);
    c.rim(RIM);
}

/// A fox mask between two racks of rockets.
pub(crate) fn hunter(c: &mut Canvas) {
    c.part(&rect(17.0, 2.4, 1.0).at(0.0, -1.0), GOLD);
    c.part(&area("14,-7 17,-10 21.5,-16 21.5,-6").pair(), CRIMSON);
    c.part(&symmetric("3,8 ~3,13 0,17").at(17.8, 0.0).pair(), VERMILION);
    c.part(&rect(3.9, 9.0, 1.6).at(17.8, 0.5).pair(), LACQUER);
    c.inlay(
        &rect(3.9, 0.8, 0.0)
            .at(17.8, 6.0)
            .or(rect(3.9, 0.8, 0.0).at(17.8, -5.0))
            .pair(),
        GOLD,
    );
    c.part(&symmetric("0,-11.5 3.6,-11 ~6,-18 11.5,-21.6 ~14,-13 11.6,-6 ~13.6,0 12,4.5 ~6,10 3.6,17.5 ~2.6,21.4 0,21.4"), PAPER);
    c.inlay(
        &area("6,-10.4 ~7.5,-15 10.4,-18 ~11.4,-13 10,-8").pair(),
        VERMILION,
    );
    let paint = area("2.4,5.6 ~3,-1.5 11,-3.6 ~10.4,4.4 2.4,5.6")
        .or(stroke("5,8.6 9.4,6", 1.0))
        .or(stroke("4,11.4 6.4,10", 1.0));
    c.fill(
        &paint.pair().or(symmetric("0,-9.6 ~4,-4 0,-1")),
        VERMILION.light.mix(VERMILION.dark, 0.3),
    );
    c.fill(
        &area("3.6,4.4 ~4.6,0 9.6,-1.8 ~8.6,3.2 3.6,4.4").pair(),
        INK,
    );
    c.lamp(&stroke("5.4,2.8 7.6,0.8", 1.2).pair(), 1.0, AMBER);
    c.part(&symmetric("1.8,18 ~1.6,20.6 0,20.8"), LACQUER);
    c.rim(RIM);
}

/// A festival rocket.
pub(crate) fn missile(c: &mut Canvas) {
    c.lamp(&area("-5,-1.8 -11.5,0 -5,1.8"), 1.5, AMBER);
    c.part(&symmetric("2,1 4.2,6.6 0,5").turn(90.0), GOLD);
    c.part(&rect(5.0, 2.3, 0.6), PAPER);
    c.inlay(&rect(0.9, 2.3, 0.0).at(-1.0, 0.0), VERMILION);
    c.part(&area("3.6,-3 ~8,-2.4 10.4,0 ~8,2.4 3.6,3"), VERMILION);
    c.rim(PINK.mix(WHITE, 0.4));
}

/// A winged festival lantern. Its crest is green, like the pickup inside.
pub(crate) fn carrier(c: &mut Canvas) {
    c.part(&circle(2.8).edge(1.1).at(0.0, -20.6), GOLD);
    c.part(&symmetric("1,17 3.4,24.2 0,23.4"), VERMILION);
    for (angle, y) in [(35.0, 3.0), (8.0, 0.0), (-22.0, -3.0)] {
        c.part(
            &area("0,-2.4 ~5,-3 8.4,0 ~5,3 0,2.4")
                .turn(angle)
                .at(12.0, y)
                .pair(),
            PAPER,
        );
    }
    let paper = Material {
        shine: rgb(0xfff0b8),
        light: rgb(0xffb257),
        dark: rgb(0xd03a26),
        grain: 0.0,
    };
    lantern(c, 0.0, -1.0, 14.0, 16.5, paper, LACQUER);
    c.inlay(
        &rect(7.6, 0.6, 0.3)
            .at(0.0, -17.6)
            .or(rect(7.6, 0.6, 0.3).at(0.0, 15.6)),
        GOLD,
    );
    c.inlay(&circle(7.6).at(0.0, -1.0), JADE);
    c.fill(
        &circle(2.0)
            .at(0.0, -3.7)
            .around(5)
            .or(circle(1.1))
            .at(0.0, -1.0),
        WHITE,
    );
    c.rim(RIM);
}

/// An eight-sided pagoda, seen from above.
pub(crate) fn turret(c: &mut Canvas) {
    for gun in 0..8 {
        barrel(c, 1.7, 18.0, |s| s.turn(gun as f32 * 45.0));
    }
    let eaves = star(8, &[16.6, 14.2]).turn(22.5);
    c.part(&eaves, LACQUER);
    c.fill(&eaves.grow(-1.8).edge(0.5), LACQUER.shine.fade(0.5));
    c.part(&stroke("0,8 0,16", 1.0).turn(22.5).around(8), GOLD);
    c.part(&star(8, &[11.0, 9.4]).turn(22.5), VERMILION);
    c.fill(
        &stroke("0,4 0,10.4", 0.6).turn(22.5).around(8),
        CRIMSON.dark,
    );
    eye(c, 0.0, 0.0, 3.4, AMBER);
    c.rim(RIM);
}

/// A spiked iron ball with a fire inside.
pub(crate) fn mine(c: &mut Canvas) {
    c.part(&symmetric("3.4,6 0,13").around(8), PAPER);
    c.part(&circle(8.2), LACQUER);
    c.lamp(
        &circle(5.6).edge(1.1).without(rect(1.0, 8.0, 0.0).around(3)),
        1.2,
        VERMILION.light,
    );
    c.lamp(&circle(2.4), 3.0, VERMILION.light);
    c.rim(RIM);
}

pub(crate) fn stone(c: &mut Canvas, radius: f32, seed: u32) {
    let mut dice = Dice(seed);
    let count = 6 + (radius / 8.0) as usize;
    let mut corner = |i| {
        let angle = (i as f32 + dice.range(-0.25, 0.25)) * 360.0 / count as f32;
        let inner = polar(radius * dice.range(0.5, 0.7), angle + dice.range(-9.0, 9.0));
        (
            polar(radius * dice.range(0.86, 1.0) - 1.0, angle),
            inner + LIGHT * (radius * 0.08),
        )
    };
    let (foot, top): (Vec<_>, Vec<_>) = (0..count).map(&mut corner).unzip();
    let body = polygon(foot.clone()).grow(1.0);
    c.part(&body, STONE);
    for i in 0..count {
        let next = (i + 1) % count;
        let facing = (foot[i] + foot[next]).unit().dot(LIGHT);
        let facet = polygon(vec![foot[i], foot[next], top[next], top[i]]);
        c.fill(
            &facet,
            STONE
                .dark
                .mix(STONE.light, 0.5 + 0.5 * facing + dice.range(-0.15, 0.15)),
        );
        c.fill(&facet.edge(0.4), STONE.shine.fade(0.2));
    }
    c.inlay(&polygon(top), STONE);
    let crack = stroke("2,-3 4,-1 3.6,1.4 6,3.4", 4.0 / radius + 0.1).scale(radius / 10.0);
    c.fill(&crack, STONE.dark.fade(0.8));
    for (size, distance, angle) in [(0.5, 0.58, 205.0), (0.24, 0.75, 75.0)] {
        let patch = circle(radius * size)
            .at(radius * distance, 0.0)
            .turn(angle + dice.range(-25.0, 25.0));
        let moss = patch
            .rough(radius * 0.17, 10.0)
            .rough(1.2, 2.5)
            .within(body.grow(0.2));
        c.fill(&moss.at(0.3, 0.7).within(body.clone()), INK.fade(0.4));
        c.inlay(&moss, MOSS);
        c.shade(&moss.grow(-0.6), |p, _| {
            let tuft = noise(p, 2.0) + 0.7 * noise(p, 5.0);
            if tuft > 0.0 { MOSS.shine } else { MOSS.dark }.fade(tuft.abs() * 0.5)
        });
    }
    for _ in 0..radius as usize {
        let speck = circle(dice.range(0.3, 0.7)).at(radius * dice.range(0.1, 0.78), 0.0);
        c.fill(&speck.turn(dice.range(0.0, 360.0)), STONE.shine.fade(0.35));
    }
    c.rim(STONE.shine);
}

/// A stone large enough to be sacred, so it wears a rope and paper streamers.
pub(crate) fn boulder(c: &mut Canvas) {
    stone(c, 38.0, 5);

    let sag = |x: f32| 12.0 - x * x / 130.0;
    for x in [-17.0, 0.0, 17.0] {
        let streamer =
            area("-2,0 2,0 1,5 4,5 2.6,10 5,10 3,16 -1,15 0.4,12 -2.4,12 -1,7.4 -3.4,7.4");
        c.part(&streamer.scale(0.9).at(x, sag(x)), PAPER);
    }
    for twist in -8..=8 {
        let x = twist as f32 * 4.0;
        c.part(&ellipse(3.6, 1.9).turn(-48.0 - x * 0.8).at(x, sag(x)), GOLD);
    }
}
