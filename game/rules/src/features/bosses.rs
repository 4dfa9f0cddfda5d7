//! Foes of several parts, and foes that change their guns as they weaken.

use glam::Vec2;
use kumiki_actor::{Added, Context, Others, With};
use kumiki_services::HasAudio;
use serde::{Deserialize, Serialize};

use crate::components::{Boss, Gun, Health, Part, Parts, Position};
use crate::media::{Hue, Sound};
use crate::mediator::{HasArmory, HasEffects, HasScene};
use crate::messages::{Damage, Destroyed, FINISH, GUARD, Linger, Move, REACT, Rearm};
use crate::setup::Setup;

/// The sender takes the actor on as a part, this far from its own centre.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Attach(Vec2);

pub(super) fn register<G>(setup: &mut Setup<G>)
where
    G: HasArmory + HasAudio + HasEffects + HasScene + 'static,
{
    let boss = setup.component::<Boss>("boss");
    boss.requires("health").requires("gun");
    boss.range("phases.below", 0.0..=1.0);
    for (_, field, range) in Gun::RANGES {
        boss.range(field, range);
    }
    setup
        .component::<Parts>("parts")
        .range("list.x", -1000.0..=1000.0)
        .range("list.y", -1000.0..=1000.0);
    setup.component::<Part>("part");
    setup.catalog.not_for_designers::<Boss>(&["begun"]);
    setup
        .catalog
        .not_for_designers::<Part>(&["host", "offset", "place"]);
    setup.wiring.register::<Attach>("attach");

    setup.wiring.hook(announce);
    setup.wiring.on(next_phase).stage(REACT);
    setup.wiring.on(fall_silent).stage(REACT);
    setup.wiring.hook(assemble);
    setup.wiring.on(attach);
    setup.wiring.on(find_place).after(REACT).before(FINISH);
    setup.wiring.on(take_place).stage(FINISH);
    setup.wiring.on(shelter_behind_parts).stage(GUARD);
    setup.wiring.on(stay_with_host);
}

fn announce(_: &mut Added<Boss>, _: With<Boss>, _: &mut Context, game: &mut impl HasAudio) {
    game.audio().play(Sound::Warning.id());
}

fn next_phase(
    _: &mut Damage,
    (boss, health, position): (&mut Boss, &Health, &Position),
    cx: &mut Context,
    game: &mut (impl HasArmory + HasAudio + HasEffects),
) {
    let next = boss.phases.get(boss.begun);
    if let Some(phase) = next.filter(|phase| health.share_left() < phase.below) {
        cx.send(cx.me(), Rearm(phase.gun));
        boss.begun += 1;
        game.armory().douse();
        game.audio().play(Sound::Warning.id());
        game.effects().shock_wave(position.now, 320.0, Hue::Rose);
        game.effects().shake(5.0);
    }
}

fn fall_silent(_: &mut Destroyed, _: With<Boss>, _: &mut Context, game: &mut impl HasArmory) {
    game.armory().douse();
}

fn assemble(
    _: &mut Added<Parts>,
    (parts, position): (&Parts, &Position),
    cx: &mut Context,
    game: &mut impl HasScene,
) {
    for socket in parts.list.iter() {
        let offset = Vec2::new(socket.x, socket.y);
        if let Some(part) = game
            .scene()
            .spawn(cx, &socket.prefab, position.now + offset)
        {
            cx.send(part, Attach(offset));
        }
    }
}

fn attach<G>(
    attach: &mut Attach,
    (part, position): (&mut Part, &Position),
    cx: &mut Context,
    _: &mut G,
) {
    *part = Part {
        host: cx.sender(),
        offset: attach.0,
        place: position.now,
    };
}

/// Two handlers, because one may not change its own `Position` while it reads the others'.
fn find_place<G>(
    _: &mut Move,
    (part, positions): (&mut Part, Others<Position>),
    cx: &mut Context,
    _: &mut G,
) {
    let Some(host) = part.host else { return };
    if let Some(position) = positions.get(host) {
        part.place = position.now + part.offset;
    } else {
        cx.send(cx.me(), Destroyed);
    }
}

fn take_place<G>(
    _: &mut Move,
    (part, position): (&Part, &mut Position),
    _: &mut Context,
    _: &mut G,
) {
    if part.host.is_some() {
        position.now = part.place;
    }
}

fn shelter_behind_parts<G>(
    _: &mut Damage,
    (parts, _): (Others<Part>, With<Parts>),
    cx: &mut Context,
    _: &mut G,
) {
    parts.each(|_, part| {
        if part.host == Some(cx.me()) {
            cx.consume();
        }
    });
}

fn stay_with_host<G>(linger: &mut Linger, part: &Part, cx: &mut Context, _: &mut G) {
    linger.0 |= part.host.is_some_and(|host| cx.contains(host));
}
