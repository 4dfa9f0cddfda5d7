//! From the platforms' codes to [`Key`]s.

use kumiki_services::Key;
use macroquad::miniquad::{KeyCode, MouseButton};

macro_rules! keys {
    ($($same:ident)*; $($ours:ident = $theirs:ident)*) => {
        pub(super) fn from_code(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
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

/// A gamepad's keys: the standard buttons, both ends of each stick's axes, and then the extras.
#[cfg(feature = "gamepads")]
pub(super) const PAD: &[Key] = Key::ALL.split_at(Key::PadSouth as usize).1;

/// Whether it is a letter, digit or punctuation mark of the main block.
pub(super) fn is_character(key: Key) -> bool {
    ROWS.iter().any(|(_, row)| row.contains(&key))
}

/// The [character](is_character) key at a position.
#[cfg(any(target_os = "linux", target_arch = "wasm32"))]
pub(super) fn from_scan_code(code: u32) -> Option<Key> {
    ROWS.iter()
        .find_map(|(first, row)| row.get(code.checked_sub(*first)? as usize).copied())
}

/// Its place in `PAD`.
pub(super) fn on_pad(key: Key) -> Option<usize> {
    (key as usize).checked_sub(Key::PadSouth as usize)
}

pub(super) fn from_button(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Middle => Some(Key::MouseMiddle),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Unknown => None,
    }
}
