//! How things answer when the fox meets them.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::fox::{Bounce, Hurt, Meet};

#[derive(Clone, Serialize, Deserialize)]
pub struct Hurts;

#[derive(Clone, Serialize, Deserialize)]
pub struct Squashable;

#[derive(Clone, Serialize, Deserialize)]
pub struct Spring {
    pub speed: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    pub raised: bool,
}

/// The fox picks it up, and it floats along behind.
#[derive(Clone, Serialize, Deserialize)]
pub struct Flame;

#[derive(Clone, Serialize, Deserialize)]
pub struct Door {
    pub to: Name,
}

pub(crate) fn register(app: &mut App<Progress>) {
    app.component::<Hurts>("hurts");
    app.component::<Squashable>("squashable");
    app.component::<Spring>("spring");
    app.component::<Checkpoint>("checkpoint").requires("look");
    app.component::<Flame>("flame");
    app.component::<Door>("door");

    // First, so that what has been squashed does not hurt.
    app.on(squash);
    app.on(hurt);
    app.on(spring);
    app.on(raise);
    app.on(pick_up);
    app.on(trail);
    app.on(leave);
}

fn squash(
    meet: &mut Meet,
    (_, body, place): (&Squashable, &Body, &Place),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    if meet.from_above {
        game.effect("squash", body.center(place));
        cx.send(meet.fox, Bounce(240.0));
        cx.despawn(cx.me());
        cx.consume();
    }
}

fn hurt(meet: &mut Meet, _: &Hurts, cx: &mut Context, _: &mut Game<Progress>) {
    cx.send(meet.fox, Hurt);
}

fn spring(
    meet: &mut Meet,
    (spring, body, place): (&Spring, &Body, &Place),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    if meet.from_above {
        game.effect("spring", body.center(place));
        cx.send(meet.fox, Bounce(spring.speed));
    }
}

fn raise(
    meet: &mut Meet,
    (flag, look, place, mut places): (&mut Checkpoint, &mut Look, &Place, OthersMut<Place>),
    _: &mut Context,
    game: &mut Game<Progress>,
) {
    if let Some(fox) = places.get_mut(meet.fox) {
        fox.home = place.at;
    }
    if !flag.raised {
        flag.raised = true;
        look.play("checkpoint_raised");
        game.effect("raise", place.at - vec2(0.0, 20.0));
    }
}

fn pick_up(
    meet: &mut Meet,
    (_, body, place): (&Flame, &Body, &Place),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    if cx.parent(cx.me()).is_none() && cx.attach(cx.me(), meet.fox).is_ok() {
        game.effect("pick_up", body.center(place));
    }
}

fn trail(
    _: &mut AfterMove,
    (_, place, places, looks): (&Flame, &mut Place, OthersMut<Place>, Others<Look>),
    cx: &mut Context,
    _: &mut Game<Progress>,
) {
    let Some(fox) = cx.parent(cx.me()) else {
        return;
    };
    if let Some((fox_place, fox_look)) = places.get(fox).zip(looks.get(fox)) {
        let behind = fox_place.at - vec2(10.0 * fox_look.facing(), 13.0);
        place.at += (behind - place.at) * 0.15;
    }
}

fn leave(
    _: &mut Meet,
    (door, body, place): (&Door, &Body, &Place),
    _: &mut Context,
    game: &mut Game<Progress>,
) {
    if game.go_to(&door.to, "") {
        game.effect("leave", body.center(place));
    }
}
