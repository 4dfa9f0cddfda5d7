//! From the kernel's codes to the standard gamepad.

use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode};

use kumiki_services::Key;

use crate::input::key;
use crate::input::pad::{BUTTONS, FIRST_EXTRA, PadChange};

/// The drivers for Sony's and Nintendo's pads report face buttons by position. The others follow
/// the letters of an Xbox pad, whose X and Y have the codes of north and west.
const BY_POSITION: [u16; 2] = [0x054c, 0x057e];

/// Plain USB pads number their buttons from `BTN_TRIGGER`, most often in this order.
const NUMBERED: [Key; 12] = [
    Key::PadNorth,
    Key::PadEast,
    Key::PadSouth,
    Key::PadWest,
    Key::PadLeftBumper,
    Key::PadRightBumper,
    Key::PadLeftTrigger,
    Key::PadRightTrigger,
    Key::PadSelect,
    Key::PadStart,
    Key::PadLeftStick,
    Key::PadRightStick,
];

/// One axis of a device.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) axis: Abs,
    pub(super) least: i32,
    pub(super) most: i32,
    /// Its value when the device was found.
    pub(super) rest: i32,
}

impl Range {
    /// From -1 to 1.
    fn place(&self, value: i32) -> f32 {
        let [value, least, most] = [value, self.least, self.most].map(|number| number as f32);
        (value - least) / (most - least) * 2.0 - 1.0
    }
}

#[derive(Clone, Copy)]
enum Role {
    /// The keys of its low and high ends.
    Hat([Key; 2]),
    Trigger(Key),
    /// The number of its control.
    Stick(usize),
    /// The control of its low end. That of its high end is the next.
    Extra(usize),
}

pub(super) struct Layout {
    by_position: bool,
    axes: Vec<(Range, Role)>,
    /// The buttons that the standard pad lacks. They are its first extras, and axes come after.
    extra_buttons: Vec<KeyCode>,
}

impl Layout {
    /// `None` for a device that is no gamepad.
    pub(super) fn new(vendor: u16, keys: &[KeyCode], axes: &[Range]) -> Option<Self> {
        if !is_gamepad(keys) {
            return None;
        }
        let mut layout = Self {
            by_position: BY_POSITION.contains(&vendor),
            axes: Vec::new(),
            extra_buttons: Vec::new(),
        };
        let unknown = keys
            .iter()
            .copied()
            .filter(|&code| layout.standard_button(code).is_none());
        layout.extra_buttons = unknown.collect();

        let has = |axis| axes.iter().any(|range| range.axis == axis);
        let (triggers, right_stick) = match (has(Abs::ABS_RX), has(Abs::ABS_RY)) {
            (true, true) => ([Abs::ABS_Z, Abs::ABS_RZ], [Abs::ABS_RX, Abs::ABS_RY]),
            // As on DragonRise's pads.
            (true, false) => ([Abs::ABS_BRAKE, Abs::ABS_GAS], [Abs::ABS_RX, Abs::ABS_RZ]),
            (false, _) => ([Abs::ABS_BRAKE, Abs::ABS_GAS], [Abs::ABS_Z, Abs::ABS_RZ]),
        };
        let sticks = [Abs::ABS_X, Abs::ABS_Y, right_stick[0], right_stick[1]];
        let mut next_extra = FIRST_EXTRA + layout.extra_buttons.len();
        for &range in axes {
            let rest = range.place(range.rest);
            // A pad that numbers its buttons follows no specification, and has no axes for triggers.
            let is_trigger = |side: usize| {
                range.axis == triggers[side] && rest < -0.5 && keys.contains(&KeyCode::BTN_SOUTH)
            };
            let stick = sticks.iter().position(|&known| known == range.axis);
            let role = match (range.axis, stick) {
                (Abs::ABS_HAT0X, _) => Role::Hat([Key::PadLeft, Key::PadRight]),
                (Abs::ABS_HAT0Y, _) => Role::Hat([Key::PadUp, Key::PadDown]),
                _ if is_trigger(0) => Role::Trigger(Key::PadLeftTrigger),
                _ if is_trigger(1) => Role::Trigger(Key::PadRightTrigger),
                // A throttle can stand where a right stick would.
                (_, Some(index)) if index < 2 || rest.abs() < 0.5 => Role::Stick(BUTTONS + index),
                _ => {
                    next_extra += 2;
                    Role::Extra(next_extra - 2)
                }
            };
            layout.axes.push((range, role));
        }
        Some(layout)
    }

