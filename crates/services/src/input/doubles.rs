//! Stand-ins for a player.

use super::{Action, Axis, Input};

/// An [`Input`] that is always at rest.
#[derive(Debug, Clone, Copy, Default)]
pub struct NullInput;

impl Input for NullInput {
    fn held(&self, _: Action) -> bool {
        false
    }
    fn pressed(&self, _: Action) -> bool {
        false
    }
    fn released(&self, _: Action) -> bool {
        false
    }
    fn axis(&self, _: Axis) -> f32 {
        0.0
    }
    fn pointer(&self) -> Option<[f32; 2]> {
        None
    }
    fn touch(&self, _: usize) -> Option<[f32; 2]> {
        None
    }
    fn wheel(&self) -> [f32; 2] {
        [0.0; 2]
    }
    fn set_typing(&mut self, _: bool) {}
    fn type_into(&self, _: &mut String) {}
    fn has_focus(&self) -> bool {
        true
    }
    fn lost_focus(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Button {
    held: bool,
    pressed: bool,
    released: bool,
}

/// An [`Input`] that a test, a bot or a replay sets. It allocates nothing, except to hold typed text.
///
/// Before each tick call [`next_tick`](Self::next_tick), then set whatever has changed.
///
/// ```
/// use kumiki_services::{Action, Input, MemoryInput};
///
/// const FIRE: Action = Action(0);
/// let mut input = MemoryInput::new();
/// input.set_held(FIRE, true);
/// assert!(input.held(FIRE) && input.pressed(FIRE));
///
/// input.next_tick();
/// assert!(input.held(FIRE) && !input.pressed(FIRE));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct MemoryInput {
    buttons: [Button; 256],
    axes: [f32; 256],
    pointer: Option<[f32; 2]>,
    touches: [Option<[f32; 2]>; 10],
    wheel: [f32; 2],
    typing: bool,
    typed: String,
    has_focus: bool,
    lost_focus: bool,
}

impl MemoryInput {
    /// Everything at rest, and no pointer.
    #[inline]
    pub fn new() -> Self {
        Self {
            buttons: [Button::default(); 256],
            axes: [0.0; 256],
            pointer: None,
            touches: [None; 10],
            wheel: [0.0; 2],
            typing: false,
            typed: String::new(),
            has_focus: true,
            lost_focus: false,
        }
    }

    /// Forgets the last tick's presses, releases, wheel, text and loss of focus. The rest stays as it is.
    #[inline]
    pub fn next_tick(&mut self) {
        for button in &mut self.buttons {
            (button.pressed, button.released) = (false, false);
        }
        (self.wheel, self.lost_focus) = ([0.0; 2], false);
        self.typed.clear();
    }

    /// Turns an action on or off. A change counts as a press or a release; on, then off, within a tick is a tap.
    #[inline]
    pub fn set_held(&mut self, action: Action, held: bool) {
        let button = &mut self.buttons[usize::from(action.0)];
        button.pressed |= held && !button.held;
        button.released |= !held && button.held;
        button.held = held;
    }

    /// Sets an axis, clamped to `-1..=1`. NaN counts as 0.
    #[inline]
    pub fn set_axis(&mut self, axis: Axis, value: f32) {
        self.axes[usize::from(axis.0)] = if value.is_nan() {
            0.0
        } else {
            value.clamp(-1.0, 1.0)
        };
    }

    /// Moves the pointer, or takes it away.
    pub fn set_pointer(&mut self, pointer: Option<[f32; 2]>) {
        self.pointer = pointer;
    }

    /// Puts up to ten fingers on the screen, in place of those that were there.
    pub fn set_touches(&mut self, fingers: &[[f32; 2]]) {
        self.touches = std::array::from_fn(|finger| fingers.get(finger).copied());
    }

    /// Turns the wheel by so many notches, to the right and down.
    pub fn turn_wheel(&mut self, notches: impl Into<[f32; 2]>) {
        let [x, y] = notches.into();
        self.wheel = [self.wheel[0] + x, self.wheel[1] + y];
    }

    /// Types `text`, if the game [has asked](Input::set_typing) for any. `'\u{8}'` is Backspace.
    #[inline]
    pub fn type_text(&mut self, text: &str) {
        if self.typing {
            self.typed.push_str(text);
        }
    }

    /// Gives the game the focus, or takes it away.
    #[inline]
    pub fn set_focus(&mut self, focus: bool) {
        self.lost_focus |= self.has_focus && !focus;
        self.has_focus = focus;
    }
}

impl Default for MemoryInput {
    fn default() -> Self {
        Self::new()
    }
}

impl Input for MemoryInput {
    fn held(&self, action: Action) -> bool {
        self.buttons[usize::from(action.0)].held
    }
    fn pressed(&self, action: Action) -> bool {
        self.buttons[usize::from(action.0)].pressed
    }
    fn released(&self, action: Action) -> bool {
        self.buttons[usize::from(action.0)].released
    }
    fn axis(&self, axis: Axis) -> f32 {
        self.axes[usize::from(axis.0)]
    }
    fn pointer(&self) -> Option<[f32; 2]> {
        self.pointer
    }
    fn touch(&self, finger: usize) -> Option<[f32; 2]> {
        *self.touches.get(finger)?
    }
    fn wheel(&self) -> [f32; 2] {
        self.wheel
    }
    fn set_typing(&mut self, typing: bool) {
        self.typing = typing;
    }
    #[inline]
    fn type_into(&self, text: &mut String) {
        for character in self.typed.chars() {
            match character {
                '\u{8}' => _ = text.pop(),
                _ if character.is_control() => {}
                _ => text.push(character),
            }
        }
    }
    fn has_focus(&self) -> bool {
        self.has_focus
    }
    fn lost_focus(&self) -> bool {
        self.lost_focus
    }
}
