//! The standard screens in the game's colours, with its title picture and its scores.

use kumiki::{Draw, Screen, Screens};
use kumiki_rules::{ABOVE_GAME, Art, FIELD, Hue, draw_backdrop};
use kumiki_services::{Align, Bounds, Canvas, Device, TextStyle};

use crate::high_score::HighScore;
use crate::lantern::Lantern;

const MIDDLE: f32 = FIELD.x / 2.0;
/// The top and the bottom of the title's dark sheet.
const SHEET: [f32; 2] = [316.0, 584.0];
const TITLE_MENU: Bounds = Bounds {
    min: [100.0, SHEET[0]],
    max: [380.0, 496.0],
};

pub(crate) fn dress(screens: &mut Screens<Lantern>) {
    let style = &mut screens.style;
    style.text = Hue::Paper.color();
    style.dim = Hue::Dust.color();
    style.accent = Hue::Gold.color();
    style.focused_text = Hue::Night.color();
    style.warning = Hue::Rose.color();
    style.panel = Hue::Night.color().faded(0.94);

    screens.words.paused = "PAUSED".into();
    screens.words.won = "VICTORY".into();
    screens.words.lost = "GAME OVER".into();
    screens.sounds("hit", "select", "select");
    screens.picture(Screen::Title, |_, cx, high| title(cx, high));
    screens.area(Screen::Title, TITLE_MENU).no_help();
    for screen in [Screen::Paused, Screen::Ending] {
        screens.lines(screen, |page, lantern, high| {
            let (score, best) = (lantern.game.score(), high.best);
            page.text(format_args!("SCORE {score:07}\n HIGH {best:07}"));
        });
    }
}

fn title(cx: &mut Draw<'_>, high: &HighScore) {
    let seconds = cx.seconds;
    draw_backdrop(cx.canvas, Art::Sky1, seconds);
    cx.canvas.set_layer(ABOVE_GAME);
    cx.canvas.sprite(Art::Logo.sprite([MIDDLE, 120.0], 1.15));

    let x = MIDDLE + 40.0 * (seconds * 0.8).sin();
    let y = 246.0 + 6.0 * (seconds * 1.9).sin();
    let flicker = 1.2 + 0.15 * (seconds * 50.0).sin();
    cx.canvas
        .sprite(Art::Flame.sprite([x, y + 34.0], flicker).additive());
    cx.canvas.sprite(Art::Player.sprite([x, y], 1.2));

    // For fingers the menu is larger, and on a phone takes all the room below the ship.
    let high_score_y = if cx.device == Device::Touch {
        let style = TextStyle::new(16.0).align(Align::Center);
        let advice = "Drag to move. The ship fires by itself.";
        cx.canvas
            .text(advice, [MIDDLE, 32.0], style.color(Hue::Dust.color()));
        8.0
    } else {
        sheet(cx.canvas);
        help(cx);
        596.0
    };
    let style = TextStyle::new(16.0)
        .color(Hue::Paper.color())
        .align(Align::Center);
    cx.text_with(
        format_args!("HIGH SCORE {:07}", high.best),
        [MIDDLE, high_score_y],
        style,
    );
}

/// A dark sheet between two gold rules.
fn sheet(canvas: &mut dyn Canvas) {
    let ([top, bottom], width) = (SHEET, 400.0);
    let night = Hue::Night.color().faded(0.9);
    canvas.rect([MIDDLE, (top + bottom) / 2.0], [width, bottom - top], night);
    for y in SHEET {
        canvas.rect([MIDDLE, y], [width, 1.0], Hue::Gold.color());
    }
}

fn help(cx: &mut Draw<'_>) {
    let steering = match [cx.prompt("across"), cx.prompt("down")] {
        [across, down] if across == down => across,
        [across, down] => cx.frame.format(format_args!("{across}/{down}")),
    };
    let rows = [
        ("move", steering),
        ("fire", cx.prompt("fire")),
        ("focus", cx.prompt("focus")),
        ("bomb", cx.prompt("bomb")),
    ];
    let style = TextStyle::new(12.0);
    for (row, (what, keys)) in rows.into_iter().enumerate() {
        let y = TITLE_MENU.max[1] + 8.0 + 18.0 * row as f32;
        let label = style.color(Hue::Dust.color()).align(Align::Right);
        cx.canvas.text(what, [MIDDLE - 12.0, y], label);
        cx.canvas
            .text(keys, [MIDDLE + 12.0, y], style.color(Hue::Paper.color()));
    }
}
