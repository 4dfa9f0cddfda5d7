//! What lies over the room: the title, the pause, the ending, and the touch buttons.

use kumiki_macroquad::{Device, Draw};
use kumiki_services::{Canvas, Color, Sprite};
use platformer_rules::Game;
use platformer_rules::draw::{CENTERED, GOLD, SPRITES, TEXT, label, veil};

use crate::controls::TOUCH;
use crate::media::LOGO;

/// A gold line, and plain ones under it.
fn lines(canvas: &mut dyn Canvas, top: f32, lines: &[&str]) {
    for (row, line) in lines.iter().enumerate() {
        let style = if row == 0 { CENTERED.color(GOLD) } else { CENTERED };
        label(canvas, line, [160.0, top + 14.0 * row as f32], style);
    }
}

pub fn title(canvas: &mut dyn Canvas, has_save: bool) {
    veil(canvas, 0.35);
    canvas.sprite(Sprite::new(LOGO, [160.0, 46.0], [184.0, 56.0]));
    let more = if has_save { "Down to continue" } else { "" };
    lines(canvas, 118.0, &["Jump to start", more]);
    label(canvas, "Arrows: run    Space: jump    Esc: pause", [160.0, 166.0], CENTERED);
}

pub fn pause(canvas: &mut dyn Canvas) {
    veil(canvas, 0.6);
    lines(
        canvas,
        58.0,
        &["Paused", "Jump to go on", "", "F6: save   F9: load", "F1: inspector   F: full screen"],
    );
}

pub fn ending(cx: &mut Draw<'_>, game: &Game, won: u64) {
    let (progress, seconds) = (&game.world.progress, won / 60);
    let (coins, falls, minutes) = (progress.coins, progress.falls, seconds / 60);
    let score = format_args!("Coins {coins}   Falls {falls}   Time {minutes}:{:02}", seconds % 60);
    veil(cx.canvas, 0.3);
    let text = ["The beacon burns again.", cx.frame.format(score), "Jump to play again"];
    lines(cx.canvas, 24.0, &text);
}

pub fn notice(canvas: &mut dyn Canvas, text: &str) {
    let height = canvas.paragraph_size(text, 312.0, TEXT)[1] + 6.0;
    canvas.rect([160.0, 180.0 - height / 2.0], [320.0, height], Color::BLACK.faded(0.85));
    canvas.paragraph(text, [4.0, 183.0 - height], 312.0, TEXT);
}

pub fn buttons(canvas: &mut dyn Canvas, device: Device) {
    for (cell, at) in (153..).zip(TOUCH).filter(|_| device == Device::Touch) {
        canvas.sprite(SPRITES.sprite(cell, at));
    }
}
