//! The Ash King stalks, fires a beam, and throws a ring of bolts. When he is half beaten he calls bats.

use std::f32::consts::TAU;

use kumiki_app::prelude::*;

use crate::components::{Beaten, Damage, HEROES, Health, steer};
use crate::quest::Quest;

const BEAM_LENGTH: f32 = 400.0;
const BEAM_WIDTH: f32 = 10.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Boss {
    speed: f32,
    is_awake: bool,
    /// The ticks that he has spent in this round of `MOVES`.
    ticks: u32,
    /// From him to where the beam ends.
    beam: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Stalk,
    Aim,
    Fire,
    Gather,
    Ring,
}

/// Each with the tick at which it ends.
const MOVES: [(Move, u32); 6] = [
    (Move::Stalk, 120),
    (Move::Aim, 175),
    (Move::Fire, 200),
    (Move::Stalk, 320),
    (Move::Gather, 370),
    (Move::Ring, 371),
];

impl Boss {
    fn doing(&self) -> Option<Move> {
        let (doing, _) = MOVES.into_iter().find(|&(_, end)| self.ticks < end)?;
        self.is_awake.then_some(doing)
    }
}

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Boss>("boss").requires("health");
    app.catalog.not_for_designers::<Boss>(&["ticks", "beam"]);
    app.reserve_paths("king");
    app.on(wake);
    app.on(fight);
    app.on(burn);
    app.on(fall);
    app.draw_room(draw_beam);
}

fn wake<G>(_: &mut Cue, (boss, look): (&mut Boss, &mut Look), _: &mut Context, _: &mut G) {
    boss.is_awake = true;
    look.play("stalk");
}

fn fight(
    _: &mut Step,
    (boss, health, body, look, place): (&mut Boss, &Health, &mut Body, &mut Look, &Place),
    cx: &mut Context,
    game: &mut Game<Quest>,
) {
    let hero = game.state.nearest_hero(place.at);
    let Some((doing, hero)) = boss.doing().zip(hero).filter(|_| !game.is_in_sequence()) else {
        return steer(body, Vec2::ZERO);
    };
    boss.ticks = (boss.ticks + 1) % MOVES[MOVES.len() - 1].1;
    look.play(if doing == Move::Stalk {
        "stalk"
    } else {
        "cast"
    });

    let mut way = None;
    match doing {
        Move::Stalk => {
            way = game.way_to(body, place, hero);
            let aim = (hero - place.at).normalize_or(Vec2::Y) * BEAM_LENGTH;
            let wall = game.tiles.ray(place.at, aim, &[]);
            boss.beam = aim * wall.map_or(1.0, |wall| wall.fraction);
        }
        Move::Aim | Move::Gather if boss.ticks % 8 == 0 => {
            game.effect("gather", place.at - vec2(0.0, 14.0))
        }
        Move::Aim | Move::Gather => {}
        Move::Fire => {
            let beam = Reach::turned_box(place.at, boss.beam, boss.beam.length(), BEAM_WIDTH);
            game.strike(cx.me(), beam, HEROES);
            if boss.ticks % 8 == 0 {
                game.effect_toward("beam", place.at + boss.beam, -boss.beam);
            }
        }
        Move::Ring => throw_ring(place.at, health.lost > health.left(), cx, game),
    }
    steer(body, way.unwrap_or_default() * boss.speed);
}

fn throw_ring(from: Vec2, is_angry: bool, cx: &mut Context, game: &mut Game<Quest>) {
    let count = if is_angry { 14 } else { 9 };
    let first = game.random.direction();
    for index in 0..count {
        let direction = Vec2::from_angle(TAU * index as f32 / count as f32).rotate(first);
        game.spawn_with(cx, "bolt", from, |body: &mut Body| {
            body.velocity = direction * 70.0
        });
    }
    if is_angry {
        game.spawn(cx, "bat", from - Vec2::X * 4.0);
        game.spawn(cx, "bat", from + Vec2::X * 4.0);
    }
    game.effect("roar", from);
}

fn burn<G>(hit: &mut Hit, boss: &Boss, cx: &mut Context, _: &mut G) {
    let across = boss.beam.perp().normalize_or_zero();
    let direction = across * across.dot(hit.direction).signum();
    cx.send(
        hit.other,
        Damage {
            amount: 1,
            direction,
        },
    );
}

fn fall(_: &mut Beaten, _: &Boss, _: &mut Context, game: &mut (impl HasSequences + HasEffects)) {
    game.hit_stop(24);
    game.start_sequence("ending");
}

fn draw_beam(world: &World<Quest>, cx: &mut Draw) {
    cx.canvas.set_layer(layers::EFFECTS);
    world.actors.each::<(&Boss, &Place)>(|(boss, place)| {
        let from = place.drawn(cx.alpha);
        let mut line = |width, color| {
            cx.canvas
                .line(from.into(), (from + boss.beam).into(), width, color)
        };
        let pulse = (boss.ticks % 6) as f32 / 6.0;
        match boss.doing() {
            Some(Move::Aim) => line(1.0, Color::hex(0xff6a4a).faded(0.4 + 0.6 * pulse)),
            Some(Move::Fire) => {
                line(BEAM_WIDTH + 4.0 * pulse, Color::hex(0xe0402a).faded(0.6));
                line(BEAM_WIDTH - 3.0, Color::hex(0xffb040));
                line(3.0, Color::WHITE);
            }
            _ => {}
        }
    });
}
