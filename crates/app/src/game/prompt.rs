//! What to tell a player to press.

use std::fmt::{self, Display, Formatter};

use kumiki_services::{Action, Axis, Bindings, Device, Key, Target};

use super::controls::Controls;
use super::words::Words;

/// One player's keys, on the device that was last used.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Prompts<'a> {
    pub(crate) controls: &'a Controls,
    pub(crate) bindings: &'a Bindings,
    pub(crate) words: &'a Words,
    pub(crate) device: Device,
}

impl<'a> Prompts<'a> {
    /// Its first key, or the label of its touch button.
    pub(crate) fn action(&self, action: Action) -> &'a str {
        match self.device {
            Device::Touch => self.controls.label(action.into()),
            _ => self.first_key(action.into()).map_or("-", Key::label),
        }
    }

    pub(crate) fn axis(self, axis: Axis) -> impl Display {
        Written(move |f: &mut Formatter<'_>| {
            let keys = [Target::Negative(axis), Target::Positive(axis)];
            match keys.map(|side| self.first_key(side)) {
                _ if self.device == Device::Touch => f.write_str(&self.words.left_thumb),
                [Some(Key::LeftStickLeft | Key::LeftStickUp), _] => {
                    f.write_str(&self.words.left_stick)
                }
                [Some(Key::RightStickLeft | Key::RightStickUp), _] => {
                    f.write_str(&self.words.right_stick)
                }
                keys => {
                    let [negative, positive] = keys.map(|key| key.map_or("-", Key::label));
                    write!(f, "{negative}/{positive}")
                }
            }
        })
    }

    /// How to play, in a line or two.
    pub(crate) fn help(self) -> impl Display {
        Written(move |f: &mut Formatter<'_>| {
            if self.device == Device::Touch {
                return f.write_str(&self.words.touch_help);
            }
            if self.controls.axes().next().is_some() {
                write!(f, "{}: {}", self.words.steer, self.axis(Axis(0)))?;
                // A stick stands for both axes.
                if self.device != Device::Gamepad && self.controls.axes().count() > 1 {
                    write!(f, " {}", self.axis(Axis(1)))?;
                }
                f.write_str("   ")?;
            }
            for action in (0..self.controls.actions().count() as u8).map(Action) {
                write!(
                    f,
                    "{}: {}   ",
                    self.controls.label(action.into()),
                    self.action(action)
                )?;
            }
            Ok(())
        })
    }

    fn first_key(&self, target: Target) -> Option<Key> {
        self.bindings.keys_on(target, self.device).next()
    }
}

struct Written<F>(F);

impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Written<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}
