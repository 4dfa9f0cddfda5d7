//! What lies over the room in play: the count of coins, and the sign that the fox is at.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::fox::Meet;

pub(crate) const INK: Color = Color::hex(0x241a30);
pub(crate) const GOLD: Color = Color::hex(0xffe66b);
const WOOD: Color = Color::hex(0xdca46a);
const SIGN_WIDTH: f32 = 220.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Sign {
    english: Name,
    japanese: Name,
    is_read: bool,
}

pub(crate) fn register(app: &mut App<Progress>) {
    app.component::<Sign>("sign");
    app.catalog.not_for_designers::<Sign>(&["is_read"]);
    app.on(look_away);
    app.on(read);
    app.draw_hud(draw_darkness);
    app.draw_hud(draw_coins);
    app.draw_hud(draw_signs);
}

fn look_away(_: &mut Step, sign: &mut Sign, _: &mut Context, _: &mut Game<Progress>) {
    sign.is_read = false;
}

fn read(_: &mut Meet, sign: &mut Sign, _: &mut Context, game: &mut Game<Progress>) {
    sign.is_read = game.outcome() == Outcome::Playing;
}

fn draw_darkness(world: &World<Progress>, cx: &mut Draw) {
    let dark = world.game.state.dark;
    cx.canvas
        .rect([160.0, 90.0], [320.0, 180.0], INK.faded(dark * dark));
}

fn draw_coins(world: &World<Progress>, cx: &mut Draw) {
    if let Some(coin) = cx.sprite("coin", [10.0, 10.0]) {
        cx.canvas.sprite(coin);
    }
    cx.text(world.game.state.coins, [18.0, 5.0]);
}

fn draw_signs(world: &World<Progress>, cx: &mut Draw) {
    world.actors.each::<&Sign>(|sign| {
        if sign.is_read {
            draw_sign(sign, cx);
        }
    });
}

fn draw_sign(sign: &Sign, cx: &mut Draw) {
    let style = cx.style().line_spacing(1.2);
    let canvas = &mut *cx.canvas;
    let english = canvas.paragraph_size(&sign.english, SIGN_WIDTH, style)[1] + 4.0;
    let japanese = canvas.paragraph_size(&sign.japanese, SIGN_WIDTH, style)[1];

    let height = english + japanese + 12.0;
    let center = [160.0, 10.0 + height / 2.0];
    canvas.rect(center, [SIGN_WIDTH + 16.0, height + 2.0], WOOD);
    canvas.rect(center, [SIGN_WIDTH + 14.0, height], INK);

    canvas.paragraph(&sign.english, [50.0, 16.0], SIGN_WIDTH, style);
    let under = [50.0, 16.0 + english];
    canvas.paragraph(&sign.japanese, under, SIGN_WIDTH, style.color(GOLD));
}
