//! Nests hatch in waves. When the last wave is beaten, the gates open.

use kumiki_app::prelude::*;

use crate::components::{Monster, Unlock};
use crate::quest::Quest;

/// The ticks for which a nest shows before it hatches.
const WARNING: u32 = 70;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Nest {
    wave: u32,
    hatches: Name,
    stirred_for: u32,
}

/// A room that has one calls its waves in turn.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Arena {
    wave: u32,
}

#[derive(Clone)]
struct Wave(u32);

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Nest>("nest").requires("look");
    app.component::<Arena>("arena");
    app.catalog.not_for_designers::<Nest>(&["stirred_for"]);
    app.on(call_wave);
    app.on(stir);
    app.on(hatch);
}

fn call_wave(
    _: &mut AfterMove,
    (arena, monsters, nests): (&mut Arena, Others<Monster>, Others<Nest>),
    cx: &mut Context,
    game: &mut impl HasSequences,
) {
    let mut is_busy = !monsters.is_empty() || game.is_in_sequence();
    nests.each(|_, nest| is_busy |= nest.stirred_for > 0);
    if is_busy {
        return;
    }
    if nests.is_empty() {
        cx.broadcast(Unlock);
        cx.despawn(cx.me());
    } else {
        arena.wave += 1;
        cx.broadcast(Wave(arena.wave));
    }
}

fn stir(
    wave: &mut Wave,
    (nest, place): (&mut Nest, &Place),
    _: &mut Context,
    game: &mut impl HasEffects,
) {
    if nest.wave <= wave.0 {
        nest.stirred_for = 1;
        game.effect("stir", place.at);
    }
}

fn hatch(
    _: &mut Step,
    (nest, look, place): (&mut Nest, &mut Look, &Place),
    cx: &mut Context,
    game: &mut (impl HasPrefabs + HasEffects),
) {
    nest.stirred_for += u32::from(nest.stirred_for > 0);
    look.opacity = Ease::Out.at(nest.stirred_for as f32 / 20.0);
    if nest.stirred_for > WARNING {
        game.spawn(cx, &nest.hatches, place.at);
        game.effect("puff", place.at);
        cx.despawn(cx.me());
    }
}
