//! A sword swings through an arc, again and again while its button is held.

use kumiki_app::prelude::*;

use crate::components::{BREAKABLES, Damage, Health, MONSTERS};
use crate::quest::{Gift, HasQuest, Quest};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Sword {
    reach: f32,
    degrees: f32,
    /// The ticks from one swing to the next.
    every: u32,
    rests_for: u32,
    aim: Vec2,
}

/// The picture of a swing. It keeps up with its parent, and goes when it has played.
#[derive(Clone, Serialize, Deserialize)]
struct Slash;

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Sword>("sword").requires("controlled");
    app.component::<Slash>("slash").requires("look");
    app.catalog.not_for_designers::<Sword>(&["rests_for"]);
    app.on(swing);
    app.on(cut);
    app.on(follow_through);
}

fn swing(
    _: &mut Step,
    (sword, controlled, health, place): (&mut Sword, &Controlled, &Health, &Place),
    cx: &mut Context,
    game: &mut (impl HasPlayers + HasStrikes + HasRandom + HasSounds + HasPrefabs),
) {
    let player = game.player(controlled.player);
    sword.aim = player.direction("across", "down").normalize_or(sword.aim);
    sword.rests_for = sword.rests_for.saturating_sub(1);
    if !player.held("sword") || sword.rests_for > 0 || health.left() == 0 {
        return;
    }
    sword.rests_for = sword.every;

    let arc = Reach::arc(place.at, sword.aim, sword.reach, sword.degrees);
    game.strike(cx.me(), arc, MONSTERS | BREAKABLES);
    let pitch = game.random().between(0.9..1.15);
    game.play_with("swing", Playback::new().pitch(pitch));
    let turn = |look: &mut Look| look.rotation = sword.aim.to_angle();
    if let Some(slash) = game.spawn_with(cx, "slash", place.at, turn) {
        _ = cx.attach(slash, cx.me());
    }
}

fn cut(hit: &mut Hit, _: &Sword, cx: &mut Context, game: &mut impl HasQuest) {
    let is_keen = game.quest().gift == Some(Gift::Blade);
    let amount = if is_keen { 3 } else { 2 };
    cx.send(hit.other, Damage::new(amount, hit.direction));
}

fn follow_through(
    _: &mut AfterMove,
    (_, look, place, places): (&Slash, &Look, &mut Place, OthersMut<Place>),
    cx: &mut Context,
    game: &mut impl HasSheets,
) {
    if let Some(hero) = cx.parent(cx.me()).and_then(|hero| places.get(hero)) {
        place.at = hero.at - vec2(0.0, 4.0);
    }
    if game.has_played(look) {
        cx.despawn(cx.me());
    }
}
