//! What lies over the room in play.

use kumiki_app::prelude::*;
use kumiki_app::services::Device;

use crate::components::{Champion, Health};
use crate::quest::Quest;
use crate::style::{BLOOD, GOLD, INK, icon, room_text};

/// The ticks for which a room's name shows, and those in which it comes and goes.
const BANNER: f32 = 260.0;
const UNFURLING: f32 = 30.0;

pub(crate) fn register(app: &mut App<Quest>) {
    app.draw_hud(|world, cx| {
        draw_hearts(world, cx);
        draw_bag(&world.game.state, cx);
        draw_invitation(world, cx);
        draw_champions(world, cx);
        if cx.screen == Screen::Playing && world.game.menu().is_none() {
            draw_banner(world, cx);
            draw_advice(world, cx);
        }
    });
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
                icon(cx, name, vec2(first + step * heart as f32, 9.0), 1.0);
            }
        });
}

fn draw_bag(quest: &Quest, cx: &mut Draw) {
    icon(cx, "icon-gem", vec2(10.0, 21.0), 1.0);
    cx.text(quest.gems, [17.0, 17.0]);
    icon(cx, "icon-potion", vec2(42.0, 21.0), 1.0);
    cx.text(quest.potions, [49.0, 17.0]);
}

fn draw_invitation(world: &World<Quest>, cx: &mut Draw) {
    if !world.game.has_joined(1) && *world.game.room() == "glade" && cx.device != Device::Touch {
        let style = cx.style().align(Align::Right);
        let key = cx.prompt_for(1, "sword");
        cx.text_with(format_args!("Player 2: press {key}"), [378.0, 5.0], style);
    }
}

fn draw_banner(world: &World<Quest>, cx: &mut Draw) {
    let game = &world.game;
    let age = world.actors.tick().saturating_sub(game.state.entered) as f32 + cx.alpha;
    let shown = Ease::Out.at(age.min(BANNER - age) / UNFURLING);
    if shown > 0.0 {
        cx.canvas
            .rect([192.0, 48.0], [220.0 * shown, 30.0], INK.faded(0.8 * shown));
    }
    if shown > 0.95 {
        room_text(cx, game, "title", 37.0, GOLD);
        room_text(cx, game, "goal", 50.0, Color::WHITE);
    }
}

/// Reminds a hero who is nearly beaten of the potions.
fn draw_advice(world: &World<Quest>, cx: &mut Draw) {
    let mut needy = None;
    world
        .actors
        .each::<(&Controlled, &Health)>(|(controlled, health)| {
            if health.is_low() {
                needy = Some(controlled.player);
            }
        });
    if let Some(player) = needy
        && world.game.state.potions > 0
        && !world.game.is_in_sequence()
    {
        let key = cx.prompt_for(player, "bag");
        let style = cx.style().color(GOLD).align(Align::Center);
        cx.text_with(
            format_args!("Press {key} for a potion"),
            [192.0, 188.0],
            style,
        );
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
