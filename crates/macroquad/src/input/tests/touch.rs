use super::*;

const CLIMB: Axis = Axis(2);
const LEFT: TouchArea = TouchArea::new([10.0, 10.0], [20.0; 2]);
const RIGHT: TouchArea = TouchArea::new([40.0, 10.0], [20.0; 2]);

fn finger(controls: &mut Controls, id: u64, place: Option<[f32; 2]>) {
    controls.feel(Event::Finger(id, place));
    controls.next_tick();
}

#[test]
fn one_finger_slides_between_buttons_while_another_holds_a_third() {
    let mut controls = Controls::new();
    controls.bind_touch_axis(STEER, &[LEFT], &[RIGHT]);
    controls.bind_touch(FIRE, &[TouchArea::new([90.0, 10.0], [20.0; 2])]);
    finger(&mut controls, 1, Some([90.0, 19.0]));
    let steering = [Some(10.0), Some(25.0), Some(40.0), None].map(|x| {
        finger(&mut controls, 2, x.map(|x| [x, 10.0]));
        (controls.axis(STEER), controls.held(FIRE))
    });
    assert_eq!(steering, [-1.0, 0.0, 1.0, 0.0].map(|steer| (steer, true)));
    assert_eq!(controls.last_device(), Device::Touch);
}

#[test]
fn the_oldest_finger_is_the_pointer_and_the_last_to_lift_ends_the_click() {
    let mut controls = controls();
    finger(&mut controls, 1, Some([1.0; 2]));
    finger(&mut controls, 2, Some([2.0; 2]));
    assert_eq!(controls.pointer(), Some([1.0; 2]));
    finger(&mut controls, 1, None);
    assert_eq!(
        (controls.pointer(), controls.held(FIRE)),
        (Some([2.0; 2]), true)
    );
    controls.release_all();
    assert_eq!(
        (fire_after_tick(&mut controls), controls.touch(0)),
        ([false, false, true], None)
    );
}

#[test]
fn a_stick_belongs_to_the_finger_that_lands_on_it_and_follows_that_finger() {
    let mut controls = Controls::new();
    controls.bind_touch_stick([STEER, CLIMB], LEFT, 10.0);
    controls.set_dead_zone(0.0);
    let mut drag = |id, place| {
        finger(&mut controls, id, place);
        [STEER, CLIMB].map(|axis| controls.axis(axis))
    };
    drag(1, Some(RIGHT.center));
    drag(1, Some([5.0, 5.0]));
    assert_eq!(drag(1, Some([15.0, 5.0])), [0.0; 2]);
    assert_eq!(drag(2, Some([5.0, 5.0])), [0.0; 2]);
    assert_eq!(drag(2, Some([5.0, 0.0])), [0.0, -0.5]);
    assert_eq!(drag(2, Some([85.0, 5.0])), [1.0, 0.0]);
    assert_eq!(drag(2, Some([65.0, 5.0])), [-1.0, 0.0]);
    assert_eq!(drag(1, None), [-1.0, 0.0]);
    assert_eq!(drag(2, None), [0.0; 2]);
}

#[test]
fn a_thumb_that_holds_a_stick_presses_no_area_that_it_slides_over() {
    let mut controls = Controls::new();
    controls.bind_touch_stick([STEER, CLIMB], LEFT, 10.0);
    controls.bind_touch(FIRE, &[RIGHT]);
    finger(&mut controls, 1, Some(LEFT.center));
    finger(&mut controls, 1, Some(RIGHT.center));
    assert_eq!((controls.axis(STEER), controls.held(FIRE)), (1.0, false));
    finger(&mut controls, 2, Some(RIGHT.center));
    assert!(controls.held(FIRE));
}
