//! Monsters see, give chase round walls, and throw bolts.

use kumiki_app::prelude::*;

use crate::components::{Beaten, Monster, steer};
use crate::quest::{HasQuest, Quest};

/// Waits until it sees a hero, and from then on goes for the nearest.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Hunter {
    speed: f32,
    sight: f32,
    /// It comes no nearer than this to a hero whom it can see.
    keeps_off: f32,
    /// How far it weaves from side to side, in radians.
    weave: f32,
    is_roused: bool,
}

/// Throws a bolt every so many ticks in which it sees a hero.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Caster {
    every: u32,
    speed: f32,
    charge: u32,
}

/// Bursts on whatever it meets.
#[derive(Clone, Serialize, Deserialize)]
struct Bolt;

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Hunter>("hunter")
        .requires("body")
        .requires("look");
    app.component::<Caster>("caster").requires("hunter");
    app.component::<Bolt>("bolt");
    app.catalog.not_for_designers::<Caster>(&["charge"]);
    // They are all of one size, and so share one search.
    app.reserve_paths("slime");
    app.reserve("bolt", 64);
    app.on(notice);
    app.on(hunt);
    app.on(jostle);
    app.on(cast);
    app.on(burst_on_wall);
    app.on(burst_on_hero);
}

/// A hero whom it can see.
fn spot(hunter: &Hunter, from: Vec2, game: &mut (impl HasQuest + HasPaths)) -> Option<Vec2> {
    let mut heroes = game.quest().heroes.into_iter().flatten();
    heroes.find(|&hero| hero.distance(from) < hunter.sight && game.sees(from, hero))
}

fn notice(
    _: &mut Step,
    (hunter, place): (&mut Hunter, &Place),
    _: &mut Context,
    game: &mut (impl HasQuest + HasPaths + HasEffects),
) {
    if !hunter.is_roused && spot(hunter, place.at, game).is_some() {
        hunter.is_roused = true;
        game.effect("notice", place.at - vec2(0.0, 16.0));
    }
}

fn hunt(
    _: &mut Step,
    (hunter, body, look, place): (&Hunter, &mut Body, &mut Look, &Place),
    cx: &mut Context,
    game: &mut (impl HasQuest + HasPaths + HasSequences),
) {
    let is_near = hunter.keeps_off > 0.0
        && spot(hunter, place.at, game)
            .is_some_and(|hero| hero.distance(place.at) < hunter.keeps_off);
    let hunts = hunter.is_roused && !is_near && !game.is_in_sequence();
    let prey = game.quest().prey().filter(|_| hunts);
    let way = prey
        .and_then(|prey| game.chase(body, place, &prey))
        .unwrap_or_default();

    let wave = Vec2::from_angle(cx.tick() as f32 * 0.09 + place.home.x).y;
    steer(
        body,
        Vec2::from_angle(wave * hunter.weave).rotate(way) * hunter.speed,
    );
    if way.x.abs() > 0.3 {
        look.face(way.x);
    }
}

/// So that a crowd does not end up on one spot.
fn jostle<G>(
    touch: &mut Touch,
    (_, body, place, monsters, places): (
        &Hunter,
        &mut Body,
        &Place,
        Others<Monster>,
        Others<Place>,
    ),
    _: &mut Context,
    _: &mut G,
) {
    if let Some((_, other)) = monsters.get(touch.other).zip(places.get(touch.other)) {
        body.velocity += (place.at - other.at).normalize_or_zero() * 12.0;
    }
}

fn cast(
    _: &mut Step,
    (caster, hunter, look, place): (&mut Caster, &Hunter, &mut Look, &Place),
    cx: &mut Context,
    game: &mut (impl HasQuest + HasPaths + HasSequences + HasPrefabs + HasSounds),
) {
    let Some(hero) = spot(hunter, place.at, game).filter(|_| !game.is_in_sequence()) else {
        return;
    };
    caster.charge += 1;
    look.play(if caster.charge + 30 > caster.every {
        "shade_casts"
    } else {
        "shade"
    });
    if caster.charge >= caster.every {
        caster.charge = 0;
        let velocity = (hero - place.at).normalize_or(Vec2::Y) * caster.speed;
        game.spawn_with(cx, "bolt", place.at, |body: &mut Body| {
            body.velocity = velocity
        });
        game.play("cast");
    }
}

fn burst_on_wall<G>(_: &mut Bump, _: &Bolt, cx: &mut Context, _: &mut G) {
    cx.send(cx.me(), Beaten);
}

fn burst_on_hero<G>(
    touch: &mut Touch,
    (_, heroes): (&Bolt, Others<Controlled>),
    cx: &mut Context,
    _: &mut G,
) {
    if heroes.get(touch.other).is_some() {
        cx.send(cx.me(), Beaten);
    }
}
