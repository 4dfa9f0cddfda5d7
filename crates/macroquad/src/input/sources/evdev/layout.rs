//! From the kernel's codes to the standard gamepad.

use evdev::{AbsoluteAxisCode as Abs, EventSummary, InputEvent, KeyCode};

use kumiki_services::Key;

use crate::input::key;
use crate::input::pad::{BUTTONS, PadChange};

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

pub(super) struct Layout {
    by_position: bool,
    /// With the least and greatest value of each.
    axes: Vec<(Abs, [i32; 2])>,
    /// The axes of the left and right triggers, then of the right stick.
    triggers: [Abs; 2],
    right_stick: [Abs; 2],
}

impl Layout {
    /// `None` for a device that is no gamepad.
    pub(super) fn new(vendor: u16, keys: &[KeyCode], axes: Vec<(Abs, [i32; 2])>) -> Option<Self> {
        if !keys.contains(&KeyCode::BTN_SOUTH) && !keys.contains(&KeyCode::BTN_TRIGGER) {
            return None;
        }
        let (triggers, right_stick) = if axes.iter().any(|axis| axis.0 == Abs::ABS_RX) {
            ([Abs::ABS_Z, Abs::ABS_RZ], [Abs::ABS_RX, Abs::ABS_RY])
        } else {
            ([Abs::ABS_BRAKE, Abs::ABS_GAS], [Abs::ABS_Z, Abs::ABS_RZ])
        };
        Some(Self {
            by_position: BY_POSITION.contains(&vendor),
            axes,
            triggers,
            right_stick,
        })
    }

    pub(super) fn translate(&self, event: InputEvent) -> impl Iterator<Item = PadChange> {
        let moves = match event.destructure() {
            EventSummary::Key(_, code, value) => [
                self.button(code)
                    .and_then(|key| button(key, f32::from(value != 0))),
                None,
            ],
            EventSummary::AbsoluteAxis(_, axis, value) => {
                self.axis(axis, value).unwrap_or_default()
            }
            _ => [None; 2],
        };
        moves.into_iter().flatten()
    }

    fn has(&self, axis: Abs) -> bool {
        self.axes.iter().any(|known| known.0 == axis)
    }

