#[cfg(feature = "gamepads")]
mod gamepads;
mod overlay;
mod rebinding;
mod touch;

use kumiki_services::conformance;

use super::event::Event;
use super::*;

impl Controls {
    fn feel(&self, event: Event) {
        self.state.borrow_mut().apply(event);
    }

    fn set_key(&mut self, key: Key, down: bool) {
        self.feel(Event::Key(key, down));
    }

    fn release_all(&mut self) {
        self.state.borrow_mut().let_go(|_| true);
    }
}

const FIRE: Action = Action(2);
const STEER: Axis = Axis(1);

fn controls() -> Controls {
    let mut controls = Controls::new();
    controls.bind(FIRE, &[Key::Z, Key::MouseLeft]);
    controls.bind_axis(STEER, &[Key::Left], &[Key::Right]);
    controls
}

fn tap(controls: &mut Controls, key: Key) {
    controls.set_key(key, true);
    controls.set_key(key, false);
}

fn fire_after_tick(controls: &mut Controls) -> [bool; 3] {
    controls.next_tick();
    [Input::pressed, Input::held, Input::released].map(|read| read(controls, FIRE))
}

#[test]
fn every_tap_reaches_one_tick_however_the_frames_fall() {
    // Three frames, each with 0, 1 or 5 ticks and with the key flipping 0 to 4 times.
    for case in 0..15_usize.pow(3) {
        let frames = [case % 15, case / 15 % 15, case / 225].map(|n| (n / 3, [0, 1, 5][n % 3]));
        let mut controls = controls();
        let (mut flipped, mut presses, mut releases) = (0_usize, 0, 0);
        for (flips, ticks) in frames.into_iter().chain([(0, 8)]) {
            for _ in 0..flips {
                flipped += 1;
                controls.set_key(Key::Z, flipped % 2 == 1);
            }
            for _ in 0..ticks {
                let [pressed, _, released] = fire_after_tick(&mut controls);
                presses += usize::from(pressed);
                releases += usize::from(released);
            }
        }
        let expected = (flipped.div_ceil(2), flipped / 2, flipped % 2 == 1);
        assert_eq!(
            (presses, releases, controls.held(FIRE)),
            expected,
            "{frames:?}"
        );
    }
}

#[test]
fn an_action_is_held_until_its_last_key_is_let_go() {
    let mut controls = controls();
    controls.set_key(Key::Z, true);
    controls.set_key(Key::MouseLeft, true);
    controls.set_key(Key::Z, false);
    assert_eq!(fire_after_tick(&mut controls), [true, true, false]);
    controls.set_key(Key::MouseLeft, false);
    assert_eq!(fire_after_tick(&mut controls), [false, false, true]);
}

#[test]
fn a_short_tap_moves_an_axis_for_one_tick_and_opposites_cancel() {
    let mut controls = controls();
    let steer = |controls: &mut Controls| {
        controls.next_tick();
        controls.axis(STEER)
    };
    tap(&mut controls, Key::Left);
    assert_eq!([steer(&mut controls), steer(&mut controls)], [-1.0, 0.0]);
    controls.set_key(Key::Right, true);
    assert_eq!([steer(&mut controls), steer(&mut controls)], [1.0, 1.0]);
    controls.set_key(Key::Left, true);
    assert_eq!(steer(&mut controls), 0.0);
}

#[test]
fn losing_the_focus_or_the_binding_lets_go() {
    for let_go in [Controls::release_all, |c: &mut Controls| {
        c.bind(FIRE, &[Key::X])
    }] {
        let mut controls = controls();
        controls.set_key(Key::Z, true);
        controls.next_tick();
        let_go(&mut controls);
        assert_eq!(fire_after_tick(&mut controls), [false, false, true]);
    }
}

#[test]
fn a_clone_shares_the_bindings_and_the_answers() {
    let mut controls = controls();
    let mut owned = controls.clone();
    owned.bind(FIRE, &[Key::X]);
    controls.set_key(Key::X, true);
    controls.feel(Event::Pointer([3.0, 4.0]));
    assert_eq!(fire_after_tick(&mut controls), [true, true, false]);
    assert!(owned.pressed(FIRE));
    assert_eq!(owned.pointer(), Some([3.0, 4.0]));
}

#[test]
fn keys_ticks_and_clones_allocate_nothing() {
    let controls = controls();
    kumiki_heap::assert_none(|| {
        let mut controls = controls.clone();
        for key in [Key::Z, Key::Left, Key::NumpadEnter] {
            tap(&mut controls, key);
        }
        controls.set_typing(true);
        controls.feel(Event::Text('組'));
        controls.feel(Event::Finger(7, Some([1.0; 2])));
        #[cfg(feature = "gamepads")]
        controls.feel(Event::Pad(
            3,
            pad::PadChange::Moved {
                control: 0,
                to: 1.0,
            },
        ));
        controls.next_tick();
        assert_eq!(controls.keys(FIRE).count(), 2);
        controls.release_all();
    });
}

#[test]
fn conforms() {
    conformance::input(&mut controls(), FIRE, |controls, events| {
        for &down in events.key {
            controls.set_key(Key::Z, down);
        }
        let wheel = events.wheel.iter().map(|&turn| Event::Wheel(turn));
        let fingers = (0..2).map(|n| Event::Finger(9 - n as u64, events.touches.get(n).copied()));
        let focus = events.focus.iter().map(|&focus| Event::Focus(focus));
        let all = wheel
            .chain(events.text.chars().map(Event::Text))
            .chain(fingers)
            .chain(focus);
        all.for_each(|event| controls.feel(event));
        controls.next_tick();
    })
    .unwrap();
}

#[test]
fn while_text_is_typed_letters_work_no_action_but_arrows_do() {
    let mut controls = controls();
    controls.set_typing(true);
    controls.set_key(Key::Z, true);
    controls.set_key(Key::Left, true);
    assert_eq!(
        (fire_after_tick(&mut controls), controls.axis(STEER)),
        ([false; 3], -1.0)
    );
}
