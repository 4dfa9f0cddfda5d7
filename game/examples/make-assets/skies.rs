//! The three backgrounds. They stay dark and flat so that nothing in them reads as a threat.

use std::f32::consts::TAU;

use crate::canvas::{Canvas, LIGHT};
use crate::noise::{Dice, PERIOD, cell, noise, ramp};
use crate::palette::{Color, INK, rgb};
use crate::shape::{Point, Shape, asanoha, circle, every, point, rect, stroke, symmetric};

const LAMPLIGHT: Color = rgb(0xc08048);

/// A layer of cut paper: a soft shadow, a flat colour and a moonlit edge.
fn layer(c: &mut Canvas, shape: &Shape, height: f32, color: Color, edge: Color) {
    c.glow(
        &shape.at(height * 0.4, height * 0.8),
        height * 1.6,
        INK.fade(0.36),
    );
    c.shade(shape, |p, depth| {
        if depth > 2.5 {
            return color;
        }
        color.mix(
            edge,
            ramp(2.5, 0.5, depth) * (0.35 + 0.65 * shape.slope(p).dot(LIGHT)),
        )
    });
}

fn tree(c: &mut Canvas, dice: &mut Dice, at: Point, size: f32, dark: Color, light: Color) {
    let tone = dice.range(0.0, 0.35);
    for (tier, lobes) in [(0.0, 7), (1.0, 5)] {
        let crown = circle(0.42)
            .at(0.6, 0.0)
            .around(lobes)
            .or(circle(0.7))
            .turn(dice.range(0.0, 90.0));
        let crown = crown
            .scale(size * (1.0 - 0.42 * tier))
            .at(at.x - tier, at.y - tier * 2.0);
        layer(
            c,
            &crown,
            3.5 - 2.0 * tier,
            dark.mix(light, tone + 0.22 * tier),
            light,
        );
    }
}

fn lamp(c: &mut Canvas, x: f32, y: f32) {
    c.glow(&circle(1.0).at(x, y), 17.0, LAMPLIGHT.fade(0.17));
    c.fill(&rect(1.4, 1.4, 0.5).at(x, y), LAMPLIGHT.fade(0.38));
}

/// A hipped, tiled roof; `half` is half its size.
fn roof(c: &mut Canvas, at: Point, half: Point, dark: Color, light: Color) {
    let eaves = Shape::new(at, half.length() + 4.0, move |p| {
        let (x, y) = ((p.x - at.x).abs(), (p.y - at.y).abs());
        let sweep = half.x.min(half.y) * 0.09 * ramp(0.5, 1.3, (x / half.x).min(y / half.y));
        (x - half.x).max(y - half.y) - sweep
    });
    let height = half.x.min(half.y).sqrt() * 1.3;
    c.glow(
        &rect(half.x, half.y, 0.0).at(at.x + height * 0.4, at.y + height * 0.8),
        height * 1.6,
        INK.fade(0.6),
    );
    c.shade(&eaves, |p, depth| {
        let p = p - at;
        let (x, y) = (half.x - p.x.abs(), half.y - p.y.abs());
        let (along, facing) = if x < y {
            (p.y, p.x.signum() * LIGHT.x)
        } else {
            (p.x, p.y.signum() * LIGHT.y)
        };
        let tiles =
            0.17 * ramp(1.8, 0.4, every(5.0, along)) - 0.06 * ramp(1.0, 0.0, every(7.0, depth));
        let spine = if half.x > half.y { p.y } else { p.x };
        let ridge = ((x - y).abs() * 0.7).min(if (x < y) == (half.x > half.y) {
            9.0
        } else {
            spine.abs()
        });
        let slope = dark.mix(light, 0.3 + 0.24 * facing + tiles + depth * 0.003);
        slope.mix(light, 0.85 * ramp(1.8, 0.8, ridge.min(depth)))
    });
}

