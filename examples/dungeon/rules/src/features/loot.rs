//! What the beaten leave behind, and picking it up.

use std::sync::Arc;

use kumiki_app::prelude::*;

use crate::components::{Beaten, Heal};
use crate::quest::{HasQuest, Quest};

/// The ticks before what has been dropped can be picked up, so that it is seen.
const SETTLING: u32 = 15;

/// It draws from its table so many times.
#[derive(Clone, Serialize, Deserialize)]
struct Loot {
    draws: u32,
    /// Unlike a `Vec`, this is cloned into a snapshot with no allocation.
    table: Arc<[Prize]>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Prize {
    /// With none, nothing drops.
    prefab: Option<Name>,
    weight: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Pickup {
    item: Item,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Item {
    Gem,
    Heart,
    Potion,
    Torch,
}

pub(super) fn register(app: &mut App<Quest>) {
    app.component::<Loot>("loot");
    app.component::<Pickup>("pickup")
        .requires("body")
        .requires("look");
    app.reserve("gem", 64);
    app.on(drop_loot);
    app.on(pick_up);
}

fn drop_loot(
    _: &mut Beaten,
    (loot, place): (&Loot, &Place),
    cx: &mut Context,
    game: &mut (impl HasRandom + HasPrefabs),
) {
    for _ in 0..loot.draws {
        let prize = game.random().pick(&loot.table, |prize| prize.weight);
        if let Some(prefab) = prize.and_then(|prize| prize.prefab.as_ref()) {
            let velocity = game.random().direction() * game.random().between(40.0..110.0);
            game.spawn_with(cx, prefab, place.at, |body: &mut Body| {
                body.velocity = velocity
            });
        }
    }
}

fn pick_up(
    touch: &mut Touch,
    (pickup, look, place): (&Pickup, &Look, &Place),
    cx: &mut Context,
    game: &mut (impl HasQuest + HasEffects + HasSequences),
) {
    if look.age < SETTLING {
        return;
    }
    match pickup.item {
        Item::Gem => game.quest().gems += 1,
        Item::Heart => _ = cx.send(touch.other, Heal(1)),
        Item::Potion => game.quest().potions += 1,
        Item::Torch => {
            game.quest().has_torch = true;
            game.start_sequence("torch");
        }
    }
    game.effect("sparkle", place.at);
    cx.despawn(cx.me());
}
