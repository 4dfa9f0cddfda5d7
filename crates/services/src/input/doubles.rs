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
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Button {
    held: bool,
    pressed: bool,
    released: bool,
}

/// An [`Input`] that a test, a bot or a replay sets. It allocates nothing.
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
}

impl MemoryInput {
    /// Everything at rest, and no pointer.
    pub fn new() -> Self {
        Self {
            buttons: [Button::default(); 256],
            axes: [0.0; 256],
            pointer: None,
        }
    }

    /// Forgets the last tick's presses and releases. Held actions, axes and the pointer stay as they are.
    pub fn next_tick(&mut self) {
        for button in &mut self.buttons {
            (button.pressed, button.released) = (false, false);
        }
    }

    /// Turns an action on or off. A change counts as a press or a release; on, then off, within a tick is a tap.
    pub fn set_held(&mut self, action: Action, held: bool) {
        let button = &mut self.buttons[usize::from(action.0)];
        button.pressed |= held && !button.held;
        button.released |= !held && button.held;
        button.held = held;
    }

    /// Sets an axis, clamped to `-1..=1`. NaN counts as 0.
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
}
