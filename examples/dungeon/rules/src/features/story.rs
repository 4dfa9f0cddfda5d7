//! What starts the sequences of sequences.toml, and what their cues do.

use kumiki_app::prelude::*;

use crate::components::{Beaten, Errand};
use crate::quest::{HasQuest, Quest};

/// The ticks after a talk in which walking into someone starts no other.
const PAUSE: u32 = 45;

/// Speaks to a hero who walks into them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Talker {
    first: Name,
    later: Name,
    silent_for: u32,
}

/// A cue beats it.
#[derive(Clone, Serialize, Deserialize)]
struct Minion;

/// A cue wins the game.
#[derive(Clone, Serialize, Deserialize)]
struct Ember;

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Talker>("talker").requires("errand");
    app.component::<Minion>("minion");
    app.component::<Ember>("ember");
    app.catalog.not_for_designers::<Talker>(&["silent_for"]);
    app.reserve_paths("elder");
    app.hook(open_room);
    app.on(talk);
    app.on(wait);
    app.on(banish);
    app.on(win);
}

/// Each room opens with a banner, and the sequence that has its name.
fn open_room(
    _: &mut Added<Room>,
    _: &Room,
    cx: &mut Context,
    game: &mut (impl HasQuest + HasRooms + HasSequences),
) {
    game.quest().entered = cx.tick();
    let room = game.room().clone();
    game.start_sequence(&room);
}

fn talk(
    bump: &mut Bump,
    (talker, errand, heroes): (&Talker, &mut Errand, Others<Controlled>),
    _: &mut Context,
    game: &mut impl HasSequences,
) {
    if talker.silent_for == 0 && bump.other.is_some_and(|other| heroes.get(other).is_some()) {
        let sequence = if errand.is_done {
            &talker.later
        } else {
            &talker.first
        };
        errand.is_done |= game.start_sequence(sequence);
    }
}

fn wait(
    _: &mut AfterMove,
    (talker, body, look): (&mut Talker, &Body, &mut Look),
    _: &mut Context,
    game: &mut impl HasSequences,
) {
    talker.silent_for = match game.is_in_sequence() {
        true => PAUSE,
        false => talker.silent_for.saturating_sub(1),
    };
    look.play(if body.velocity == Vec2::ZERO {
        "elder"
    } else {
        "elder_walks"
    });
}

fn banish<G>(_: &mut Cue, _: &Minion, cx: &mut Context, _: &mut G) {
    cx.send(cx.me(), Beaten);
}

fn win(
    _: &mut Cue,
    _: &Ember,
    cx: &mut Context,
    game: &mut (impl HasQuest + HasOutcome + HasSounds),
) {
    game.quest().won = Some(cx.tick());
    game.play("win");
    game.win();
}
