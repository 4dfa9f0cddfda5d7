//! One gamepad, laid out as the web's standard one.

#[cfg(feature = "gamepads")]
use kumiki_services::Key;

#[cfg(feature = "gamepads")]
use super::key;

/// Controls below this number are buttons, from 0 to 1, in the order of `key::PAD`. The next
/// four are the sticks' axes, from -1 to 1: left x and y, right x and y, with y growing downwards.
pub(super) const BUTTONS: usize = 16;
/// Controls from this number on are the `Key::PadExtra`s, from 0 to 1.
pub(super) const FIRST_EXTRA: usize = BUTTONS + 4;
const EXTRAS: usize = 32;

#[cfg(feature = "gamepads")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadChange {
    Connected,
    Moved { control: usize, to: f32 },
    Disconnected,
}

/// Whether something pushed so far counts as down. The gap keeps a trembling stick from chattering.
pub(super) fn is_down(level: f32, was_down: bool) -> bool {
    level >= if was_down { 0.4 } else { 0.5 }
}

/// Makes a circle in the middle count as rest, and stretches what is left to start from 0.
pub(super) fn without_dead_zone(stick: [f32; 2], dead_zone: f32) -> [f32; 2] {
    let push = stick[0].hypot(stick[1]);
    if push <= dead_zone {
        return [0.0; 2];
    }
    let wanted = ((push - dead_zone) / (1.0 - dead_zone)).min(1.0);
    stick.map(|part| part / push * wanted)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pad {
    #[cfg(feature = "gamepads")]
    pub(super) id: u32,
    controls: [f32; FIRST_EXTRA + EXTRAS],
    #[cfg(feature = "gamepads")]
    down: [bool; key::PAD.len()],
}

impl Pad {
    #[cfg(feature = "gamepads")]
    pub(super) fn new(id: u32) -> Self {
        Self {
            id,
            controls: [0.0; _],
            down: [false; _],
        }
    }

    /// Gives the key that this pushes down, if any.
    #[cfg(feature = "gamepads")]
    pub(super) fn set(&mut self, control: usize, to: f32) -> Option<Key> {
        *self.controls.get_mut(control)? = if to.is_nan() {
            0.0
        } else {
            to.clamp(-1.0, 1.0)
        };
        let was = self.down;
        self.down = std::array::from_fn(|key| is_down(self.level(key, 0.0), was[key]));
        (0..was.len())
            .find(|&key| self.down[key] && !was[key])
            .map(|key| key::PAD[key])
    }

    /// How far the key at this place in `key::PAD` is pushed, from 0 to 1.
    pub(super) fn level(&self, key: usize, dead_zone: f32) -> f32 {
        let button = |control: usize| {
            without_dead_zone([self.controls[control].max(0.0), 0.0], dead_zone)[0]
        };
        let way = match key.checked_sub(BUTTONS) {
            None => return button(key),
            Some(way @ ..8) => way,
            Some(way) => return button(FIRST_EXTRA + way - 8),
        };
        let stick = self.controls[BUTTONS..].as_chunks().0[way / 4];
        let along = without_dead_zone(stick, dead_zone)[way / 2 % 2];
        if way % 2 == 0 { -along } else { along }.max(0.0)
    }
}
