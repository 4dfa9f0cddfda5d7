//! The keys and buttons, under names that belong to no backend.

use std::fmt;

/// A kind of thing to play with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard.
    #[default]
    Keyboard,
    /// The mouse.
    Mouse,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

macro_rules! keys {
    (
        $($plain:ident)*;
        $($key:ident $label:literal)*;
        $($pad:ident $pad_label:literal $what:literal)*;
        $($extra:ident $extra_label:literal)*
    ) => {
        /// A key of the keyboard, a button of the mouse or of a gamepad, or one way to push a stick.
        ///
        /// A key is a position, named for what it bears on a US keyboard: `W` is above `S` in every
        /// layout. `Display` gives the name as it is here, and [`label`](Self::label) one for players.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            /// The left mouse button, or a finger on a touch screen.
            MouseLeft,
            /// The middle mouse button.
            MouseMiddle,
            /// The right mouse button.
            MouseRight,
            $(#[doc = concat!("The ", stringify!($plain), " key.")] $plain,)*
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
            $(#[doc = concat!("On a gamepad, ", $what, ".")] $pad,)*
            $(#[doc = "A button, or one end of an axis, that the standard gamepad lacks."] $extra,)*
        }

        impl Key {
            /// Every key: the mouse's, the keyboard's, and then the gamepad's.
            pub const ALL: &[Self] = &[
                Self::MouseLeft, Self::MouseMiddle, Self::MouseRight,
                $(Self::$plain,)* $(Self::$key,)* $(Self::$pad,)* $(Self::$extra,)*
            ];

            /// A short English name for a prompt. A pad's buttons have an Xbox pad's letters.
            #[inline]
            pub const fn label(self) -> &'static str {
                match self {
                    Self::MouseLeft => "Click",
                    Self::MouseMiddle => "Middle click",
                    Self::MouseRight => "Right click",
                    $(Self::$plain => stringify!($plain),)*
                    $(Self::$key => $label,)*
                    $(Self::$pad => $pad_label,)*
                    $(Self::$extra => $extra_label,)*
                }
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Left Right Up Down Home End Insert Delete Space Enter Tab Backspace Pause
    Apostrophe Backslash Comma Equal Minus Period Semicolon Slash;

    Escape "Esc" PageUp "Page Up" PageDown "Page Down"
    LeftShift "Shift" RightShift "Right Shift" LeftControl "Ctrl" RightControl "Right Ctrl"
    LeftAlt "Alt" RightAlt "Right Alt" GraveAccent "`" LeftBracket "[" RightBracket "]"
    Digit0 "0" Digit1 "1" Digit2 "2" Digit3 "3" Digit4 "4"
    Digit5 "5" Digit6 "6" Digit7 "7" Digit8 "8" Digit9 "9"
    Numpad0 "Num 0" Numpad1 "Num 1" Numpad2 "Num 2" Numpad3 "Num 3" Numpad4 "Num 4"
    Numpad5 "Num 5" Numpad6 "Num 6" Numpad7 "Num 7" Numpad8 "Num 8" Numpad9 "Num 9"
    NumpadAdd "Num +" NumpadSubtract "Num -" NumpadMultiply "Num *"
    NumpadDivide "Num /" NumpadDecimal "Num ." NumpadEnter "Num Enter";

    // In the order of the web's standard gamepad: its buttons, then both ends of each axis.
    PadSouth "A" "the lowest face button: A on an Xbox pad, Cross on a PlayStation's"
    PadEast "B" "the right face button"
    PadWest "X" "the left face button"
    PadNorth "Y" "the top face button"
    PadLeftBumper "LB" "the left shoulder button"
    PadRightBumper "RB" "the right shoulder button"
    PadLeftTrigger "LT" "the left trigger"
    PadRightTrigger "RT" "the right trigger"
    PadSelect "Select" "Select, Back, View or Share"
    PadStart "Start" "Start, Menu or Options"
    PadLeftStick "L3" "a click of the left stick"
    PadRightStick "R3" "a click of the right stick"
    PadUp "D-pad up" "up on the D-pad"
    PadDown "D-pad down" "down on the D-pad"
    PadLeft "D-pad left" "left on the D-pad"
    PadRight "D-pad right" "right on the D-pad"
    LeftStickLeft "Stick left" "the left stick pushed left"
    LeftStickRight "Stick right" "the left stick pushed right"
    LeftStickUp "Stick up" "the left stick pushed up"
    LeftStickDown "Stick down" "the left stick pushed down"
    RightStickLeft "Right stick left" "the right stick pushed left"
    RightStickRight "Right stick right" "the right stick pushed right"
    RightStickUp "Right stick up" "the right stick pushed up"
    RightStickDown "Right stick down" "the right stick pushed down";

    PadExtra1 "Extra 1" PadExtra2 "Extra 2" PadExtra3 "Extra 3" PadExtra4 "Extra 4"
    PadExtra5 "Extra 5" PadExtra6 "Extra 6" PadExtra7 "Extra 7" PadExtra8 "Extra 8"
    PadExtra9 "Extra 9" PadExtra10 "Extra 10" PadExtra11 "Extra 11" PadExtra12 "Extra 12"
    PadExtra13 "Extra 13" PadExtra14 "Extra 14" PadExtra15 "Extra 15" PadExtra16 "Extra 16"
    PadExtra17 "Extra 17" PadExtra18 "Extra 18" PadExtra19 "Extra 19" PadExtra20 "Extra 20"
    PadExtra21 "Extra 21" PadExtra22 "Extra 22" PadExtra23 "Extra 23" PadExtra24 "Extra 24"
    PadExtra25 "Extra 25" PadExtra26 "Extra 26" PadExtra27 "Extra 27" PadExtra28 "Extra 28"
    PadExtra29 "Extra 29" PadExtra30 "Extra 30" PadExtra31 "Extra 31" PadExtra32 "Extra 32"
}

impl Key {
    /// What it is on.
    #[inline]
    pub const fn device(self) -> Device {
        match self {
            Self::MouseLeft | Self::MouseMiddle | Self::MouseRight => Device::Mouse,
            _ if self as u8 >= Self::PadSouth as u8 => Device::Gamepad,
            _ => Device::Keyboard,
        }
    }

    /// Whether a player of `device` has it to hand. The keyboard and the mouse go together.
    #[inline]
    pub fn goes_with(self, device: Device) -> bool {
        match device {
            Device::Keyboard | Device::Mouse => self.device() != Device::Gamepad,
            _ => self.device() == device,
        }
    }
}

impl fmt::Display for Key {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
