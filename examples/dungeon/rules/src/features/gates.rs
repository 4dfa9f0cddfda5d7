//! Gates, and the stairs behind them.

use kumiki_app::prelude::*;

use crate::components::Unlock;
use crate::quest::Quest;

/// A cue opens it.
#[derive(Clone, Serialize, Deserialize)]
struct Gate;

#[derive(Clone, Serialize, Deserialize)]
struct Stairs {
    to: Name,
}

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Gate>("gate")
        .requires("body")
        .requires("look");
    app.component::<Stairs>("stairs").requires("body");
    app.on(unlock);
    app.on(open);
    app.on(descend);
}

/// The camera goes to see it open. If another sequence is playing, it opens unseen.
fn unlock(_: &mut Unlock, _: &Gate, cx: &mut Context, game: &mut impl HasSequences) {
    if !game.start_sequence("gate_opens") {
        let name = "open".into();
        cx.send(cx.me(), Cue { name });
    }
}

fn open(
    _: &mut Cue,
    (_, body, look, place): (&Gate, &mut Body, &mut Look, &Place),
    _: &mut Context,
    game: &mut impl HasEffects,
) {
    body.disabled = true;
    look.play("gate_opens");
    game.effect("rumble", place.at);
}

fn descend(
    _: &mut Touch,
    stairs: &Stairs,
    _: &mut Context,
    game: &mut (impl HasRooms + HasSounds),
) {
    if game.go_to(&stairs.to, "") {
        game.play("stairs");
    }
}
