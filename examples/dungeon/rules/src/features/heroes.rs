//! The heroes walk, fall and get up again, and a second one joins.

use kumiki_app::prelude::*;

use crate::components::{Beaten, Health, steer};
use crate::quest::{Gift, HasQuest, Quest};

/// The ticks after which a fallen hero gets up, if the other has not fallen too.
const FAINT: u32 = 5 * 60;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Hero {
    speed: f32,
    down_for: u32,
    /// The row of `POSES` for the way that they face.
    side: usize,
}

/// Standing and walking, for facing down, up and sideways.
const POSES: [[&str; 2]; 3] = [
    ["stand_down", "walk_down"],
    ["stand_up", "walk_up"],
    ["stand_side", "walk_side"],
];

pub(super) fn register(app: &mut App<Quest>) {
    app.settings.players(2);
    app.settings.axis("across");
    app.settings.axis("down");
    // Enter works the menus, so it must not be how the second player joins.
    let sword = app.settings.action("sword");
    sword.keys(1, &[Key::RightShift, Key::Slash, Key::PadSouth]);
    let bag = app.settings.action("bag");
    bag.keys(0, &[Key::E, Key::PadNorth]);
    bag.keys(1, &[Key::Apostrophe, Key::PadNorth]);
    let skip = app.settings.action("skip").no_touch();
    skip.keys(0, &[Key::Tab, Key::PadWest]);
    skip.keys(1, &[Key::PadWest]);
    app.join_by("sword");
    app.keep_together(20.0);
    app.reserve_paths("hero");

    app.component::<Hero>("hero").requires("controlled");
    app.catalog.not_for_designers::<Hero>(&["down_for", "side"]);
    app.on(walk);
    app.on(pose);
    app.on(fall);
    app.on(get_up);
    app.on(join);
    app.on(take_gift);
    app.on(make_way);
}

fn walk(
    _: &mut Step,
    (hero, controlled, body, place): (&Hero, &Controlled, &mut Body, &Place),
    _: &mut Context,
    game: &mut (impl HasPlayers + HasQuest),
) {
    let is_up = hero.down_for == 0;
    let direction = game.player(controlled.player).direction("across", "down");
    let speed = if is_up { hero.speed } else { 0.0 };
    steer(body, direction * speed);
    if let Some(known) = game.quest().heroes.get_mut(controlled.player) {
        *known = is_up.then_some(place.at);
    }
}

fn pose<G>(
    _: &mut AfterMove,
    (hero, body, health, look): (&mut Hero, &Body, &Health, &mut Look),
    _: &mut Context,
    _: &mut G,
) {
    let Vec2 { x, y } = body.velocity;
    let walks = body.velocity.length() > 20.0;
    let is_knocked = health.safe_for + 12 > health.mercy;
    if walks && !is_knocked {
        hero.side = if x.abs() * 1.1 > y.abs() {
            2
        } else {
            usize::from(y < 0.0)
        };
        look.flipped = hero.side == 2 && x < 0.0;
    }
    look.play(match hero.down_for {
        0 => POSES[hero.side % 3][usize::from(walks)],
        _ => "fallen",
    });
    look.opacity = if health.safe_for % 8 >= 4 { 0.4 } else { 1.0 };
}

fn fall(
    _: &mut Beaten,
    (hero, controlled): (&mut Hero, &Controlled),
    _: &mut Context,
    game: &mut (impl HasQuest + HasOutcome + HasSounds),
) {
    hero.down_for = FAINT;
    if let Some(known) = game.quest().heroes.get_mut(controlled.player) {
        *known = None;
    }
    if game.quest().prey().is_none() {
        game.play("lose");
        game.lose();
    }
}

fn get_up(
    _: &mut Step,
    (hero, health, place): (&mut Hero, &mut Health, &Place),
    _: &mut Context,
    game: &mut (impl HasOutcome + HasEffects),
) {
    if hero.down_for == 0 || game.outcome() == Outcome::Lost {
        return;
    }
    hero.down_for -= 1;
    if hero.down_for == 0 {
        health.lost = health.most / 2;
        health.safe_for = health.mercy;
        game.effect("heal", place.at);
    }
}

/// The newcomer appears where the first hero is, and is as strong.
fn join(
    joined: &mut Joined,
    (_, first, place): (&Hero, &Health, &Place),
    cx: &mut Context,
    game: &mut (impl HasPrefabs + HasEffects),
) {
    let changes = (
        |controlled: &mut Controlled| controlled.player = joined.player,
        |health: &mut Health| health.most = first.most,
        |look: &mut Look| look.sheet = "friend".into(),
    );
    game.spawn_with(cx, "hero", place.at, changes);
    game.effect("heal", place.at);
}

/// So that two do not stand on one spot, as they would after the stairs.
fn make_way<G>(
    touch: &mut Touch,
    (me, body, place, heroes, places): (
        &Controlled,
        &mut Body,
        &Place,
        Others<Controlled>,
        Others<Place>,
    ),
    _: &mut Context,
    _: &mut G,
) {
    if let Some((_, other)) = heroes.get(touch.other).zip(places.get(touch.other)) {
        let aside = if me.player == 0 { Vec2::NEG_X } else { Vec2::X };
        body.velocity += (place.at - other.at).normalize_or(aside) * 4.0;
    }
}

fn take_gift(
    cue: &mut Cue,
    (_, health): (&Hero, &mut Health),
    _: &mut Context,
    game: &mut impl HasQuest,
) {
    if cue.name == "blade" {
        game.quest().gift = Some(Gift::Blade);
    } else if cue.name == "heart" {
        game.quest().gift = Some(Gift::Heart);
        health.most += 3;
    }
}