    pub(super) fn translate(&self, event: InputEvent) -> impl Iterator<Item = PadChange> {
        let moves = match event.destructure() {
            EventSummary::Key(_, code, value) => [self.button(code, f32::from(value != 0)), None],
            EventSummary::AbsoluteAxis(_, axis, value) => {
                self.axis(axis, value).unwrap_or_default()
            }
            _ => [None; 2],
        };
        moves.into_iter().flatten()
    }

    fn button(&self, code: KeyCode, to: f32) -> Option<PadChange> {
        let Some(key) = self.standard_button(code) else {
            let control =
                FIRST_EXTRA + self.extra_buttons.iter().position(|&known| known == code)?;
            return Some(PadChange::Moved { control, to });
        };
        // A trigger that has an axis too is read from that.
        let has_axis = self
            .axes
            .iter()
            .any(|axis| matches!(axis.1, Role::Trigger(own) if own == key));
        button(key, to).filter(|_| !has_axis)
    }

    fn standard_button(&self, code: KeyCode) -> Option<Key> {
        Some(match code {
            KeyCode::BTN_SOUTH => Key::PadSouth,
            KeyCode::BTN_EAST => Key::PadEast,
            KeyCode::BTN_NORTH if self.by_position => Key::PadNorth,
            KeyCode::BTN_WEST if self.by_position => Key::PadWest,
            KeyCode::BTN_NORTH => Key::PadWest,
            KeyCode::BTN_WEST => Key::PadNorth,
            KeyCode::BTN_TL => Key::PadLeftBumper,
            KeyCode::BTN_TR => Key::PadRightBumper,
            KeyCode::BTN_TL2 => Key::PadLeftTrigger,
            KeyCode::BTN_TR2 => Key::PadRightTrigger,
            KeyCode::BTN_SELECT | KeyCode::KEY_BACK => Key::PadSelect,
            KeyCode::BTN_START => Key::PadStart,
            KeyCode::BTN_THUMBL => Key::PadLeftStick,
            KeyCode::BTN_THUMBR => Key::PadRightStick,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => Key::PadUp,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => Key::PadDown,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => Key::PadLeft,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => Key::PadRight,
            _ => *NUMBERED.get(usize::from(code.0.checked_sub(KeyCode::BTN_TRIGGER.0)?))?,
        })
    }

    fn axis(&self, axis: Abs, value: i32) -> Option<[Option<PadChange>; 2]> {
        let &(range, role) = self.axes.iter().find(|known| known.0.axis == axis)?;
        let to = range.place(value);
        Some(match role {
            Role::Hat([low, high]) => [button(low, (-to).max(0.0)), button(high, to.max(0.0))],
            Role::Trigger(key) => [button(key, to.midpoint(1.0)), None],
            Role::Stick(control) => [Some(PadChange::Moved { control, to }), None],
            Role::Extra(first) => [(first, -1.0), (first + 1, 1.0)].map(|(control, end)| {
                let rests_there = range.place(range.rest) * end >= 0.5;
                (!rests_there).then_some(PadChange::Moved {
                    control,
                    to: to * end,
                })
            }),
        })
    }
}

pub(super) fn is_gamepad(keys: &[KeyCode]) -> bool {
    keys.contains(&KeyCode::BTN_SOUTH) || keys.contains(&KeyCode::BTN_TRIGGER)
}

fn button(key: Key, to: f32) -> Option<PadChange> {
    Some(PadChange::Moved {
        control: key::on_pad(key)?,
        to,
    })
}

#[cfg(test)]
mod tests;
