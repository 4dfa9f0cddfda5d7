//! The ship: steering, bombs, lives, and a moment of safety after a hit.

use kumiki_actor::{Added, Context, With};
use kumiki_services::HasAudio;
use serde::{Deserialize, Serialize};

use crate::components::{Invulnerable, Pilot, Position};
use crate::media::{Hue, Sound};
use crate::mediator::{HasArmory, HasEffects, HasScene, HasScoreboard, MOST_HELD};
use crate::messages::{
    APPLY, Blast, Damage, Destroyed, GUARD, Linger, PREPARE, Pace, REACT, Steer,
};
use crate::setup::Setup;
use crate::units::{EDGE, FASTEST, per_tick};

const SAFE_TICKS: u32 = 150;
const BOMB_DAMAGE: u32 = 30;

/// The time of safety may be over.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Recover;

pub(super) fn register<G>(setup: &mut Setup<G>)
where
    G: HasArmory + HasAudio + HasEffects + HasScene + HasScoreboard + 'static,
{
    setup
        .component::<Pilot>("pilot")
        .requires("body")
        .range("speed", 0.0..=FASTEST)
        .range("focus_speed", 0.0..=FASTEST)
        .range("lives", 1.0..=MOST_HELD.into())
        .range("bombs", 0.0..=MOST_HELD.into());
    setup.state::<Invulnerable>("invulnerable");
    let sample = Invulnerable { until: 0 };
    setup.wiring.pluggable::<Pilot>(sample);
    setup.catalog.not_for_designers::<Pilot>(&["focusing"]);
    setup.wiring.register::<Recover>("recover");

    setup.wiring.on(own_pace).stage(PREPARE);
    setup.wiring.on(fly).stage(APPLY);
    setup.wiring.on(bomb).stage(REACT);
    setup.wiring.on(shrug_off).stage(GUARD);
    setup.wiring.on(lose_life).stage(APPLY);
    setup.wiring.hook(await_recovery);
    setup.wiring.on(recover);
    setup.wiring.on(stay);
}

fn own_pace<G>(pace: &mut Pace, pilot: &Pilot, _: &mut Context, _: &mut G) {
    pace.speed = per_tick(pilot.speed);
    pace.focus_speed = per_tick(pilot.focus_speed);
}

fn fly(
    steer: &mut Steer,
    (pilot, position): (&mut Pilot, &mut Position),
    _: &mut Context,
    game: &mut impl HasScene,
) {
    pilot.focusing = steer.controls.focus;
    let speed = if pilot.focusing {
        steer.pace.focus_speed
    } else {
        steer.pace.speed
    };
    let view = &game.scene().view;
    let wanted = position.now + view.step + steer.controls.direction() * speed;
    position.now = view.clamp(wanted, -EDGE);
}

fn bomb(
    steer: &mut Steer,
    (position, _): (&Position, With<Pilot>),
    cx: &mut Context,
    game: &mut (impl HasArmory + HasAudio + HasEffects + HasScoreboard),
) {
    if !steer.controls.bomb || !game.scoreboard().spend_bomb() {
        return;
    }
    game.audio().play(Sound::Bomb.id());
    for (radius, hue) in [(260.0, Hue::Paper), (480.0, Hue::Teal), (720.0, Hue::Gold)] {
        game.effects().shock_wave(position.now, radius, hue);
    }
    game.effects().shake(10.0);
    cx.broadcast(Blast {
        points: BOMB_DAMAGE,
    });
    make_safe(cx, game);
}

fn shrug_off<G>(_: &mut Damage, _: With<Invulnerable>, cx: &mut Context, _: &mut G) {
    cx.consume();
}

fn lose_life(
    damage: &mut Damage,
    (position, _): (&Position, With<Pilot>),
    cx: &mut Context,
    game: &mut (impl HasArmory + HasAudio + HasEffects + HasScoreboard),
) {
    if damage.points == 0 {
        return;
    }
    game.audio().play(Sound::PlayerDown.id());
    game.effects().explosion(position.now, 2.5, Hue::Teal);
    game.effects().shake(8.0);
    make_safe(cx, game);
    if !game.scoreboard().lose_life() {
        cx.send(cx.me(), Destroyed);
    }
}

fn make_safe(cx: &mut Context, game: &mut impl HasArmory) {
    game.armory().douse();
    let until = cx.tick() + u64::from(SAFE_TICKS);
    cx.insert(cx.me(), Invulnerable { until });
}

fn await_recovery<G>(_: &mut Added<Invulnerable>, _: With<Pilot>, cx: &mut Context, _: &mut G) {
    cx.send_after(cx.me(), SAFE_TICKS, Recover);
}

/// A bomb since the timer was set has made the time longer, and has set a timer of its own.
fn recover<G>(_: &mut Recover, safe: &Invulnerable, cx: &mut Context, _: &mut G) {
    if cx.tick() >= safe.until {
        cx.remove::<Invulnerable>(cx.me());
    }
}

fn stay<G>(linger: &mut Linger, _: With<Pilot>, _: &mut Context, _: &mut G) {
    linger.0 = true;
}
