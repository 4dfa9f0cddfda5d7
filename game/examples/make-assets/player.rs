//! The flyer, and everything that is on its side.

use crate::canvas::Canvas;
use crate::noise::ramp;
use crate::ornament::{lantern, screen};
use crate::palette::{CEDAR, GREEN, HINOKI, INK, JADE, PAPER, PATINA, TEAL, WHITE};
use crate::shape::{Shape, area, asanoha, circle, ellipse, rect, star, stroke, symmetric};

pub(crate) fn flyer(c: &mut Canvas) {
    c.part(
        &area("1,7 5.5,9 ~8.5,14 8.5,20 ~5,16 1,14.5").pair(),
        HINOKI,
    );
    c.part(&rect(1.0, 6.0, 1.0).at(11.5, -5.0).pair(), CEDAR);
    c.inlay(&rect(1.0, 1.6, 1.0).at(11.5, -9.6).pair(), PATINA);
    c.part(
        &area("4,3 16,4 15,13 ~12,9.5 10.5,9.5 9.5,11.5 4,8").pair(),
        CEDAR,
    );
    c.part(
        &area("3,-8.5 ~13,-5 18.5,1 ~20.5,6 20,13.5 ~16,6.5 3,6").pair(),
        HINOKI,
    );
    screen(
        c,
        &area("7.5,-3.6 ~13,-1.5 16.4,2.4 17.4,6.2 ~13,3.6 7.5,3.4").pair(),
        5.0,
        PATINA,
        HINOKI.light.fade(0.8),
    );
    c.part(&rect(2.6, 2.0, 0.8).at(0.0, 14.5), CEDAR);
    c.part(&symmetric("0,-20.3 ~4,-15 5.6,-5 ~7,5 3.2,13.5"), HINOKI);
    c.inlay(&symmetric("0,-16.5 1.5,-11 0,-8.6"), PATINA);
    c.inlay(&symmetric("0.9,8 1.9,12"), CEDAR);
    c.glow(&circle(4.0), 7.0, TEAL.fade(0.6));
    lantern(c, 0.0, 0.0, 4.4, 5.6, PATINA, CEDAR);
    c.rim(TEAL.fade(0.8));
}

pub(crate) fn flame(c: &mut Canvas) {
    let tongue = symmetric("0,-11.5 ~4.8,-11 4.2,-5 ~3,3 0,12.5");
    c.glow(&tongue, 3.6, TEAL.fade(0.5));
    c.shade(&tongue, |p, depth| {
        TEAL.mix(WHITE, ramp(0.8, 3.2, depth))
            .fade(ramp(15.0, -4.0, p.y))
    });
}

pub(crate) fn hit_point(c: &mut Canvas) {
    c.glow(&circle(4.6), 2.2, TEAL);
    c.fill(&circle(5.0), TEAL.mix(WHITE, 0.4));
    c.fill(&circle(4.2), INK);
    c.fill(&circle(3.0), WHITE);
}

pub(crate) fn shield(c: &mut Canvas) {
    let dome = circle(28.0);
    c.shade(&dome, |_, depth| TEAL.fade(0.25 * ramp(12.0, 0.0, depth)));
    c.shade(&dome.ruled(0.6, |p| asanoha(p, 12.0)), |p, _| {
        TEAL.fade(0.7 * ramp(17.0, 28.0, p.length()))
    });
    c.glow(&dome.edge(0.8), 3.4, TEAL.fade(0.7));
    c.fill(&dome.edge(1.0), TEAL.mix(WHITE, 0.65));
    c.fill(&star(2, &[1.8, 2.8]).at(0.0, 28.0).around(6), WHITE);
}

pub(crate) fn shot(c: &mut Canvas) {
    let dart = symmetric("0,-10.5 ~3,-7 2.6,-4 ~1.8,3 0,11.5").turn(90.0);
    c.glow(&dart, 2.4, TEAL.fade(0.4));
    c.shade(&dart, |p, depth| {
        TEAL.mix(WHITE, 0.7 * ramp(0.7, 2.4, depth))
            .fade(ramp(-14.0, 2.0, p.x))
    });
}

fn badge(c: &mut Canvas, glyph: &Shape) {
    let plate = rect(11.0, 11.0, 5.0);
    c.glow(&plate, 3.0, GREEN);
    c.fill(&plate, GREEN.mix(WHITE, 0.8));
    c.fill(&plate.grow(-1.3), JADE.dark);
    c.inlay(&plate.grow(-1.8), JADE);
    c.glow(&glyph.at(0.0, 0.6), 1.8, JADE.dark.mix(INK, 0.4));
    c.fill(glyph, WHITE);
}

fn bomb() -> Shape {
    let ball = circle(4.9)
        .at(-1.1, 1.7)
        .without(stroke("-4,1.4 ~-3.7,-0.9 -1.6,-1.2", 1.0));
    ball.or(stroke("1.4,-1.4 2.4,-2.6", 2.8))
        .or(star(4, &[2.8, 0.9]).at(4.6, -4.8))
}

pub(crate) fn pickup_shield(c: &mut Canvas) {
    let plate = symmetric("0,-7 ~3,-5 6,-5 ~6.5,4 0,7.4");
    badge(
        c,
        &plate.without(plate.grow(-1.6).within(rect(5.0, 9.0, 0.0).at(5.0, 0.0))),
    );
}

pub(crate) fn pickup_spread(c: &mut Canvas) {
    let arrow = symmetric("0,-13.6 2.5,-9.2 0.85,-9.4 0.85,0");
    badge(
        c,
        &arrow.or(arrow.scale(0.88).turn(35.0).pair()).at(0.0, 6.4),
    );
}

pub(crate) fn pickup_speed(c: &mut Canvas) {
    let chevron = symmetric("0,-4 5.8,0.6 5.8,4 0,-0.6");
    badge(c, &chevron.at(0.0, -3.0).or(chevron.at(0.0, 2.6)));
}

pub(crate) fn pickup_bomb(c: &mut Canvas) {
    badge(c, &bomb());
}

pub(crate) fn pickup_life(c: &mut Canvas) {
    badge(
        c,
        &symmetric("0,-3 ~1.5,-6 4,-5.5 ~7,-4.6 6.6,-1.2 ~6,2.6 0,6.8"),
    );
}

pub(crate) fn icon_life(c: &mut Canvas) {
    c.part(
        &symmetric("0,-7 ~1.8,-5 2.3,-2.6 ~5,-1.6 6.6,0.8 6.8,5 ~5,3 2.4,3 3,6.8 0,5"),
        HINOKI,
    );
    c.part(&ellipse(1.4, 1.9), PATINA);
}

pub(crate) fn icon_bomb(c: &mut Canvas) {
    c.part(&bomb().scale(0.88), PAPER);
    c.part(&circle(4.4).at(-1.0, 1.5), PATINA);
    c.fill(&stroke("-3.6,1.3 ~-3.4,-0.8 -1.4,-1.1", 1.0), WHITE);
}
