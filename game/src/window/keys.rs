//! Which key or gamepad button does what.

use kumiki_macroquad::{Device, Key};
use kumiki_rules::Controls;
use kumiki_services::Action;

// The rules have the lowest numbers.
pub(super) const CONFIRM: Action = Action(16);
pub(super) const PAUSE: Action = Action(17);
pub(super) const RESTART: Action = Action(18);
pub(super) const QUIT: Action = Action(19);
pub(super) const MUTE: Action = Action(20);
pub(super) const FULL_SCREEN: Action = Action(21);
pub(super) const CONTINUE: Action = Action(22);
pub(super) const STEP: Action = Action(23);
pub(super) const SAVE: Action = Action(24);
pub(super) const LOAD: Action = Action(25);

const KEYBOARD_HELP: [(&str, &str); 8] = [
    ("move", "arrows, WASD"),
    ("fire", "Z, Space"),
    ("focus", "Shift"),
    ("bomb", "X"),
    ("pause", "Esc, P"),
    ("save, load", "F6, F9"),
    ("mute, full screen", "M, F"),
    ("inspector", "F1"),
];

pub(super) const REPLAY_HELP: [(&str, &str); 6] = [
    ("pause", "Esc, P"),
    ("step", "N, when paused"),
    ("leave", "Q"),
    ("mute", "M"),
    ("full screen", "F"),
    ("inspector", "F1"),
];
const PAD_HELP: [(&str, &str); 5] = [
    ("move", "stick, D-pad"),
    ("fire", "A, right trigger"),
    ("focus", "X, left trigger"),
    ("bomb", "B"),
    ("pause", "Start"),
];
const TOUCH_HELP: [(&str, &str); 4] = [
    ("move", "drag anywhere"),
    ("fire", "while you touch"),
    ("focus", "hold FOCUS"),
    ("bomb", "tap BOMB"),
];

/// What the screens tell the player.
pub(super) fn help(device: Device) -> &'static [(&'static str, &'static str)] {
    match device {
        Device::Gamepad => &PAD_HELP,
        Device::Touch => &TOUCH_HELP,
        _ => &KEYBOARD_HELP,
    }
}

pub(super) fn bind(input: &mut kumiki_macroquad::Controls) {
    use Key::*;
    input.bind_axis(
        Controls::X,
        &[Left, A, PadLeft, LeftStickLeft],
        &[Right, D, PadRight, LeftStickRight],
    );
    input.bind_axis(
        Controls::Y,
        &[Up, W, PadUp, LeftStickUp],
        &[Down, S, PadDown, LeftStickDown],
    );
    input.bind(Controls::FIRE, &[Z, Space, PadSouth, PadRightTrigger]);
    input.bind(
        Controls::FOCUS,
        &[LeftShift, RightShift, PadWest, PadLeftTrigger],
    );
    input.bind(Controls::BOMB, &[X, PadEast]);
    input.bind(CONFIRM, &[Enter, NumpadEnter, PadSouth]);
    input.bind(PAUSE, &[Escape, P, PadStart]);
    input.bind(RESTART, &[R, PadSelect]);
    input.bind(QUIT, &[Q]);
    input.bind(MUTE, &[M]);
    input.bind(FULL_SCREEN, &[F, F11]);
    input.bind(CONTINUE, &[C, PadNorth]);
    input.bind(STEP, &[N]);
    // A browser keeps F5 for reloading the page.
    input.bind(SAVE, &[F6]);
    input.bind(LOAD, &[F9]);
    let inspector = [F1, F2, F3, Comma, Period, Enter, MouseLeft];
    for (action, key) in kumiki_inspect::ACTIONS.into_iter().zip(inspector) {
        input.bind(action, &[key]);
    }
}
