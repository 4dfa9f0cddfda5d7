//! Gives the standard screens Emberkeep's colours, sounds, logo and ending.

use kumiki_app::prelude::*;

use crate::quest::Quest;
use crate::style::{GOLD, INK};

pub(crate) fn register(app: &mut App<Quest>) {
    app.settings.title("Emberkeep");
    let screens = app.settings.screens();
    screens.style.accent = GOLD;
    screens.style.focused_text = INK;
    screens.style.panel = INK.faded(0.94);
    screens.sounds("step", "accept", "step");
    screens.words.won = "The ember is home".into();
    screens.words.lost = "The dark has won".into();
    screens.ending_delay(120);

    screens.picture(Screen::Title, |_, cx, _| {
        cx.canvas
            .rect([192.0, 108.0], [384.0, 216.0], INK.faded(0.6));
        if let Some(logo) = cx.sprite("logo", [192.0, 58.0]) {
            cx.canvas.sprite(logo);
        }
    });
    screens.lines(Screen::Ending, |page, world, _| {
        let Quest {
            gems, slain, won, ..
        } = world.game.state;
        page.text(format_args!("Gems {gems}   Monsters {slain}"));
        if let Some(time) = won.map(|tick| tick / 60) {
            page.text(format_args!("Time {}:{:02}", time / 60, time % 60));
        }
    });
}
