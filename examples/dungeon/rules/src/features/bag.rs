//! The inventory.

use kumiki_app::prelude::*;

use crate::components::{Heal, Health};
use crate::quest::{Gift, Quest};

const DRINK: u8 = 0;
const BREW: u8 = 1;
const CLOSE: u8 = 2;
/// In gems.
const PRICE: u32 = 10;

pub(super) fn register(app: &mut App<Quest>) {
    app.menu("bag", describe);
    app.on(obey);
}

fn describe(world: &World<Quest>, page: &mut Page) -> Option<u8> {
    let quest = &world.game.state;
    let mut is_anyone_hurt = false;
    world.actors.each::<(&Health, &Controlled)>(|(health, _)| {
        is_anyone_hurt |= health.lost > 0 && health.left() > 0;
    });

    page.title("Bag");
    let sword = match quest.gift {
        Some(Gift::Blade) => "A keen sword",
        Some(Gift::Heart) => "A sword, a charm of oak",
        None => "A sword",
    };
    let torch = if quest.has_torch { ", a torch" } else { "" };
    page.text(format_args!("{sword}{torch}. Gems: {}.", quest.gems));

    let can_drink = quest.potions > 0 && is_anyone_hurt;
    let drinks = page.button_if(
        can_drink,
        format_args!("Drink a potion ({} left)", quest.potions),
    );
    let brews = page.button_if(
        quest.gems >= PRICE,
        format_args!("Brew a potion from {PRICE} gems"),
    );
    let closes = page.back("Close");
    drinks
        .then_some(DRINK)
        .or(brews.then_some(BREW))
        .or(closes.then_some(CLOSE))
}

/// A choice is input, so the rules check it again.
fn obey(chosen: &mut Chosen, _: &Room, cx: &mut Context, game: &mut Game<Quest>) {
    let quest = &mut game.state;
    match chosen.choice {
        DRINK if quest.potions > 0 => {
            quest.potions -= 1;
            cx.broadcast(Heal(u32::MAX));
        }
        BREW if quest.gems >= PRICE => {
            quest.gems -= PRICE;
            quest.potions += 1;
            game.play("gem");
            game.open_menu("bag");
        }
        _ => {}
    }
}