/// Seigaiha: the centre of the overlapping wave that shows at `p`, and the distance to it.
fn wave(p: Point) -> (Point, f32) {
    let nearest_row = (p.y / 10.0).floor() as i32;
    let waves = (-2..=3).rev().map(|step| {
        let row = nearest_row + step;
        let shift = row.rem_euclid(2) as f32 * 20.0;
        let centre = point(
            ((p.x - shift) / 40.0).round() * 40.0 + shift,
            row as f32 * 10.0,
        );
        (centre, (p - centre).length())
    });
    waves
        .into_iter()
        .find(|&(_, distance)| distance < 22.0)
        .unwrap_or((p, 0.0))
}

pub(crate) fn sea(c: &mut Canvas) {
    c.wash(|p| {
        let (centre, distance) = wave(p);
        let swell = noise(centre, 160.0) + 0.4 * noise(centre, 64.0);
        let water = rgb(0x0c1232).mix(
            rgb(0x16235a),
            0.36 + 0.3 * swell + 0.2 * noise(p, 320.0) + distance * 0.006,
        );
        let crest = ramp(1.3, 0.3, every(5.2, distance)) * ramp(0.0, 24.0, distance);
        water.mix(
            rgb(0x30488c),
            crest * (0.07 + 0.36 * ramp(-0.35, 0.7, swell)),
        )
    });
    let mut dice = Dice(11);
    let islets = [
        (-190.0, -190.0, 62.0),
        (-112.0, -128.0, 15.0),
        (196.0, 20.0, 70.0),
        (128.0, 112.0, 19.0),
        (-150.0, 190.0, 34.0),
        (120.0, -235.0, 24.0),
    ];
    let shore = |(x, y, size): (f32, f32, f32)| {
        circle(size)
            .at(x, y)
            .rough(size * 0.42, 64.0)
            .rough(4.0, 20.0)
    };
    for land in islets.map(shore) {
        c.glow(&land.grow(14.0), 30.0, rgb(0x172c5c).fade(0.95));
    }
    for land in islets.map(shore) {
        for (out, strength) in [(5.0, 0.55), (12.0, 0.32), (21.0, 0.18)] {
            c.shade(&land.grow(out).edge(1.3), |p, _| {
                rgb(0x4664a4)
                    .fade(strength * ramp(-0.5, 0.2, noise(p + point(out * 9.0, 0.0), 32.0)))
            });
        }
    }
    for (x, y, size) in islets {
        let land = shore((x, y, size));
        layer(c, &land, 2.0, rgb(0x29325c), rgb(0x3e4a7c));
        layer(
            c,
            &land.grow(-6.0).rough(4.0, 16.0),
            3.0,
            rgb(0x172a48),
            rgb(0x2c4668),
        );
        layer(
            c,
            &land.grow(-26.0).rough(7.0, 32.0),
            4.0,
            rgb(0x1b3450),
            rgb(0x305070),
        );
        for _ in 0..(size * size / 60.0) as usize {
            let at = point(x + dice.range(-size, size), y + dice.range(-size, size));
            if land.distance(at) < -10.0 && (size < 50.0 || (at - point(x, y)).length() > 33.0) {
                let crown = dice.range(7.0, 12.0);
                tree(c, &mut dice, at, crown, rgb(0x10243c), rgb(0x2a506a));
            }
        }
        if size > 50.0 {
            roof(
                c,
                point(x, y - 3.0),
                point(17.0, 12.0),
                rgb(0x181a3a),
                rgb(0x484a7c),
            );
            lamp(c, x - 8.0, y + 17.0);
            lamp(c, x + 8.0, y + 17.0);
        }
    }
    for (x, y, heading) in [
        (-40.0, 40.0, 20.0),
        (50.0, -130.0, -35.0),
        (60.0, 255.0, -10.0),
    ] {
        let place = |s: Shape| s.turn(heading).at(x, y);
        c.fill(
            &place(stroke("4,4 ~6,20 13,36", 1.0).pair()),
            rgb(0x4664a4).fade(0.25),
        );
        layer(
            c,
            &place(symmetric("0,-13 ~6,-4 3.4,11")),
            2.0,
            rgb(0x2a2a4c),
            rgb(0x46446c),
        );
        layer(
            c,
            &place(rect(3.0, 4.0, 1.0).at(0.0, 3.0)),
            1.0,
            rgb(0x1a1a38),
            rgb(0x46446c),
        );
    }
}

