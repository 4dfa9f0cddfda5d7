//! Which key does what.

use kumiki_macroquad::Key;
use kumiki_rules::Controls;
use kumiki_services::Action;

// The rules have the lowest numbers.
pub(super) const CONFIRM: Action = Action(16);
pub(super) const PAUSE: Action = Action(17);
pub(super) const RESTART: Action = Action(18);
pub(super) const QUIT: Action = Action(19);
pub(super) const MUTE: Action = Action(20);
pub(super) const FULL_SCREEN: Action = Action(21);
pub(super) const INSPECT: Action = Action(22);
pub(super) const STEP: Action = Action(23);
pub(super) const CHOOSE: Action = Action(24);

/// What the screens tell the player.
pub(super) const HELP: [(&str, &str); 8] = [
    ("move", "arrows, WASD"),
    ("fire", "Z, Space"),
    ("focus", "Shift"),
    ("bomb", "X"),
    ("pause", "Esc, P"),
    ("mute", "M"),
    ("full screen", "F"),
    ("inspector", "F1"),
];

pub(super) fn bind(input: &mut kumiki_macroquad::Controls) {
    input.bind_axis(Controls::X, &[Key::Left, Key::A], &[Key::Right, Key::D]);
    input.bind_axis(Controls::Y, &[Key::Up, Key::W], &[Key::Down, Key::S]);
    input.bind(Controls::FIRE, &[Key::Z, Key::Space]);
    input.bind(Controls::FOCUS, &[Key::LeftShift, Key::RightShift]);
    input.bind(Controls::BOMB, &[Key::X]);
    input.bind(CONFIRM, &[Key::Enter, Key::NumpadEnter]);
    input.bind(PAUSE, &[Key::Escape, Key::P]);
    input.bind(RESTART, &[Key::R]);
    input.bind(QUIT, &[Key::Q]);
    input.bind(MUTE, &[Key::M]);
    input.bind(FULL_SCREEN, &[Key::F, Key::F11]);
    input.bind(INSPECT, &[Key::F1]);
    input.bind(STEP, &[Key::N]);
    input.bind(CHOOSE, &[Key::MouseLeft]);
}
