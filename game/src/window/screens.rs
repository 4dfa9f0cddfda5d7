//! The title, and what is laid over the field when play stops.

use kumiki_frame::Frame;
use kumiki_macroquad::Device;
use kumiki_rules::{ABOVE_GAME, Art, FIELD, Hue, draw_backdrop};
use kumiki_services::{Align, Canvas, TextStyle};

use super::keys;

const MIDDLE: f32 = FIELD.x / 2.0;
/// A browser's page cannot quit.
const QUIT: &str = if cfg!(target_arch = "wasm32") {
    ""
} else {
    "   Q quit"
};

/// A reason why play has stopped.
#[derive(Debug, Clone, Copy)]
pub(super) enum Card {
    Paused,
    PausedReplay,
    GameOver,
    Victory,
    EndOfRecording,
}

fn centred(canvas: &mut dyn Canvas, text: &str, y: f32, size: f32, hue: Hue) {
    let style = TextStyle::new(size).color(hue.color()).align(Align::Center);
    canvas.text(text, [MIDDLE, y], style);
}

/// A dark sheet between two gold rules.
fn sheet(canvas: &mut dyn Canvas, top: f32, bottom: f32) {
    let width = 400.0;
    canvas.rect(
        [MIDDLE, (top + bottom) / 2.0],
        [width, bottom - top],
        Hue::Night.color().faded(0.9),
    );
    for y in [top, bottom] {
        canvas.rect([MIDDLE, y], [width, 1.0], Hue::Gold.color());
    }
}

fn help(canvas: &mut dyn Canvas, top: f32, rows: &[(&str, &str)]) {
    let style = TextStyle::new(12.0);
    for (row, (what, keys)) in rows.iter().enumerate() {
        let y = top + 18.0 * row as f32;
        canvas.text(
            what,
            [MIDDLE - 12.0, y],
            style.color(Hue::Dust.color()).align(Align::Right),
        );
        canvas.text(keys, [MIDDLE + 12.0, y], style.color(Hue::Paper.color()));
    }
}

pub(super) fn title(
    canvas: &mut dyn Canvas,
    frame: &Frame,
    seconds: f32,
    (best, has_save): (u64, bool),
    device: Device,
) {
    draw_backdrop(canvas, Art::Sky1, seconds);
    canvas.set_layer(ABOVE_GAME);
    canvas.sprite(Art::Logo.sprite([MIDDLE, 140.0], 1.15));
    let (x, y) = (
        MIDDLE + 40.0 * (seconds * 0.8).sin(),
        272.0 + 6.0 * (seconds * 1.9).sin(),
    );
    canvas.sprite(
        Art::Flame
            .sprite([x, y + 34.0], 1.2 + 0.15 * (seconds * 50.0).sin())
            .additive(),
    );
    canvas.sprite(Art::Player.sprite([x, y], 1.2));

    sheet(canvas, 348.0, 566.0);
    let pulse = Hue::Gold.color().faded(0.75 + 0.25 * (seconds * 5.0).sin());
    let prompt = TextStyle::new(16.0).color(pulse).align(Align::Center);
    let start = match device {
        Device::Gamepad => "Press A to start",
        Device::Touch => "Tap to start",
        _ => "Press Enter to start",
    };
    canvas.text(
        start,
        [MIDDLE, if has_save { 360.0 } else { 368.0 }],
        prompt,
    );
    if has_save {
        let resume = match device {
            Device::Gamepad => "Y  Continue",
            Device::Touch => "Tap here to Continue",
            _ => "C  Continue",
        };
        centred(canvas, resume, 385.0, 12.0, Hue::Teal);
    }
    help(canvas, 408.0, keys::help(device));
    centred(
        canvas,
        frame.format(format_args!("HIGH SCORE {best:07}")),
        590.0,
        16.0,
        Hue::Paper,
    );
}

pub(super) fn card(
    canvas: &mut dyn Canvas,
    frame: &Frame,
    card: Card,
    score: u64,
    best: u64,
    device: Device,
) {
    let (headline, hue, prompt) = match card {
        Card::Paused => ("PAUSED", Hue::Teal, "Esc resume   R restart"),
        Card::PausedReplay => ("PAUSED", Hue::Teal, "Esc resume   N step"),
        Card::GameOver => ("GAME OVER", Hue::Rose, "Enter try again"),
        Card::Victory => ("VICTORY", Hue::Gold, "Enter play again"),
        Card::EndOfRecording => ("END OF REPLAY", Hue::Teal, "F1 inspect"),
    };
    let (prompt, quit) = match (device, card) {
        (Device::Gamepad, Card::Paused) => ("Start resume   Select restart", ""),
        (Device::Gamepad, Card::GameOver | Card::Victory) => ("A play again", ""),
        (Device::Touch, Card::Paused) => ("Tap to resume", ""),
        (Device::Touch, Card::GameOver | Card::Victory) => ("Tap to play again", ""),
        (_, Card::PausedReplay | Card::EndOfRecording) => (prompt, "   Q leave"),
        _ => (prompt, QUIT),
    };
    canvas.set_layer(ABOVE_GAME);
    sheet(canvas, 130.0, 470.0);
    centred(canvas, headline, 152.0, 32.0, hue);
    centred(
        canvas,
        frame.format(format_args!("SCORE {score:07}")),
        204.0,
        16.0,
        Hue::Paper,
    );
    let high = if score == best && score > 0 {
        Hue::Gold
    } else {
        Hue::Dust
    };
    centred(
        canvas,
        frame.format(format_args!(" HIGH {best:07}")),
        228.0,
        16.0,
        high,
    );
    let rows = match card {
        Card::PausedReplay | Card::EndOfRecording => &keys::REPLAY_HELP,
        _ => keys::help(device),
    };
    help(canvas, 272.0, rows);
    centred(
        canvas,
        frame.format(format_args!("{prompt}{quit}")),
        436.0,
        12.0,
        Hue::Gold,
    );
}

/// A word about the mode, at the foot of the field.
pub(super) fn tag(canvas: &mut dyn Canvas, text: &str) {
    canvas.set_layer(ABOVE_GAME);
    centred(canvas, text, FIELD.y - 22.0, 12.0, Hue::Dust);
}