/// Where the middle of the river is at the height `y`.
fn river(y: f32) -> f32 {
    let turn = y / PERIOD * TAU;
    62.0 * libm::sinf(turn) + 22.0 * libm::sinf(2.0 * turn + 1.0)
}

/// The distance from the river's bank.
fn inland(p: Point) -> f32 {
    let drift = (river(p.y + 1.0) - river(p.y - 1.0)) / 2.0;
    (p.x - river(p.y)).abs() / (1.0 + 0.5 * drift * drift).sqrt() - 30.0 + 5.0 * noise(p, 64.0)
}

pub(crate) fn valley(c: &mut Canvas) {
    let height =
        |p: Point| (inland(p) + 44.0 * noise(p, 128.0) * ramp(0.0, 80.0, inland(p))) / 21.0;
    c.wash(|p| {
        let (level, step) = (height(p).floor(), height(p).rem_euclid(1.0));
        if level < 0.0 {
            let flow = point((p.x - river(p.y)) * 7.0, p.y);
            let ripple = ramp(0.3, 0.55, noise(flow, 40.0)) * 0.25
                + ramp(1.4, 0.2, (inland(p) + 4.0).abs()) * 0.3;
            let water = rgb(0x0f3442).mix(rgb(0x0a2234), -inland(p) / 28.0);
            return water
                .mix(rgb(0x27586a), ripple)
                .mix(rgb(0x061a1e), ramp(-2.5, 0.0, inland(p)));
        }
        let along = p.y + level * 47.0 + 16.0 * noise(p, 80.0);
        let plot = cell(
            level as i32 * (p.x - river(p.y)).signum() as i32,
            ((along / 128.0).floor() as i32).rem_euclid(5),
        );
        let crop = if plot > 0.72 {
            rgb(0x12363e)
        } else {
            rgb(0x0c2724).mix(rgb(0x17392c), plot * 1.3)
        };
        let rows = 0.1 * ramp(0.08, 0.0, every(0.2, step)) * f32::from(plot < 0.4);
        let bank = ramp(0.13, 0.06, step).max(0.6 * ramp(1.5, 0.4, every(128.0, along)));
        let field = crop.mix(rgb(0x285240), rows + bank * 0.7);
        field.mix(
            rgb(0x061a1e),
            0.75 * ramp(0.62, 1.0, step) + 0.25 * ramp(0.04, 0.0, step),
        )
    });
    let mut dice = Dice(23);
    let homes = [
        point(-95.0, 130.0),
        point(-62.0, 168.0),
        point(75.0, -150.0),
        point(108.0, -112.0),
    ];
    // Rows are planted out of order; from top to bottom, the overlap would show where the tile joins.
    for row in (0..37).map(|i| i * 14 % 37) {
        for column in 0..25 {
            let jitter = point(dice.range(-8.0, 8.0), dice.range(-7.0, 7.0));
            let at = point(
                column as f32 * 20.0 - 240.0,
                (row as f32 / 37.0 - 0.5) * PERIOD,
            ) + jitter;
            let wooded =
                at.x.abs() + 75.0 * noise(at, 128.0) > 168.0 || dice.range(0.0, 1.0) < 0.018;
            if wooded && inland(at) > 16.0 && homes.iter().all(|&home| (home - at).length() > 32.0)
            {
                let size = dice.range(12.0, 20.0);
                tree(c, &mut dice, at, size, rgb(0x081f20), rgb(0x1f4c40));
            }
        }
    }
    for home in homes {
        roof(c, home, point(16.0, 11.0), rgb(0x101e22), rgb(0x3a524c));
        lamp(c, home.x + 6.0, home.y + 16.0);
    }
    for float in 0..13 {
        let y = float as f32 * 49.0 - 320.0 + dice.range(0.0, 30.0);
        lamp(c, river(y) + dice.range(-19.0, 19.0), y);
    }
    let span = |s: Shape| s.turn(8.0).at(river(150.0), 150.0);
    let deck = rect(42.0, 9.0, 1.0);
    layer(c, &span(deck.clone()), 6.0, rgb(0x2e2c2a), rgb(0x443c34));
    c.fill(&span(deck.ruled(1.0, |p| every(5.0, p.x))), INK.fade(0.35));
    layer(
        c,
        &span(rect(44.0, 1.3, 1.0).at(0.0, 9.0).around(2)),
        1.5,
        rgb(0x4c2a28),
        rgb(0x603630),
    );
}

