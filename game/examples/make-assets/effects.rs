//! Enemy bullets, and the white particles that the game tints.

use crate::canvas::Canvas;
use crate::noise::{noise, ramp};
use crate::palette::{AMBER, Color, INK, PINK, VIOLET, WHITE};
use crate::shape::{Shape, area, circle, point, rect, star, symmetric};

/// The dark line between ring and glow keeps a bullet readable over an explosion.
fn bullet(c: &mut Canvas, body: &Shape, core: &Shape, color: Color) {
    c.glow(&body.grow(0.8), 2.0, color.fade(0.8));
    c.fill(&body.grow(0.9), INK.mix(color, 0.12));
    c.fill(body, color);
    c.glow(core, 1.3, WHITE.fade(0.7));
    c.fill(core, WHITE);
}

pub(crate) fn orb(c: &mut Canvas) {
    bullet(c, &circle(5.8), &circle(3.3), PINK);
}

pub(crate) fn needle(c: &mut Canvas) {
    let body = symmetric("0,-9.2 ~3.3,-5.5 3.2,-2 ~3,3 0,9.2").turn(90.0);
    bullet(c, &body, &body.grow(-1.5), AMBER);
}

pub(crate) fn star_shot(c: &mut Canvas) {
    bullet(
        c,
        &star(5, &[6.4, 3.6]).grow(0.8).turn(90.0),
        &star(5, &[3.8, 2.3]).grow(0.3).turn(90.0),
        VIOLET,
    );
}

pub(crate) fn glow(c: &mut Canvas) {
    c.wash(|p| {
        let near = ramp(16.0, 0.0, p.length());
        WHITE.fade(near * (0.35 + 0.65 * near))
    });
}

pub(crate) fn spark(c: &mut Canvas) {
    let streak = area("7,0 4,-1.3 -7.4,0 4,1.3");
    c.glow(&streak, 1.7, WHITE.fade(0.5));
    c.shade(&streak, |p, _| WHITE.fade(ramp(-9.0, 2.0, p.x)));
}

pub(crate) fn ring(c: &mut Canvas) {
    let wave = circle(44.5);
    c.shade(&wave, |_, depth| WHITE.fade(0.22 * ramp(10.0, 0.0, depth)));
    c.glow(&wave.edge(1.0), 2.4, WHITE.fade(0.6));
    c.fill(&wave.edge(1.4), WHITE);
}

pub(crate) fn smoke(c: &mut Canvas) {
    c.wash(|p| {
        let billow = p.length() + 2.4 * noise(p + point(3.0, 5.0), 8.0);
        WHITE.fade(ramp(14.5, 6.0, billow) * (0.72 + 0.16 * noise(p, 10.0) + 0.08 * noise(p, 4.0)))
    });
}

pub(crate) fn shard(c: &mut Canvas) {
    c.fill(&area("-4.2,2.4 -1.4,-1.8 4.4,-2.8 1,1.8"), WHITE.fade(0.7));
    c.fill(&area("-4.2,2.4 -1.4,-1.8 4.4,-2.8"), WHITE);
}

/// Suyari-gasumi: the long bands of mist in a picture scroll.
pub(crate) fn cloud(c: &mut Canvas) {
    let band = |x, y, half_width| rect(half_width, 7.0, 7.0).at(x, y);
    let neck = |x: f32, y| {
        let hollows = circle(3.0).at(15.0, 0.0).pair();
        rect(15.0, 5.0, 0.0).without(hollows).at(x, y)
    };
    let bands = band(-4.0, 0.0, 68.0)
        .or(band(20.0, -20.0, 38.0))
        .or(band(-22.0, 20.0, 42.0));
    let mist = bands.or(neck(22.0, -10.0)).or(neck(-18.0, 10.0));
    c.glow(&mist, 8.0, WHITE.fade(0.3));
    c.shade(&mist, |p, _| {
        let wisps = 0.12 * noise(point(p.x * 0.25, p.y), 8.0);
        WHITE.fade((0.6 + wisps - p.y / 160.0) * ramp(110.0, 10.0, p.x.abs()))
    });
}
