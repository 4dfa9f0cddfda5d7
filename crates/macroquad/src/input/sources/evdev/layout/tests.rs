//! The events are written from the kernel's gamepad specification and its drivers' ranges.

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

/// Each group of axes has its least and greatest values, and that at rest.
fn layout(vendor: u16, keys: &[KeyCode], axes: &[(&[Abs], [i32; 3])]) -> Layout {
    let axes = axes.iter().flat_map(|&(axes, [least, most, rest])| {
        axes.iter().map(move |&axis| Range {
            axis,
            least,
            most,
            rest,
        })
    });
    Layout::new(vendor, keys, &Vec::from_iter(axes)).unwrap()
}

const STICKS: &[Abs] = &[Abs::ABS_X, Abs::ABS_Y, Abs::ABS_RX, Abs::ABS_RY];
const Z: &[Abs] = &[Abs::ABS_Z, Abs::ABS_RZ];
const HAT: (&[Abs], [i32; 3]) = (&[Abs::ABS_HAT0X, Abs::ABS_HAT0Y], [-1, 1, 0]);

#[test]
fn a_wired_xbox_pad_has_x_on_the_left_and_a_hat() {
    let pad = layout(
        0x045e,
        &[KeyCode::BTN_SOUTH],
        &[(STICKS, [-32_768, 32_767, 0]), (Z, [0, 1023, 0]), HAT],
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
        &[KeyCode::BTN_SOUTH],
        &[(STICKS, [0, 255, 128]), (Z, [0, 255, 0]), HAT],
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
        &[KeyCode::BTN_SOUTH],
        &[(Z, [0, 65_535, 32_768]), (pedals, [0, 1023, 0])],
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
    let pad = layout(0x0079, &[KeyCode::BTN_TRIGGER], &[(STICKS, [0; 3])]);
    let events = [
        key(KeyCode::BTN_THUMB2, 1),
        key(KeyCode::BTN_BASE4, 1),
        abs(Abs::ABS_X, 0),
    ];
    assert_eq!(down_after(&pad, &events), [Key::PadSouth, Key::PadStart]);
}

#[test]
fn an_odd_pad_presses_nothing_at_rest_and_each_of_its_controls_is_a_key_of_its_own() {
    use Abs as A;
    let numbered = |count| Vec::from_iter((0..count).map(|n| KeyCode(KeyCode::BTN_TRIGGER.0 + n)));
    let dragon_rise: &[Abs] = &[A::ABS_X, A::ABS_Y, A::ABS_Z, A::ABS_RX, A::ABS_RZ];
    let (middle, low, high) = ([0, 255, 128], [0, 255, 0], [0, 255, 255]);
    let pads: [(_, &[(&[Abs], _)]); _] = [
        (numbered(12), &[(dragon_rise, middle), HAT]),
        (numbered(16), &[(STICKS, middle), (Z, middle)]),
        (
            numbered(12),
            &[
                (&dragon_rise[..2], middle),
                (Z, low),
                (&[A::ABS_THROTTLE], high),
            ],
        ),
        (
            vec![KeyCode::BTN_SOUTH, KeyCode::BTN_C, KeyCode::BTN_TL2],
            &[(STICKS, middle), (Z, middle)],
        ),
    ];
    for (buttons, axes) in pads {
        let pad = layout(0x0079, &buttons, axes);
        let ranges = pad.axes.iter().map(|axis| axis.0);
        let at_rest = Vec::from_iter(ranges.clone().map(|range| abs(range.axis, range.rest)));
        assert_eq!(down_after(&pad, &at_rest), []);

        let pushes = ranges.flat_map(|range| {
            let ends = [range.least, range.most].into_iter();
            ends.filter(move |&end| end != range.rest)
                .map(move |end| abs(range.axis, end))
        });
        let mut seen = Vec::new();
        for event in buttons.iter().map(|&code| key(code, 1)).chain(pushes) {
            let down = down_after(&pad, &[&at_rest[..], &[event]].concat());
            assert!(
                down.len() == 1 && !seen.contains(&down[0]),
                "{event:?}: {down:?}"
            );
            seen.extend(down);
        }
    }
}

#[test]
fn a_dragon_rise_pad_has_its_right_stick_on_rx_and_rz() {
    let axes: &[Abs] = &[Abs::ABS_X, Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RX, Abs::ABS_RZ];
    let pad = layout(0x0079, &[KeyCode::BTN_TRIGGER], &[(axes, [0, 255, 128])]);
    let events = [
        abs(Abs::ABS_RX, 0),
        abs(Abs::ABS_RZ, 255),
        key(KeyCode::BTN_BASE, 1),
    ];
    let down = [
        Key::PadLeftTrigger,
        Key::RightStickLeft,
        Key::RightStickDown,
    ];
    assert_eq!(down_after(&pad, &events), down);
}

#[test]
fn a_keyboard_or_touchpad_is_no_gamepad() {
    assert!(Layout::new(0, &[KeyCode::KEY_A, KeyCode::BTN_TOUCH], &[]).is_none());
}