pub(crate) fn fortress(c: &mut Canvas) {
    let (dark, light) = (rgb(0x150c22), rgb(0x46305a));
    c.wash(|p| {
        if p.x.abs() < 92.0 {
            let paper = rgb(0x1c0e26).mix(
                rgb(0x3a1634),
                0.4 + 0.5 * noise(p, 160.0) + 0.25 * ramp(90.0, 0.0, p.x.abs()),
            );
            let shadow = 0.3 * ramp(2.4, 0.6, asanoha(p + LIGHT * 2.0, 40.0));
            return paper
                .mix(INK, shadow)
                .mix(rgb(0x44264a), 0.8 * ramp(1.5, 0.5, asanoha(p, 40.0)));
        }
        let row = (p.y / 16.0).floor();
        let along = p.x + row.rem_euclid(2.0) * 12.0;
        let slab = rgb(0x1a1026).mix(
            rgb(0x241631),
            cell((along / 24.0).floor() as i32, row as i32),
        );
        slab.mix(
            INK,
            0.4 * ramp(1.3, 0.3, every(16.0, p.y).min(every(24.0, along))),
        )
    });
    let mut dice = Dice(31);
    for side in [-1.0, 1.0] {
        c.wash(|p| INK.fade(0.5 * ramp(14.0, 3.0, (p.x - side * 94.0).abs())));
        c.wash(|p| {
            let off = (p.x - side * 94.0).abs();
            rgb(0x36162c)
                .mix(rgb(0x54243a), ramp(2.0, 3.5, off))
                .fade(4.5 - off)
        });
        for post in 0..8 {
            let y = post as f32 * 80.0 - 280.0;
            layer(
                c,
                &rect(6.0, 6.0, 1.0).at(side * 94.0, y),
                3.0,
                rgb(0x2a1830),
                light,
            );
            lamp(c, side * 94.0, y);
        }
        let shift = side * 130.0;
        let garden = point(side * 178.0, 20.0 + shift);
        let gravel = rect(58.0, 52.0, 4.0).at(garden.x, garden.y);
        layer(c, &gravel, 1.0, rgb(0x241934), light);
        let raked = gravel.grow(-4.0).ruled(1.2, move |p| {
            let out = (p - garden).length();
            every(5.0, if out < 36.0 { out } else { p.y })
        });
        c.fill(&raked, light.fade(0.35));
        layer(
            c,
            &circle(10.0).at(garden.x, garden.y).rough(4.0, 16.0),
            3.0,
            rgb(0x2c2440),
            light,
        );
        for (x, y) in [
            (44.0, -36.0),
            (54.0, -14.0),
            (24.0, -46.0),
            (-40.0, 40.0),
            (50.0, 40.0),
        ] {
            let size = dice.range(13.0, 18.0);
            tree(
                c,
                &mut dice,
                garden + point(side * x, y),
                size,
                rgb(0x2a1230),
                rgb(0x58284e),
            );
        }
        for (x, y, half_width, half_height, tiers) in [
            (215.0, -200.0, 26.0, 130.0, 1),
            (180.0, -120.0, 66.0, 60.0, 3),
            (146.0, -250.0, 30.0, 44.0, 1),
            (190.0, 130.0, 74.0, 32.0, 1),
            (176.0, 240.0, 58.0, 52.0, 2),
        ] {
            for tier in 0..tiers {
                let inset = tier as f32 * 19.0;
                roof(
                    c,
                    point(side * x, y + shift),
                    point(half_width - inset, half_height - inset),
                    dark,
                    light,
                );
            }
        }
    }
    roof(c, point(0.0, -40.0), point(104.0, 22.0), dark, light);
    roof(c, point(0.0, -40.0), point(52.0, 34.0), dark, light);
}
