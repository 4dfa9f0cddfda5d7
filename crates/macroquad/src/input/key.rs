//! The keys and buttons, under names that do not change when macroquad's do.

use std::fmt;

use macroquad::miniquad::{KeyCode, MouseButton};

macro_rules! keys {
    ($($same:ident)*; $($ours:ident = $theirs:ident)*; $($pad:ident $what:literal)*) => {
        /// A key of the keyboard, a button of the mouse or of a gamepad, or one way to push a stick.
        ///
        /// A key is a position, named for what it bears on a US keyboard: `W` is above `S` in every
        /// layout. Gamepads need the feature `gamepads`. `Display` gives the name as it is here.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            /// The left mouse button, or a finger on a touch screen.
            MouseLeft,
            /// The middle mouse button.
            MouseMiddle,
            /// The right mouse button.
            MouseRight,
            $(#[doc = concat!("The ", stringify!($same), " key.")] $same,)*
            $(#[doc = concat!("The ", stringify!($ours), " key.")] $ours,)*
            $(#[doc = concat!("On a gamepad, ", $what, ".")] $pad,)*
        }

        impl Key {
            pub(super) const ALL: &[Self] = &[
                Self::MouseLeft, Self::MouseMiddle, Self::MouseRight,
                $(Self::$same,)* $(Self::$ours,)* $(Self::$pad,)*
            ];
            #[cfg(feature = "gamepads")]
            pub(super) const PAD: &[Self] = &[$(Self::$pad,)*];

            pub(super) fn from_code(code: KeyCode) -> Option<Self> {
                match code {
                    $(KeyCode::$same => Some(Self::$same),)*
                    $(KeyCode::$theirs => Some(Self::$ours),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Left Right Up Down Home End PageUp PageDown Insert Delete
    Space Enter Escape Tab Backspace Pause
    LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
    Apostrophe Backslash Comma Equal GraveAccent LeftBracket RightBracket Minus Period Semicolon
    Slash;
    Digit0 = Key0 Digit1 = Key1 Digit2 = Key2 Digit3 = Key3 Digit4 = Key4
    Digit5 = Key5 Digit6 = Key6 Digit7 = Key7 Digit8 = Key8 Digit9 = Key9
    Numpad0 = Kp0 Numpad1 = Kp1 Numpad2 = Kp2 Numpad3 = Kp3 Numpad4 = Kp4
    Numpad5 = Kp5 Numpad6 = Kp6 Numpad7 = Kp7 Numpad8 = Kp8 Numpad9 = Kp9
    NumpadAdd = KpAdd NumpadSubtract = KpSubtract NumpadMultiply = KpMultiply
    NumpadDivide = KpDivide NumpadDecimal = KpDecimal NumpadEnter = KpEnter;
    // In the order of the web's standard gamepad: its buttons, then both ends of each axis.
    PadSouth "the lowest face button: A on an Xbox pad, Cross on a PlayStation's"
    PadEast "the right face button"
    PadWest "the left face button"
    PadNorth "the top face button"
    PadLeftBumper "the left shoulder button"
    PadRightBumper "the right shoulder button"
    PadLeftTrigger "the left trigger"
    PadRightTrigger "the right trigger"
    PadSelect "Select, Back, View or Share"
    PadStart "Start, Menu or Options"
    PadLeftStick "a click of the left stick"
    PadRightStick "a click of the right stick"
    PadUp "up on the D-pad"
    PadDown "down on the D-pad"
    PadLeft "left on the D-pad"
    PadRight "right on the D-pad"
    LeftStickLeft "the left stick pushed left"
    LeftStickRight "the left stick pushed right"
    LeftStickUp "the left stick pushed up"
    LeftStickDown "the left stick pushed down"
    RightStickLeft "the right stick pushed left"
    RightStickRight "the right stick pushed right"
    RightStickUp "the right stick pushed up"
    RightStickDown "the right stick pushed down"
}

/// The keys that a layout gives its own meanings, in runs of consecutive PC scan codes.
#[rustfmt::skip]
const ROWS: [(u32, &[Key]); 4] = {
    use Key::*;
    [
        (2, &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal]),
        (16, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (30, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
        (43, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    ]
};

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Key {
    /// Whether it is a letter, digit or punctuation mark of the main block.
    pub(super) fn is_character(self) -> bool {
        ROWS.iter().any(|(_, row)| row.contains(&self))
    }

    /// The [character](Self::is_character) key at a position.
    #[cfg(any(target_os = "linux", target_arch = "wasm32"))]
    pub(super) fn from_scan_code(code: u32) -> Option<Self> {
        ROWS.iter()
            .find_map(|(first, row)| row.get(code.checked_sub(*first)? as usize).copied())
    }

    /// Its place in `PAD`.
    pub(super) fn on_pad(self) -> Option<usize> {
        (self as usize).checked_sub(Self::PadSouth as usize)
    }

    pub(super) fn from_button(button: MouseButton) -> Option<Self> {
        match button {
            MouseButton::Left => Some(Self::MouseLeft),
            MouseButton::Middle => Some(Self::MouseMiddle),
            MouseButton::Right => Some(Self::MouseRight),
            MouseButton::Unknown => None,
        }
    }
}