    fn button(&self, code: KeyCode) -> Option<Key> {
        Some(match code {
            KeyCode::BTN_SOUTH => Key::PadSouth,
            KeyCode::BTN_EAST => Key::PadEast,
            KeyCode::BTN_NORTH if self.by_position => Key::PadNorth,
            KeyCode::BTN_WEST if self.by_position => Key::PadWest,
            KeyCode::BTN_NORTH => Key::PadWest,
            KeyCode::BTN_WEST => Key::PadNorth,
            KeyCode::BTN_TL => Key::PadLeftBumper,
            KeyCode::BTN_TR => Key::PadRightBumper,
            // A trigger that has an axis too is read from that.
            KeyCode::BTN_TL2 if !self.has(self.triggers[0]) => Key::PadLeftTrigger,
            KeyCode::BTN_TR2 if !self.has(self.triggers[1]) => Key::PadRightTrigger,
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
        let [least, most] = self
            .axes
            .iter()
            .find(|known| known.0 == axis)?
            .1
            .map(|end| end as f32);
        let travel = (value as f32 - least) / (most - least);
        let to = travel * 2.0 - 1.0;
        let hat = |low, high| [button(low, (-to).max(0.0)), button(high, to.max(0.0))];
        Some(match axis {
            Abs::ABS_HAT0X => hat(Key::PadLeft, Key::PadRight),
            Abs::ABS_HAT0Y => hat(Key::PadUp, Key::PadDown),
            _ if axis == self.triggers[0] => [button(Key::PadLeftTrigger, travel), None],
            _ if axis == self.triggers[1] => [button(Key::PadRightTrigger, travel), None],
            _ => {
                let sticks = [
                    Abs::ABS_X,
                    Abs::ABS_Y,
                    self.right_stick[0],
                    self.right_stick[1],
                ];
                let control = BUTTONS + sticks.iter().position(|&known| known == axis)?;
                [Some(PadChange::Moved { control, to }), None]
            }
        })
    }
}

fn button(key: Key, to: f32) -> Option<PadChange> {
    Some(PadChange::Moved {
        control: key::on_pad(key)?,
        to,
    })
}

/// The events are written from the kernel's gamepad specification and its drivers' ranges.
#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;
    use crate::input::pad::Pad;

    fn key(code: KeyCode, value: i32) -> InputEvent {
        InputEvent::new(EventType::KEY.0, code.0, value)
    }

    fn abs(axis: Abs, value: i32) -> InputEvent {
        InputEvent::new(EventType::ABSOLUTE.0, axis.0, value)
    }

    /// The keys that are pushed over half way after `events`.
    fn down_after(layout: &Layout, events: &[InputEvent]) -> Vec<Key> {
        let mut pad = Pad::new(0);
        for change in events.iter().flat_map(|&event| layout.translate(event)) {
            let PadChange::Moved { control, to } = change else {
                panic!("{change:?}")
            };
            pad.set(control, to);
        }
        let keys = key::PAD.iter().copied();
        keys.filter(|key| pad.level(key::on_pad(*key).unwrap(), 0.0) > 0.5)
            .collect()
    }

    fn layout(vendor: u16, key: KeyCode, axes: &[(&[Abs], [i32; 2])]) -> Layout {
        let axes = axes
            .iter()
            .flat_map(|&(axes, range)| axes.iter().map(move |&axis| (axis, range)));
        Layout::new(vendor, &[key], axes.collect()).unwrap()
    }

    const STICKS: &[Abs] = &[Abs::ABS_X, Abs::ABS_Y, Abs::ABS_RX, Abs::ABS_RY];
    const Z: &[Abs] = &[Abs::ABS_Z, Abs::ABS_RZ];
    const HAT: (&[Abs], [i32; 2]) = (&[Abs::ABS_HAT0X, Abs::ABS_HAT0Y], [-1, 1]);

    #[test]
    fn a_wired_xbox_pad_has_x_on_the_left_and_a_hat() {
        let pad = layout(
            0x045e,
            KeyCode::BTN_SOUTH,
            &[(STICKS, [-32_768, 32_767]), (Z, [0, 1023]), HAT],
        );
        let events = [
            key(KeyCode::BTN_NORTH, 1),
            key(KeyCode::BTN_START, 1),
            key(KeyCode::BTN_START, 0),
            abs(Abs::ABS_RZ, 900),
            abs(Abs::ABS_Z, 100),
            abs(Abs::ABS_HAT0X, -1),
            abs(Abs::ABS_HAT0X, 1),
            abs(Abs::ABS_Y, -32_768),
            abs(Abs::ABS_RX, 30_000),
        ];
        let down = [
            Key::PadWest,
            Key::PadRightTrigger,
            Key::PadRight,
            Key::LeftStickUp,
            Key::RightStickRight,
        ];
        assert_eq!(down_after(&pad, &events), down);
    }

    #[test]
    fn a_playstation_pad_goes_by_position_and_rests_at_128() {
        let pad = layout(
            0x054c,
            KeyCode::BTN_SOUTH,
            &[(STICKS, [0, 255]), (Z, [0, 255]), HAT],
        );
        let events = [
            key(KeyCode::BTN_NORTH, 1),
            key(KeyCode::BTN_TL2, 1),
            abs(Abs::ABS_Z, 10),
            abs(Abs::ABS_X, 128),
            abs(Abs::ABS_Y, 255),
        ];
        assert_eq!(
            down_after(&pad, &events),
            [Key::PadNorth, Key::LeftStickDown]
        );
    }

    #[test]
    fn a_pad_with_no_rx_has_its_right_stick_on_z() {
        let pedals: &[Abs] = &[Abs::ABS_BRAKE, Abs::ABS_GAS];
        let pad = layout(
            0x045e,
            KeyCode::BTN_SOUTH,
            &[(Z, [0, 65_535]), (pedals, [0, 1023])],
        );
        let events = [
            abs(Abs::ABS_Z, 0),
            abs(Abs::ABS_RZ, 32_768),
            abs(Abs::ABS_BRAKE, 1023),
        ];
        assert_eq!(
            down_after(&pad, &events),
            [Key::PadLeftTrigger, Key::RightStickLeft]
        );
    }

    #[test]
    fn numbered_buttons_are_heard_and_an_axis_with_no_range_is_at_rest() {
        let pad = layout(0x0079, KeyCode::BTN_TRIGGER, &[(STICKS, [0, 0])]);
        let events = [
            key(KeyCode::BTN_THUMB2, 1),
            key(KeyCode::BTN_BASE4, 1),
            abs(Abs::ABS_X, 0),
        ];
        assert_eq!(down_after(&pad, &events), [Key::PadSouth, Key::PadStart]);
    }

    #[test]
    fn a_keyboard_or_touchpad_is_no_gamepad() {
        assert!(Layout::new(0, &[KeyCode::KEY_A, KeyCode::BTN_TOUCH], Vec::new()).is_none());
    }
}
