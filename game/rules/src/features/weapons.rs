//! Everything that fires: the player's cannon, enemies' guns and missile launchers.

use glam::Vec2;
use kumiki_actor::{Added, Context, Others, Removed};

use kumiki_services::HasAudio;
use serde::{Deserialize, Serialize};

use crate::components::{Cannon, Gun, Launcher, Pattern, Position, Shot, Spread};
use crate::media::Sound;
use crate::mediator::{Bullet, HasArmory, HasScene};
use crate::messages::{REACT, Rearm, Steer};
use crate::setup::Setup;
use crate::units::{FASTEST, LONGEST, per_tick, ticks, turned};

/// The cannon goes off.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Shoot {
    focused: bool,
}

/// The gun is loaded.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Fire;

/// The launcher is loaded.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Launch;

pub(super) fn register<G: HasArmory + HasAudio + HasScene + 'static>(setup: &mut Setup<G>) {
    setup
        .component::<Cannon>("cannon")
        .requires("pilot")
        .range("every", 0.0..=LONGEST)
        .range("speed", 1.0..=FASTEST)
        .range("damage", 0.0..=u16::MAX.into());
    setup
        .component::<Spread>("spread")
        .requires("cannon")
        .range("angle", 0.0..=180.0);
    let gun = setup.component::<Gun>("gun");
    for (field, _, range) in Gun::RANGES {
        gun.range(field, range);
    }
    setup
        .component::<Launcher>("launcher")
        .range("every", 0.1..=LONGEST);
    setup.catalog.not_for_designers::<Cannon>(&["cooling"]);
    setup.catalog.not_for_designers::<Gun>(&["angle", "timer"]);
    setup.catalog.not_for_designers::<Shot>(&["bolt"]);
    setup.wiring.register::<Shoot>("shoot");
    setup.wiring.register::<Fire>("fire");
    setup.wiring.register::<Launch>("launch");

    setup.wiring.on(pull_trigger).stage(REACT);
    setup.wiring.on(shoot_ahead);
    setup.wiring.on(shoot_aside);
    setup.wiring.hook(load_gun);
    setup.wiring.hook(unload_gun);
    setup.wiring.on(fire);
    setup.wiring.on(rearm);
    setup.wiring.hook(load_launcher);
    setup.wiring.on(launch);
}

fn pull_trigger<G>(steer: &mut Steer, cannon: &mut Cannon, cx: &mut Context, _: &mut G) {
    cannon.cooling = cannon.cooling.saturating_sub(1);
    if steer.controls.fire && cannon.cooling == 0 {
        cannon.cooling = ticks(cannon.every);
        let focused = steer.controls.focus;
        cx.send(cx.me(), Shoot { focused });
    }
}

/// Fires two bolts, `apart` pixels and `angle` degrees either side of straight ahead.
fn twin_bolts(cannon: &Cannon, from: Vec2, apart: f32, angle: f32, game: &mut impl HasArmory) {
    for side in [-1.0, 1.0] {
        game.armory().fire(Bullet {
            position: from + Vec2::new(side * apart, -8.0),
            velocity: turned(Vec2::NEG_Y, side * angle) * per_tick(cannon.speed),
            shot: Shot::Bolt,
            damage: cannon.damage,
        });
    }
}

fn shoot_ahead(
    _: &mut Shoot,
    (cannon, position): (&Cannon, &Position),
    _: &mut Context,
    game: &mut (impl HasArmory + HasAudio),
) {
    twin_bolts(cannon, position.now, 6.0, 0.0, game);
    game.audio().play(Sound::Shoot.id());
}

fn shoot_aside(
    shoot: &mut Shoot,
    (spread, cannon, position): (&Spread, &Cannon, &Position),
    _: &mut Context,
    game: &mut impl HasArmory,
) {
    let angle = spread.angle * if shoot.focused { 0.25 } else { 1.0 };
    twin_bolts(cannon, position.now, 15.0, angle, game);
}

/// The first shot comes up to half a second late, so that a formation does not fire as one.
fn load_gun(_: &mut Added<Gun>, gun: &mut Gun, cx: &mut Context, game: &mut impl HasScene) {
    let wait = gun.delay + game.scene().dice.between(0.0, 0.5);
    gun.timer = cx.send_after(cx.me(), ticks(wait), Fire);
}

fn unload_gun<G>(_: &mut Removed<Gun>, gun: &Gun, cx: &mut Context, _: &mut G) {
    if let Some(timer) = gun.timer {
        cx.cancel(timer);
    }
}

fn rearm<G>(rearm: &mut Rearm, _: &Gun, cx: &mut Context, _: &mut G) {
    cx.insert(cx.me(), rearm.0);
}

fn fire(
    _: &mut Fire,
    (gun, position, positions): (&mut Gun, &Position, Others<Position>),
    cx: &mut Context,
    game: &mut (impl HasArmory + HasAudio + HasScene),
) {
    gun.timer = cx.send_after(cx.me(), ticks(gun.every), Fire);
    // Nothing shoots from where the player cannot see it.
    if !game.scene().view.contains(position.now, 0.0) {
        return;
    }
    let count = f32::from(gun.count);
    let across = gun.arc / (count - 1.0).max(1.0);
    let (middle, gap) = match gun.pattern {
        Pattern::Aimed => {
            let aim = game.scene().aim(position.now, &positions);
            (aim.unwrap_or(Vec2::Y), across)
        }
        Pattern::Fan => {
            let wobble = game.scene().dice.between(-0.5, 0.5) * across.min(20.0);
            (turned(Vec2::Y, wobble), across)
        }
        Pattern::Spiral => {
            gun.angle = (gun.angle + gun.turn) % 360.0;
            (turned(Vec2::Y, gun.angle), 360.0 / count)
        }
    };
    for index in 0..gun.count {
        let direction = turned(middle, (f32::from(index) - (count - 1.0) / 2.0) * gap);
        game.armory().fire(Bullet {
            position: position.now + direction * 10.0,
            velocity: direction * per_tick(gun.speed),
            shot: gun.shot,
            damage: 1,
        });
    }
    game.audio().play(Sound::EnemyShoot.id());
}

fn load_launcher<G>(_: &mut Added<Launcher>, launcher: &Launcher, cx: &mut Context, _: &mut G) {
    cx.send_every(cx.me(), ticks(launcher.every), Launch);
}

fn launch(
    _: &mut Launch,
    (launcher, position): (&Launcher, &Position),
    cx: &mut Context,
    game: &mut (impl HasAudio + HasScene),
) {
    if game.scene().view.contains(position.now, 0.0) {
        game.scene().spawn(cx, &launcher.prefab, position.now);
        game.audio().play(Sound::Missile.id());
    }
}
