//! The Ash King stalks, fires a beam, and throws a ring of bolts. When he is half beaten he calls bats.

use std::f32::consts::TAU;

use kumiki_app::prelude::*;

use crate::components::{Beaten, Damage, HEROES, Health, steer};
use crate::quest::{HasQuest, Quest};

const BEAM_LENGTH: f32 = 400.0;
const BEAM_WIDTH: f32 = 10.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Boss {
    speed: f32,
    is_awake: bool,
    /// The ticks that he has spent in this round of `MOVES`.
    ticks: u32,
    doing: Move,
    /// From him to where the beam ends.
    beam: Vec2,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Move {
    #[default]
    Rest,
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

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Boss>("boss").requires("health");
    app.catalog
        .not_for_designers::<Boss>(&["ticks", "doing", "beam"]);
    app.reserve_paths("king");
    app.on(wake);
    app.on(choose_move);
    app.on(stalk);
    app.on(blaze);
    app.on(throw_ring);
    app.on(burn);
    app.on(fall);
    app.draw_room(draw_beam);
}

fn wake<G>(_: &mut Cue, (boss, look): (&mut Boss, &mut Look), _: &mut Context, _: &mut G) {
    boss.is_awake = true;
    look.play("stalk");
}

fn choose_move(
    _: &mut Step,
    (boss, look): (&mut Boss, &mut Look),
    _: &mut Context,
    game: &mut (impl HasQuest + HasSequences),
) {
    if !boss.is_awake || game.is_in_sequence() || game.quest().prey().is_none() {
        boss.doing = Move::Rest;
        return;
    }
    let next = MOVES.into_iter().find(|&(_, end)| boss.ticks < end);
    boss.ticks = next.map_or(0, |_| boss.ticks + 1);
    boss.doing = next.map_or(Move::Stalk, |(doing, _)| doing);
    look.play(match boss.doing {
        Move::Stalk => "stalk",
        _ => "cast",
    });
}

/// The beam goes where he last saw a hero before he stopped, which gives them time to step aside.
fn stalk(
    _: &mut Step,
    (boss, body, place): (&mut Boss, &mut Body, &Place),
    _: &mut Context,
    game: &mut (impl HasQuest + HasPaths + HasRooms),
) {
    let hero = game.quest().nearest_hero(place.at);
    let Some(hero) = hero.filter(|_| boss.doing == Move::Stalk) else {
        return steer(body, Vec2::ZERO);
    };
    let way = game.way_to(body, place, hero);
    steer(body, way.unwrap_or_default() * boss.speed);

    let aim = (hero - place.at).normalize_or(Vec2::Y) * BEAM_LENGTH;
    let wall = game.tiles().ray(place.at, aim, &[]);
    boss.beam = aim * wall.map_or(1.0, |wall| wall.fraction);
}

fn blaze(
    _: &mut Step,
    (boss, place): (&Boss, &Place),
    cx: &mut Context,
    game: &mut (impl HasStrikes + HasEffects),
) {
    if boss.doing == Move::Fire {
        let beam = Reach::turned_box(place.at, boss.beam, boss.beam.length(), BEAM_WIDTH);
        game.strike(cx.me(), beam, HEROES);
    }
    if boss.ticks % 8 == 0 {
        match boss.doing {
            Move::Aim | Move::Gather => game.effect("gather", place.at - vec2(0.0, 14.0)),
            Move::Fire => game.effect_toward("beam", place.at + boss.beam, -boss.beam),
            _ => {}
        }
    }
}

fn throw_ring(
    _: &mut Step,
    (boss, health, place): (&Boss, &Health, &Place),
    cx: &mut Context,
    game: &mut (impl HasPrefabs + HasRandom + HasEffects),
) {
    if boss.doing != Move::Ring {
        return;
    }
    let from = place.at;
    let is_angry = health.lost > health.left();
    let count = if is_angry { 14 } else { 9 };
    let first = game.random().direction();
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
    cx.send(hit.other, Damage::new(1, direction));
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
        match boss.doing {
            Move::Aim => line(1.0, Color::hex(0xff6a4a).faded(0.4 + 0.6 * pulse)),
            Move::Fire => {
                line(BEAM_WIDTH + 4.0 * pulse, Color::hex(0xe0402a).faded(0.6));
                line(BEAM_WIDTH - 3.0, Color::hex(0xffb040));
                line(3.0, Color::WHITE);
            }
            _ => {}
        }
    });
}
