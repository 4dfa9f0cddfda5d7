//! The keyboard, a gamepad and a touch screen.

use kumiki_macroquad::{Controls, Key, TouchArea};
use kumiki_services::{Action, Axis, Input};
use platformer_rules::Buttons;

const WALK: Axis = Axis(0);
pub const JUMP: Action = Action(0);
pub const DOWN: Action = Action(1);
pub const PAUSE: Action = Action(2);
pub const SAVE: Action = Action(3);
pub const LOAD: Action = Action(4);
pub const FULL_SCREEN: Action = Action(5);

/// The middles of the touch buttons: left, right, down, jump and pause.
pub const TOUCH: [[f32; 2]; 5] =
    [[20., 160.], [60., 160.], [260., 160.], [300., 160.], [300., 20.]];

pub fn bind(input: &mut Controls) {
    use Key::*;
    let [left, right, down, jump, pause] = TOUCH.map(|at| [TouchArea::new(at, [40.0, 80.0])]);
    input.bind_axis(
        WALK,
        &[Left, A, PadLeft, LeftStickLeft],
        &[Right, D, PadRight, LeftStickRight],
    );
    input.bind(JUMP, &[Space, Z, Up, W, PadSouth]);
    input.bind(DOWN, &[Down, S, PadDown]);
    input.bind(PAUSE, &[Escape, P, PadStart]);
    input.bind(SAVE, &[F6]);
    input.bind(LOAD, &[F9]);
    input.bind(FULL_SCREEN, &[F, F11]);
    input.bind_touch_axis(WALK, &left, &right);
    input.bind_touch(DOWN, &down);
    input.bind_touch(JUMP, &jump);
    input.bind_touch(PAUSE, &pause);
    let inspector = [F1, F2, F3, Comma, Period, Enter, MouseLeft];
    for (action, key) in kumiki_inspect::ACTIONS.into_iter().zip(inspector) {
        input.bind(action, &[key]);
    }
}

pub fn read(input: &dyn Input) -> Buttons {
    let walk = (input.axis(WALK) * 100.0) as i8;
    Buttons { walk, jump: input.held(JUMP) || input.pressed(JUMP), down: input.held(DOWN) }
}
