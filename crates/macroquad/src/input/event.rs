//! What the player did, in the same terms on every platform.

use kumiki_services::Key;

#[cfg(feature = "gamepads")]
use super::pad::PadChange;

/// Points are in canvas coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    /// A key or mouse button went down (or repeated), or up.
    Key(Key, bool),
    Pointer([f32; 2]),
    /// The finger with this number landed or moved, or with `None` was lifted.
    Finger(u64, Option<[f32; 2]>),
    /// Notches to the right and down.
    Wheel([f32; 2]),
    /// `'\u{8}'` is Backspace.
    Text(char),
    /// The gamepad that its source knows by this number.
    #[cfg(feature = "gamepads")]
    Pad(u32, PadChange),
    Focus(bool),
    /// The source will not see the release of what it has reported down.
    LetGo,
    /// The screen is touched, and there is no mouse.
    #[cfg(target_arch = "wasm32")]
    TouchScreen,
}
