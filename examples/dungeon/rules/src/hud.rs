//! What lies over the room in play.

use kumiki_app::prelude::*;
use kumiki_app::services::Device;

use crate::components::{Champion, Health};
use crate::quest::Quest;

pub(crate) const INK: Color = Color::hex(0x1a1426);
pub(crate) const GOLD: Color = Color::hex(0xffcf5a);
const BLOOD: Color = Color::hex(0xe0464e);

pub(crate) fn register(app: &mut App<Quest>) {
    app.draw_hud(|world, cx| {
        if cx.screen != Screen::Title {
            draw_hearts(world, cx);
            draw_bag(&world.game.state, cx);
            draw_invitation(world, cx);
            draw_champions(world, cx);
        }
    });
}

fn icon(cx: &mut Draw, name: &str, at: Vec2) {
    if let Some(sprite) = cx.sprite(name, at) {
        cx.canvas.sprite(sprite);
    }
}

/// The first player's run from the left, and the second's from the right.
fn draw_hearts(world: &World<Quest>, cx: &mut Draw) {
    world
        .actors
        .each::<(&Controlled, &Health)>(|(controlled, health)| {
            let (first, step) = if controlled.player == 0 {
                (10.0, 10.0)
            } else {
                (374.0, -10.0)
            };
            for heart in 0..health.most {
                let name = if heart < health.left() {
                    "icon-heart"
                } else {
                    "icon-hollow"
                };
                icon(cx, name, vec2(first + step * heart as f32, 9.0));
            }
        });
}

fn draw_bag(quest: &Quest, cx: &mut Draw) {
    icon(cx, "icon-gem", vec2(10.0, 21.0));
    cx.text(quest.gems, [17.0, 17.0]);
    icon(cx, "icon-potion", vec2(42.0, 21.0));
    cx.text(quest.potions, [49.0, 17.0]);
}

fn draw_invitation(world: &World<Quest>, cx: &mut Draw) {
    if !world.game.has_joined(1) && *world.game.room() == "glade" && cx.device != Device::Touch {
        let style = cx.style().align(Align::Right);
        let key = cx.prompt("sword");
        cx.text_with(format_args!("Player 2: press {key}"), [378.0, 5.0], style);
    }
}

fn draw_champions(world: &World<Quest>, cx: &mut Draw) {
    if world.game.is_in_sequence() {
        return;
    }
    world
        .actors
        .each::<(&Champion, &Health)>(|(champion, health)| {
            let width = 160.0 * health.left() as f32 / health.most.max(1) as f32;
            cx.canvas.rect([192.0, 11.0], [164.0, 8.0], INK);
            cx.canvas
                .rect([112.0 + width / 2.0, 11.0], [width, 4.0], BLOOD);
            let style = cx.style().color(GOLD).align(Align::Center);
            cx.text_with(&champion.title, [192.0, 18.0], style);
        });
}
