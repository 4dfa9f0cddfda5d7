//! The controls of a touch screen: a stick under any finger, and buttons down the right side.

use kumiki_macroquad::TouchArea;
use kumiki_rules::{ABOVE_GAME, Controls, FIELD, Hue};
use kumiki_services::{Action, Align, Canvas, Input, TextStyle};

use super::keys;

const BUTTON: f32 = 76.0;
const COLUMN: f32 = FIELD.x - BUTTON / 2.0;
const BUTTONS: [(Action, &str, TouchArea); 3] = [
    (
        keys::PAUSE,
        "PAUSE",
        TouchArea::new([COLUMN, 100.0], [BUTTON; 2]),
    ),
    (
        Controls::FOCUS,
        "FOCUS",
        TouchArea::new([COLUMN, 480.0], [BUTTON; 2]),
    ),
    (
        Controls::BOMB,
        "BOMB",
        TouchArea::new([COLUMN, 560.0], [BUTTON; 2]),
    ),
];
/// All that is left of the buttons, with the bars round the field, where a thumb hides nothing.
const STICK: TouchArea = TouchArea::new([FIELD.x - BUTTON - 5000.0, 0.0], [10_000.0; 2]);
const REACH: f32 = 24.0;

pub(super) fn bind(input: &mut kumiki_macroquad::Controls) {
    input.bind_touch_stick([Controls::X, Controls::Y], STICK, REACH);
    input.bind_touch(Controls::FIRE, &[STICK]);
    input.bind_touch(keys::CONFIRM, &[STICK]);
    input.bind_touch(
        keys::CONTINUE,
        &[TouchArea::new([FIELD.x / 2.0, 396.0], [240.0, 36.0])],
    );
    for (action, _, area) in BUTTONS {
        input.bind_touch(action, &[area]);
    }
}

pub(super) fn draw(canvas: &mut dyn Canvas, input: &kumiki_macroquad::Controls) {
    canvas.set_layer(ABOVE_GAME);
    let paper = Hue::Paper.color();
    for (action, label, TouchArea { center, .. }) in BUTTONS {
        let glow = if input.held(action) { 0.4 } else { 0.15 };
        canvas.circle(center, BUTTON * 0.42, paper.faded(glow));
        let style = TextStyle::new(12.0).color(paper).align(Align::Center);
        canvas.text(label, [center[0], center[1] - 6.0], style);
    }
    if let Some([middle, finger]) = input.touch_stick([Controls::X, Controls::Y]) {
        canvas.circle(middle, 2.0 * REACH, paper.faded(0.1));
        canvas.circle(finger, REACH, paper.faded(0.2));
    }
}
