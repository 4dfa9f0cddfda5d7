use super::*;
use crate::input::pad::{BUTTONS, PadChange};

const SOUTH: usize = 0;
const X: usize = BUTTONS;
const Y: usize = BUTTONS + 1;

fn bind_pad(mut controls: Controls) -> Controls {
    controls.bind(FIRE, &[Key::PadSouth, Key::LeftStickUp]);
    controls.bind_axis(STEER, &[Key::LeftStickLeft], &[Key::LeftStickRight]);
    controls
}

fn push(controls: &mut Controls, pad: u32, control: usize, to: f32) {
    controls.feel(Event::Pad(pad, PadChange::Moved { control, to }));
    controls.next_tick();
}

#[test]
fn a_stick_rests_in_its_dead_zone_and_rises_evenly_beyond_it() {
    let mut controls = bind_pad(Controls::new());
    let mut steer = |dead_zone, to| {
        controls.set_dead_zone(dead_zone);
        push(&mut controls, 0, X, to);
        (controls.axis(STEER) * 100.0).round()
    };
    let pushes = [0.15, -0.2, 0.4, 0.6, 1.0, 0.3, -0.6, 9.0, f32::NAN];
    assert_eq!(
        pushes.map(|to| steer(0.2, to)),
        [0.0, 0.0, 25.0, 50.0, 100.0, 13.0, -50.0, 100.0, 0.0]
    );
    assert_eq!(
        [steer(0.0, 0.15), steer(f32::NAN, 0.15), steer(7.0, 1.0)],
        [15.0, 15.0, 100.0]
    );
}

#[test]
fn the_dead_zone_is_round_so_a_slight_angle_is_kept() {
    let mut controls = bind_pad(Controls::new());
    push(&mut controls, 0, X, 0.1);
    push(&mut controls, 0, Y, 0.99);
    assert!((0.09..0.11).contains(&controls.axis(STEER)));
}

#[test]
fn a_stick_that_trembles_at_half_way_is_one_press() {
    let mut controls = bind_pad(Controls::new());
    let presses = [-0.59, -0.61, -0.59, -0.61, 0.0, -1.0].map(|to| {
        push(&mut controls, 0, Y, to);
        controls.pressed(FIRE)
    });
    assert_eq!(presses, [false, true, false, false, false, true]);
}

#[test]
fn each_player_keeps_a_pad_until_it_is_pulled_out() {
    let mut anyone = bind_pad(Controls::new());
    let players = [0, 1].map(|number| bind_pad(anyone.player(number)));
    let firing = || players.each_ref().map(|player| player.held(FIRE));
    anyone.feel(Event::Pad(70, PadChange::Connected));
    push(&mut anyone, 30, SOUTH, 1.0);
    assert_eq!((firing(), anyone.held(FIRE)), ([false, true], true));
    assert_eq!(
        players.each_ref().map(Controls::pressed_key),
        [None, Some(Key::PadSouth)]
    );
    assert_eq!(anyone.last_device(), Device::Gamepad);

    anyone.feel(Event::Pad(70, PadChange::Disconnected));
    assert_eq!(players.each_ref().map(Controls::has_gamepad), [false, true]);
    push(&mut anyone, 71, SOUTH, 1.0);
    anyone.feel(Event::Pad(30, PadChange::Disconnected));
    anyone.next_tick();
    assert_eq!(firing(), [true, false]);
    assert!(anyone.player(1).released(FIRE));
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_pad_is_not_heard_while_another_window_has_the_focus() {
    let mut controls = bind_pad(Controls::new());
    controls.feel(Event::Focus(false));
    push(&mut controls, 0, SOUTH, 1.0);
    assert_eq!((controls.held(FIRE), controls.pressed_key()), (false, None));
}
