//! Levers and lanterns, and the gates and the beacon that they open.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::fox::Meet;

const RISING_SPEED: f32 = 45.0;

/// Opens what it names, or else itself.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Switch {
    pub opens: ObjectRef,
    pub needs_flame: bool,
    /// What it shows once it is on.
    pub animation: Name,
    pub on: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gate {
    pub open: bool,
}

/// Opening it wins the game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Goal;

struct Open;

pub(crate) fn register(app: &mut App<Progress>) {
    app.component::<Switch>("switch").requires("look");
    app.component::<Gate>("gate").requires("body");
    app.component::<Goal>("goal");

    app.on(switch);
    app.on(open);
    app.on(rise);
    app.on(win);
}

fn switch(
    meet: &mut Meet,
    (switch, look, body, place): (&mut Switch, &mut Look, &Body, &Place),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    if switch.on {
        return;
    }
    if switch.needs_flame {
        let Some(flame) = cx.children(meet.fox).next() else {
            return;
        };
        cx.despawn(flame);
    }
    switch.on = true;
    look.play(&switch.animation);
    cx.send(switch.opens.get().unwrap_or(cx.me()), Open);
    game.effect("switch", body.center(place));
}

fn open(_: &mut Open, gate: &mut Gate, _: &mut Context, _: &mut Game<Progress>) {
    gate.open = true;
}

fn rise(
    _: &mut Step,
    (gate, body, place): (&Gate, &Body, &mut Place),
    _: &mut Context,
    _: &mut Game<Progress>,
) {
    if gate.open {
        let top = place.home.y - body.size.y + 4.0;
        place.at.y = (place.at.y - RISING_SPEED * TICK).max(top);
    }
}

fn win(
    _: &mut Open,
    (_, body, place): (&Goal, &Body, &Place),
    cx: &mut Context,
    game: &mut Game<Progress>,
) {
    game.state.won = Some(cx.tick());
    game.win();
    game.effect("win", body.center(place));
}
