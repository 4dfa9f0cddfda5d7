//! Passes the window's events to the [`Controls`], in the order that they happened.

use macroquad::input::get_char_pressed;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::{Controls, Key};
use crate::letterbox::Letterbox;

/// macroquad's `is_key_pressed` cannot tell one tap in a frame from two, so its event log is read.
pub(crate) struct Events(usize);

impl Events {
    pub(crate) fn subscribe() -> Self {
        Self(register_input_subscriber())
    }

    pub(crate) fn deliver(&self, controls: &mut Controls, letterbox: Letterbox) {
        repeat_all_miniquad_input(&mut Handler(controls, letterbox), self.0);
        // macroquad keeps typed characters until someone takes them.
        while get_char_pressed().is_some() {}
    }
}

struct Handler<'a>(&'a mut Controls, Letterbox);

impl Handler<'_> {
    fn set(&mut self, key: Option<Key>, down: bool) {
        if let Some(key) = key {
            self.0.set_key(key, down);
        }
    }
}

impl EventHandler for Handler<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // `repeat` is no guide: after a release that another window saw, a real press has it set.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        self.set(Key::from_code(code), true);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.set(Key::from_code(code), false);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.set_pointer(self.1.to_field([x, y]));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.set(Key::from_button(button), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.set(Key::from_button(button), false);
    }

    // miniquad sends this on any loss of focus, after which no release would arrive.
    fn window_minimized_event(&mut self) {
        self.0.release_all();
    }

    // miniquad's default would make a second click of the one that macroquad makes from a touch.
    fn touch_event(&mut self, _: macroquad::miniquad::TouchPhase, _: u64, _: f32, _: f32) {}
}
