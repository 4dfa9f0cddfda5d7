//! The torch lights the dark, and the braziers. When all of a room's are lit, its gates open.

use kumiki_app::prelude::*;

use crate::components::{Errand, Unlock};
use crate::quest::{HasQuest, Quest};

/// The radius of a hero's glow with the torch, and that of a brazier's.
const TORCHLIGHT: f32 = 104.0;
const FIRELIGHT: f32 = 120.0;

#[derive(Clone, Serialize, Deserialize)]
struct Brazier;

/// Gives off sparks while it glows.
#[derive(Clone, Serialize, Deserialize)]
struct Fire;

struct Lit;

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Brazier>("brazier")
        .requires("errand")
        .requires("glow");
    app.component::<Fire>("fire").requires("glow");
    app.on(carry_torch);
    app.on(light);
    app.on(count_flames);
    app.on(flare);
    app.on(spark);
}

fn carry_torch(
    _: &mut Step,
    (_, glow): (&Controlled, &mut Glow),
    _: &mut Context,
    game: &mut impl HasQuest,
) {
    if game.quest().has_torch {
        glow.radius += (TORCHLIGHT - glow.radius) * 0.05;
        // Two at full strength would add up to a cold white.
        let are_two = game.quest().heroes.iter().all(Option::is_some);
        glow.color = if are_two { 0x985c34 } else { 0xe09858 };
        glow.flicker = 0.05;
    }
}

fn light(
    bump: &mut Bump,
    (_, errand, look, place, heroes): (
        &Brazier,
        &mut Errand,
        &mut Look,
        &Place,
        Others<Controlled>,
    ),
    cx: &mut Context,
    game: &mut (impl HasQuest + HasEffects),
) {
    let is_hero = bump.other.is_some_and(|other| heroes.get(other).is_some());
    if errand.is_done || !is_hero || !game.quest().has_torch {
        return;
    }
    errand.is_done = true;
    look.play("brazier_lit");
    game.effect("kindle", place.at - vec2(0.0, 10.0));
    cx.send(cx.me(), Lit);
}

fn count_flames<G>(
    _: &mut Lit,
    (_, braziers, errands): (&Brazier, Others<Brazier>, Others<Errand>),
    cx: &mut Context,
    _: &mut G,
) {
    let mut are_all_lit = true;
    braziers.each(|other, _| are_all_lit &= errands.get(other).is_none_or(|it| it.is_done));
    if are_all_lit {
        cx.broadcast(Unlock);
    }
}

fn flare<G>(
    _: &mut Step,
    (_, errand, glow): (&Brazier, &Errand, &mut Glow),
    _: &mut Context,
    _: &mut G,
) {
    if errand.is_done {
        glow.radius += (FIRELIGHT - glow.radius) * 0.1;
    }
}

fn spark(
    _: &mut Step,
    (_, errand, glow, look, place): (&Fire, Option<&Errand>, &Glow, &Look, &Place),
    _: &mut Context,
    game: &mut impl HasEffects,
) {
    if look.age % 90 == place.at.x as u32 % 90 && errand.is_none_or(|it| it.is_done) {
        game.effect("embers", place.at + glow.offset);
    }
}
