//! Gives the standard screens Foxfire's font, colours, logo and ending.

use kumiki_app::prelude::*;

use crate::Progress;
use crate::hud::{GOLD, INK};

pub(crate) fn register(app: &mut App<Progress>) {
    app.settings.title("Foxfire");
    let screens = app.settings.screens();
    screens.font("pixels");
    screens.style.text_size = Some(10.0);
    screens.style.accent = GOLD;
    screens.style.focused_text = INK;
    screens.style.panel = INK.faded(0.9);
    screens.words.won = "The beacon burns again.".into();
    screens.ending_delay(120);

    screens.picture(Screen::Title, |_, cx, _| {
        if let Some(logo) = cx.sprite("logo", [160.0, 46.0]) {
            cx.canvas.sprite(logo);
        }
    });
    screens.lines(Screen::Ending, |page, world, _| {
        let Progress { coins, falls, .. } = world.game.state;
        let time = world.game.state.won.unwrap_or(0) / 60;
        let (minutes, seconds) = (time / 60, time % 60);
        page.text(format_args!(
            "Coins {coins}   Falls {falls}   Time {minutes}:{seconds:02}"
        ));
    });
}
