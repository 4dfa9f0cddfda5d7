//! One gamepad, laid out as the web's standard one.

#[cfg(feature = "gamepads")]
use super::key::Key;

/// Controls below this number are buttons, from 0 to 1, in the order of `Key::PAD`. The next
/// four are the sticks' axes, from -1 to 1: left x and y, right x and y, with y growing downwards.
pub(super) const BUTTONS: usize = 16;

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
    controls: [f32; BUTTONS + 4],
    #[cfg(feature = "gamepads")]
    down: [bool; Key::PAD.len()],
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
            .map(|key| Key::PAD[key])
    }

    /// How far the key at this place in `Key::PAD` is pushed, from 0 to 1.
    pub(super) fn level(&self, key: usize, dead_zone: f32) -> f32 {
        let Some(way) = key.checked_sub(BUTTONS) else {
            return without_dead_zone([self.controls[key].max(0.0), 0.0], dead_zone)[0];
        };
        let stick = self.controls[BUTTONS..].as_chunks().0[way / 4];
        let along = without_dead_zone(stick, dead_zone)[way / 2 % 2];
        if way % 2 == 0 { -along } else { along }.max(0.0)
    }
}
