//! Taking harm, doing it by touch, and dying of it.

use kumiki_actor::{Context, With};
use kumiki_services::HasAudio;
use serde::{Deserialize, Serialize};

use crate::components::{Health, Position, Shield, Side};
use crate::media::{Hue, Sound};
use crate::mediator::{HasEffects, HasScene};
use crate::messages::{APPLY, Blast, Damage, Destroyed, FINISH, MODIFY, Touch};
use crate::setup::Setup;

const MOST_POINTS: f64 = 1_000_000_000.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Ram {
    damage: u32,
    #[serde(default)]
    fragile: bool,
}

pub(super) fn register<G>(setup: &mut Setup<G>)
where
    G: HasAudio + HasEffects + HasScene + 'static,
{
    setup
        .component::<Health>("health")
        .requires("body")
        .range("max", 1.0..=MOST_POINTS);
    setup
        .component::<Shield>("shield")
        .requires("body")
        .range("points", 1.0..=MOST_POINTS);
    // Whoever has a shield can lose it.
    setup.wiring.pluggable::<Shield>(Shield { points: 1 });
    setup.component::<Ram>("ram").requires("body");
    setup.catalog.not_for_designers::<Health>(&["lost"]);

    setup.wiring.on(absorb).stage(MODIFY);
    setup.wiring.on(wound).stage(APPLY);
    setup.wiring.on(ram);
    setup.wiring.on(catch_blast);
    setup.wiring.on(die).stage(FINISH);
}

fn absorb(
    damage: &mut Damage,
    (shield, position): (&mut Shield, &Position),
    cx: &mut Context,
    game: &mut (impl HasAudio + HasEffects),
) {
    let absorbed = damage.points.min(shield.points);
    damage.points -= absorbed;
    shield.points -= absorbed;
    game.effects().shock_wave(position.now, 44.0, Hue::Teal);
    if shield.points == 0 {
        game.audio().play(Sound::ShieldBreak.id());
        cx.remove::<Shield>(cx.me());
    }
    if damage.points == 0 {
        cx.consume();
    }
}

fn wound<G>(damage: &mut Damage, health: &mut Health, cx: &mut Context, _: &mut G) {
    let was_alive = health.lost < health.max;
    health.lost = health.lost.saturating_add(damage.points);
    if was_alive && health.lost >= health.max {
        cx.send(cx.me(), Destroyed);
    }
}

fn ram<G>(touch: &mut Touch, ram: &Ram, cx: &mut Context, _: &mut G) {
    if let (Side::Player, Some(player)) = (touch.side, cx.sender()) {
        cx.send(player, Damage { points: ram.damage });
        if ram.fragile {
            cx.send(cx.me(), Destroyed);
        }
    }
}

fn catch_blast(
    blast: &mut Blast,
    (position, _): (&Position, With<Health>),
    cx: &mut Context,
    game: &mut impl HasScene,
) {
    if game.scene().view.contains(position.now, 0.0) {
        let points = blast.points;
        cx.send(cx.me(), Damage { points });
    }
}

fn die<G>(_: &mut Destroyed, _: With<Position>, cx: &mut Context, _: &mut G) {
    cx.despawn(cx.me());
}
