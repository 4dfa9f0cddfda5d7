//! The keys and mouse buttons, under names that do not change when macroquad's do.

use macroquad::miniquad::{KeyCode, MouseButton};

macro_rules! keys {
    ($($same:ident)*; $($ours:ident = $theirs:ident)*) => {
        /// A key of the keyboard, or a button of the mouse.
        ///
        /// Keys have the names that they bear on a US keyboard.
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
        }

        impl Key {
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
    NumpadDivide = KpDivide NumpadDecimal = KpDecimal NumpadEnter = KpEnter
}

impl Key {
    pub(super) fn from_button(button: MouseButton) -> Option<Self> {
        match button {
            MouseButton::Left => Some(Self::MouseLeft),
            MouseButton::Middle => Some(Self::MouseMiddle),
            MouseButton::Right => Some(Self::MouseRight),
            MouseButton::Unknown => None,
        }
    }
}
