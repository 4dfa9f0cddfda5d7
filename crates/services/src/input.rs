//! What the player means, whichever keys say it.

mod bindings;
mod controller;
mod doubles;
mod key;
mod memory_controller;
mod stored;

pub use bindings::{Bindings, Conflict, Target};
pub use controller::{Controller, TouchControls};
pub use doubles::{MemoryInput, NullInput};
pub use key::{Device, Key};
pub use memory_controller::MemoryController;
pub use stored::BindingsError;

/// Something that is on or off, such as firing. The game chooses the numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(pub u8);

/// Something that runs from -1 to 1, such as steering. The game chooses the numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Axis(pub u8);

/// The player's input for one tick.
///
/// Asking changes nothing: every answer stays the same until the next tick. Each press and each release shows in
/// exactly one tick, so a tap shorter than a tick is both pressed and released there. An action or axis that nothing
/// is bound to is at rest.
pub trait Input {
    /// Whether the action is on.
    fn held(&self, action: Action) -> bool;

    /// Whether the action came on since the last tick.
    fn pressed(&self, action: Action) -> bool;

    /// Whether the action went off since the last tick.
    fn released(&self, action: Action) -> bool;

    /// From -1 to 1, and 0 at rest.
    fn axis(&self, axis: Axis) -> f32;

    /// Where the pointer is in [canvas](crate::Canvas) coordinates, if there is one. It may be off the canvas.
    fn pointer(&self) -> Option<[f32; 2]>;

    /// Where a finger is on a touch screen, in canvas coordinates. Finger 0 has been down the longest.
    fn touch(&self, finger: usize) -> Option<[f32; 2]>;

    /// The notches that the mouse wheel has turned since the last tick, to the right and down. A touchpad gives
    /// fractions.
    fn wheel(&self) -> [f32; 2];

    /// Asks for text, or stops asking. Nothing is [typed](Input::type_into) until a game asks, since an input method
    /// or a phone's keyboard would get in the way of play.
    ///
    /// X11's input methods are not supported.
    fn set_typing(&mut self, typing: bool);

    /// Applies what was typed since the last tick to `text`: characters are added, and Backspace removes the last.
    ///
    /// Text follows the player's keyboard layout, and holds no control characters.
    fn type_into(&self, text: &mut String);

    /// Whether the player's keys come to this game, and not to another window or tab.
    fn has_focus(&self) -> bool;

    /// Whether the focus was lost since the last tick, even if it is back by now. A game should pause then.
    fn lost_focus(&self) -> bool;
}

/// A mediator that lends an [`Input`].
#[diagnostic::on_unimplemented(
    note = "to read input, add `HasInput` to the bounds on the mediator, or implement it for `{Self}`"
)]
pub trait HasInput {
    /// The input service.
    fn input(&mut self) -> &mut dyn Input;
}

impl<T: Input + ?Sized> Input for Box<T> {
    fn held(&self, action: Action) -> bool {
        (**self).held(action)
    }
    fn pressed(&self, action: Action) -> bool {
        (**self).pressed(action)
    }
    fn released(&self, action: Action) -> bool {
        (**self).released(action)
    }
    fn axis(&self, axis: Axis) -> f32 {
        (**self).axis(axis)
    }
    fn pointer(&self) -> Option<[f32; 2]> {
        (**self).pointer()
    }
    fn touch(&self, finger: usize) -> Option<[f32; 2]> {
        (**self).touch(finger)
    }
    fn wheel(&self) -> [f32; 2] {
        (**self).wheel()
    }
    fn set_typing(&mut self, typing: bool) {
        (**self).set_typing(typing);
    }
    fn type_into(&self, text: &mut String) {
        (**self).type_into(text);
    }
    fn has_focus(&self) -> bool {
        (**self).has_focus()
    }
    fn lost_focus(&self) -> bool {
        (**self).lost_focus()
    }
}
