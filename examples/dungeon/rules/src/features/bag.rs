//! The inventory: a picture of what the heroes have, over a menu of what they can do with it.

use kumiki_app::prelude::*;
use kumiki_app::services::Bounds;

use crate::components::{Heal, Health};
use crate::quest::{Gift, HasQuest, Quest};
use crate::style::{GOLD, INK, STONE, icon, room_text};

const DRINK: u8 = 0;
const BREW: u8 = 1;
const CLOSE: u8 = 2;
/// In gems.
const PRICE: u32 = 10;

pub(super) fn register(app: &mut App<Quest>) {
    app.menu("bag", describe);
    app.draw_hud(draw);
    app.on(obey);
}

fn draw(world: &World<Quest>, cx: &mut Draw) {
    if world.game.menu() != Some("bag") || cx.screen != Screen::Playing {
        return;
    }
    cx.canvas
        .rect([192.0, 108.0], [384.0, 216.0], INK.faded(0.5));
    cx.canvas.rect([192.0, 120.0], [244.0, 176.0], STONE);
    cx.canvas.rect([192.0, 120.0], [242.0, 174.0], INK);
    room_text(cx, &world.game, "goal", 40.0, GOLD);

    let quest = &world.game.state;
    let has = |gift| u32::from(quest.gift == Some(gift));
    let slots = [
        match quest.gift {
            Some(Gift::Blade) => ("icon-blade", "Blade", 1),
            _ => ("icon-sword", "Sword", 1),
        },
        ("icon-charm", "Charm", has(Gift::Heart)),
        ("icon-torch", "Torch", u32::from(quest.has_torch)),
        ("icon-potion", "Potion", quest.potions),
        ("icon-gem", "Gem", quest.gems),
    ];
    for (index, slot) in slots.into_iter().enumerate() {
        draw_slot(cx, vec2(104.0 + 44.0 * index as f32, 74.0), slot);
    }
}

fn draw_slot(cx: &mut Draw, at: Vec2, (image, name, count): (&str, &str, u32)) {
    cx.canvas.rect(at.into(), [36.0; 2], STONE);
    cx.canvas.rect(at.into(), [34.0; 2], INK.faded(0.75));
    if count > 0 {
        icon(cx, image, at, 2.0);
        cx.text_with(name, at + vec2(0.0, 21.0), cx.style().align(Align::Center));
    }
    if count > 1 {
        cx.text_with(count, at + vec2(17.0, 8.0), cx.style().align(Align::Right));
    }
}

fn describe(world: &World<Quest>, page: &mut Page) -> Option<u8> {
    let quest = &world.game.state;
    let mut is_anyone_hurt = false;
    world.actors.each::<(&Health, &Controlled)>(|(health, _)| {
        is_anyone_hurt |= health.lost > 0 && health.left() > 0;
    });

    page.bare();
    page.area(Bounds {
        min: [76.0, 108.0],
        max: [308.0, 206.0],
    });
    let drinks = page.button_if(quest.potions > 0 && is_anyone_hurt, "Drink a potion");
    let brews = page.button_if(
        quest.gems >= PRICE,
        format_args!("Brew one from {PRICE} gems"),
    );
    let closes = page.back("Close");
    drinks
        .then_some(DRINK)
        .or(brews.then_some(BREW))
        .or(closes.then_some(CLOSE))
}

/// A choice is input, so the rules check it again.
fn obey(
    chosen: &mut Chosen,
    _: &Room,
    cx: &mut Context,
    game: &mut (impl HasQuest + HasMenus + HasSounds),
) {
    let quest = game.quest();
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
