//! The window's own events, in the order that they happened.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{clear_input_queue, simulate_mouse_with_touch};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use crate::input::event::Event;
use kumiki_services::Key;

use crate::input::key;
use crate::letterbox::Letterbox;

/// What miniquad reports for one notch of the wheel, to the right and down.
const NOTCH: [f32; 2] = if cfg!(windows) {
    [120.0, -120.0]
} else if cfg!(target_os = "macos") {
    [-10.0; 2]
} else if cfg!(target_arch = "wasm32") {
    [-100.0; 2]
} else {
    [-1.0; 2]
};
/// On the web, text comes from the page's own field, which an input method can work in.
const GIVES_TEXT: bool = cfg!(not(target_arch = "wasm32"));

/// macroquad's `is_key_pressed` cannot tell one tap in a frame from two, so its event log is read.
pub(super) struct Subscription(usize);

impl Subscription {
    pub(super) fn new() -> Self {
        // Its imitation lets go of the button when any one of several fingers lifts.
        simulate_mouse_with_touch(false);
        Self(register_input_subscriber())
    }

    pub(super) fn drain(&self, letterbox: Letterbox, send: impl FnMut(Event)) {
        repeat_all_miniquad_input(&mut Handler { letterbox, send }, self.0);
        // macroquad keeps typed characters until someone takes them.
        clear_input_queue();
    }
}

struct Handler<F> {
    letterbox: Letterbox,
    send: F,
}

impl<F: FnMut(Event)> Handler<F> {
    fn set(&mut self, key: Option<Key>, down: bool) {
        // On macOS, moving the window is reported as a loss of focus that never comes back.
        if down {
            (self.send)(Event::Focus(true));
        }
        if let Some(key) = key {
            (self.send)(Event::Key(key, down));
        }
    }
}

impl<F: FnMut(Event)> EventHandler for Handler<F> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // `repeat` is no guide: after a release that another window saw, a real press has it set.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        self.set(key::from_code(code), true);
        if GIVES_TEXT && code == KeyCode::Backspace {
            (self.send)(Event::Text('\u{8}'));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.set(key::from_code(code), false);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl and Alt. macOS gives characters to arrows and F keys.
        let shortcut = held.logo || (held.ctrl && !held.alt);
        let unprintable = character.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&character);
        if GIVES_TEXT && !shortcut && !unprintable {
            (self.send)(Event::Text(character));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        (self.send)(Event::Pointer(self.letterbox.to_field([x, y])));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.set(key::from_button(button), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.set(key::from_button(button), false);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        (self.send)(Event::Wheel([x / NOTCH[0], y / NOTCH[1]]));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        (self.send)(Event::Finger(
            id,
            down.then(|| self.letterbox.to_field([x, y])),
        ));
    }

    // miniquad sends this on any loss of focus, after which no release would arrive.
    fn window_minimized_event(&mut self) {
        (self.send)(Event::LetGo);
        (self.send)(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        (self.send)(Event::Focus(true));
    }
}
