//! What foes do besides moving and firing: hunting the player, burning out, and breaking up.

use glam::Vec2;
use kumiki_actor::{Added, Context, Others};

use serde::{Deserialize, Serialize};

use crate::components::{Drops, Position};
use crate::mediator::HasScene;
use crate::messages::{APPLY, Destroyed, MODIFY, Move, Push, REACT};
use crate::setup::Setup;
use crate::units::{FASTEST, LONGEST, per_tick, ticks, turned};

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Homing {
    speed: f32,
    turn: f32,
    /// Degrees clockwise from straight down.
    #[serde(default)]
    heading: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Lifetime {
    seconds: f32,
}

pub(super) fn register<G: HasScene + 'static>(setup: &mut Setup<G>) {
    setup
        .component::<Homing>("homing")
        .range("speed", 0.0..=FASTEST)
        .range("turn", 0.0..=FASTEST);
    setup
        .component::<Lifetime>("lifetime")
        .range("seconds", 0.0..=LONGEST);
    setup
        .component::<Drops>("drops")
        .range("count", 0.0..=64.0)
        .range("speed", 0.0..=FASTEST);
    setup.catalog.not_for_designers::<Homing>(&["heading"]);

    setup.wiring.on(seek).stage(MODIFY);
    setup.wiring.on(chase).stage(APPLY);
    setup.wiring.hook(light_fuse);
    setup.wiring.on(scatter).stage(REACT);
}

fn seek(
    _: &mut Move,
    (homing, position, positions): (&mut Homing, &Position, Others<Position>),
    _: &mut Context,
    game: &mut impl HasScene,
) {
    if let Some(aim) = game.scene().aim(position.now, &positions) {
        let ahead = turned(Vec2::Y, homing.heading);
        let off = libm::atan2f(ahead.perp_dot(aim), ahead.dot(aim)).to_degrees();
        let most = per_tick(homing.turn);
        homing.heading = (homing.heading + off.clamp(-most, most)) % 360.0;
    }
}

fn chase(
    _: &mut Move,
    (homing, position): (&Homing, &mut Position),
    _: &mut Context,
    game: &mut impl HasScene,
) {
    let ahead = turned(Vec2::Y, homing.heading);
    position.now += ahead * per_tick(homing.speed) + game.scene().view.step;
}

fn light_fuse<G>(_: &mut Added<Lifetime>, lifetime: &Lifetime, cx: &mut Context, _: &mut G) {
    cx.send_after(cx.me(), ticks(lifetime.seconds), Destroyed);
}

fn scatter(
    _: &mut Destroyed,
    (drops, position): (&Drops, &Position),
    cx: &mut Context,
    game: &mut impl HasScene,
) {
    let scene = game.scene();
    let first = scene.dice.direction() * drops.speed;
    for index in 0..drops.count {
        if let Some(dropped) = scene.spawn(cx, &drops.prefab, position.now) {
            let angle = 360.0 * f32::from(index) / f32::from(drops.count);
            cx.send(dropped, Push(turned(first, angle)));
        }
    }
}
