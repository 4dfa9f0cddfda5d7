//! Combining one tick's actions with another's.

use kumiki_replay::Actions;
use kumiki_services::{Action, Axis, Input, MemoryInput};

const JUMP: Action = Action(0);
const FIRE: Action = Action(1);
const RUN: Axis = Axis(0);

fn pressing(action: Action, run: f32) -> Actions {
    let mut input = MemoryInput::new();
    input.set_held(action, true);
    input.set_axis(RUN, run);
    Actions::read(&input, &[JUMP, FIRE], &[RUN])
}

#[test]
fn two_devices_press_together_and_tilt_no_further_than_one() {
    let first = pressing(JUMP, -1.0).with_pointer(Some([1.0, 2.0]));
    let both = first.merged(pressing(FIRE, -1.0).with_pointer(Some([3.0, 4.0])));
    assert!(both.pressed(JUMP) && both.pressed(FIRE) && both.held(FIRE));
    assert_eq!(both.axis(RUN), -1.0);
    assert_eq!(both.pointer(), Some([1.0, 2.0]));
    assert_eq!(first.merged(pressing(FIRE, 1.0)).axis(RUN), 0.0);
}

#[test]
fn an_earlier_press_is_carried_over_but_not_its_hold_or_tilt() {
    let now = Actions::default().with_presses_of(pressing(JUMP, 1.0));
    assert!(now.pressed(JUMP) && !now.held(JUMP));
    assert_eq!(now.axis(RUN), 0.0);
}

#[test]
fn going_on_holds_without_pressing_again() {
    let next = pressing(JUMP, 1.0).continued();
    assert!(next.held(JUMP) && !next.pressed(JUMP));
    assert_eq!(next.axis(RUN), 1.0);
}
