//! What a blow does: a flash, a knock, a moment's stillness, and at last an end.

use kumiki_app::prelude::*;

use crate::components::{Beaten, Damage, Heal, Health, Monster};
use crate::quest::{HasQuest, Quest};

/// Hurts a hero who touches it.
#[derive(Clone, Serialize, Deserialize)]
struct Harmful {
    damage: u32,
}

/// Goes, with this effect, when it is beaten.
#[derive(Clone, Serialize, Deserialize)]
struct Perishes {
    effect: Name,
}

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Harmful>("harmful").requires("body");
    app.component::<Perishes>("perishes");
    app.on(recover);
    app.on(harm);
    app.on(suffer);
    app.on(heal);
    app.on(perish);
    app.on(count);
}

fn recover<G>(_: &mut Step, health: &mut Health, _: &mut Context, _: &mut G) {
    health.safe_for = health.safe_for.saturating_sub(1);
}

fn harm(
    touch: &mut Touch,
    (harmful, place, heroes, places): (&Harmful, &Place, Others<Controlled>, Others<Place>),
    cx: &mut Context,
    game: &mut impl HasSequences,
) {
    if let Some((_, hero)) = heroes.get(touch.other).zip(places.get(touch.other))
        && !game.is_in_sequence()
    {
        let direction = (hero.at - place.at).normalize_or(Vec2::Y);
        cx.send(touch.other, Damage::new(harmful.damage, direction));
    }
}

fn suffer(
    damage: &mut Damage,
    (health, body, look, place): (&mut Health, &mut Body, &mut Look, &Place),
    cx: &mut Context,
    game: &mut impl HasEffects,
) {
    if health.safe_for > 0 || health.left() == 0 {
        return;
    }
    health.lost += damage.amount.min(health.left());
    health.safe_for = health.mercy;
    body.velocity = damage.direction * health.knock;
    look.flash = 5;
    game.effect_toward(&health.hurt, place.at - vec2(0.0, 4.0), damage.direction);
    game.hit_stop(if health.left() == 0 { 5 } else { 3 });
    if health.left() == 0 {
        cx.send(cx.me(), Beaten);
    }
}

/// The fallen get up in their own time.
fn heal(
    heal: &mut Heal,
    (health, place, _): (&mut Health, &Place, &Controlled),
    _: &mut Context,
    game: &mut impl HasEffects,
) {
    if health.left() > 0 {
        health.lost = health.lost.saturating_sub(heal.0);
        game.effect("heal", place.at);
    }
}

fn perish(
    _: &mut Beaten,
    (perishes, place): (&Perishes, &Place),
    cx: &mut Context,
    game: &mut impl HasEffects,
) {
    game.effect(&perishes.effect, place.at - vec2(0.0, 4.0));
    cx.despawn(cx.me());
}

fn count(_: &mut Beaten, _: &Monster, _: &mut Context, game: &mut impl HasQuest) {
    game.quest().slain += 1;
}
