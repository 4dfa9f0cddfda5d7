//! Keys, text, the wheel and the focus, as X11 delivers them.

use std::process::Command;

use kumiki_macroquad::{Key, Tick, run};
use kumiki_services::{Action, Input};

use crate::harness::{apart, config, game};
use crate::running::xdotool;

/// Gives the display a keyboard layout, until it is dropped.
struct Layout;

impl Layout {
    fn set(name: &str) -> Self {
        assert!(
            Command::new("setxkbmap")
                .arg(name)
                .status()
                .unwrap()
                .success()
        );
        Self
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        std::mem::forget(Self::set("us"));
    }
}

/// Presses keys by X11's keycodes, first as controls and then as text.
fn keys_go_by_position_and_text_by_layout(layout: &'static str, expected: &'static str) {
    const KEYS: [Key; 8] = [
        Key::W,
        Key::A,
        Key::Z,
        Key::Y,
        Key::Slash,
        Key::Apostrophe,
        Key::GraveAccent,
        Key::Digit1,
    ];
    const CODES: [u8; 8] = [25, 38, 52, 29, 61, 48, 49, 10];
    apart(|| {
        let (mut ticks, mut pressed, mut text) = (0, Vec::new(), String::new());
        let mut changed = None;
        let tick = move |cx: &mut Tick<'_>| {
            let actions = (0..).map(Action).zip(KEYS);
            pressed.extend(
                actions
                    .filter(|key| cx.input.pressed(key.0))
                    .map(|key| key.1),
            );
            cx.input.type_into(&mut text);
            match ticks {
                // xdotool's keyboard has a layout of its own until it has been used.
                0 => {
                    xdotool("key Shift_L");
                    changed.replace(Layout::set(layout));
                }
                10..90 if ticks % 10 == 0 => xdotool(&format!("key {}", CODES[ticks / 10 - 1])),
                100 => {
                    cx.input.set_typing(true);
                    xdotool("key 25 50+38 65 52 52 22");
                }
                130 => {
                    assert_eq!((&pressed[..], &text[..]), (&KEYS[..], expected));
                    cx.window.quit();
                }
                _ => {}
            }
            ticks += 1;
        };
        run(config().window_size([48, 64]), move |setup| {
            (0..)
                .zip(KEYS)
                .for_each(|(number, key)| setup.input.bind(Action(number), &[key]));
            Ok(game(tick, |_| ()))
        })
        .unwrap();
    });
}

#[test]
#[ignore = "needs a display, xdotool and setxkbmap"]
fn a_french_keyboard_plays_by_position_and_types_french() {
    keys_go_by_position_and_text_by_layout("fr", "zQ w");
}

#[test]
#[ignore = "needs a display, xdotool and setxkbmap"]
fn a_german_keyboard_plays_by_position_and_types_german() {
    keys_go_by_position_and_text_by_layout("de", "wA y");
}

#[test]
#[ignore = "needs a display, xdotool and setxkbmap"]
fn a_russian_keyboard_plays_by_position_and_types_russian() {
    keys_go_by_position_and_text_by_layout("ru", "цФ я");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn the_wheel_counts_notches_to_the_right_and_down() {
    apart(|| {
        let (mut ticks, mut turned) = (0, [0.0; 2]);
        let tick = move |cx: &mut Tick<'_>| {
            ticks += 1;
            turned = [0, 1].map(|axis| turned[axis] + cx.input.wheel()[axis]);
            match ticks {
                1 => xdotool("mousemove --window %1 9 9 click 5 click 5 click 5 click 4 click 6"),
                30 => {
                    assert_eq!(turned, [-1.0, 2.0]);
                    cx.window.quit();
                }
                _ => {}
            }
        };
        run(config().window_size([48, 64]), move |_| {
            Ok(game(tick, |_| ()))
        })
        .unwrap();
    });
}
