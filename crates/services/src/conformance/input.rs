//! The rules of [`Input`].

use super::{ConformanceError, expect};
use crate::{Action, Axis, Input};

#[derive(Debug, Clone, Copy, PartialEq)]
struct Reading {
    held: bool,
    pressed: bool,
    released: bool,
}

const UP: Reading = Reading {
    held: false,
    pressed: false,
    released: false,
};
const DOWN: Reading = Reading { held: true, ..UP };
const PRESS: Reading = Reading {
    pressed: true,
    ..DOWN
};
const RELEASE: Reading = Reading {
    released: true,
    ..UP
};
const TAP: Reading = Reading {
    pressed: true,
    ..RELEASE
};

/// For each tick: the rule, what the key does before it, and what the tick should read.
const SCRIPT: [(&str, &[bool], Reading); 8] = [
    ("an untouched action is at rest", &[], UP),
    ("a press shows in the next tick", &[true], PRESS),
    ("a press shows in one tick only", &[], DOWN),
    ("a key's auto-repeat is not a press", &[true], DOWN),
    ("a release shows in the next tick", &[false], RELEASE),
    ("a release shows in one tick only", &[], UP),
    ("a tap shorter than a tick is not lost", &[true, false], TAP),
    ("a tap shows in one tick only", &[], UP),
];

/// Checks a new [`Input`] in which one key is bound to `action` and to nothing else.
///
/// `next_tick` works that key in the order given (`true` is down), and makes the input ready for the next tick.
///
/// ```
/// use kumiki_services::{Action, MemoryInput, conformance};
///
/// conformance::input(&mut MemoryInput::new(), Action(3), |input, changes| {
///     input.next_tick();
///     changes.iter().for_each(|&down| input.set_held(Action(3), down));
/// })?;
/// # Ok::<(), conformance::ConformanceError>(())
/// ```
///
/// # Errors
/// The first rule that is broken.
pub fn input<T: Input + ?Sized>(
    input: &mut T,
    action: Action,
    mut next_tick: impl FnMut(&mut T, &[bool]),
) -> Result<(), ConformanceError> {
    for (rule, changes, expected) in SCRIPT {
        next_tick(input, changes);
        let read = |action| Reading {
            held: input.held(action),
            pressed: input.pressed(action),
            released: input.released(action),
        };
        expect(rule, read(action), expected)?;
        expect("asking changes nothing", read(action), expected)?;
        for number in 0..=u8::MAX {
            expect(
                "an untouched axis is at rest",
                input.axis(Axis(number)),
                0.0,
            )?;
            if Action(number) != action {
                expect("one action does not move another", read(Action(number)), UP)?;
            }
        }
    }
    Ok(())
}
