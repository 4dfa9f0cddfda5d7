//! The rules of [`Input`].

use super::{ConformanceError, expect};
use crate::{Action, Axis, Input};

/// What the player does between two ticks, for [`input`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct InputEvents {
    /// Each move of the key, in order. `true` is down.
    pub key: &'static [bool],
    /// Each turn of the wheel, in notches.
    pub wheel: &'static [[f32; 2]],
    /// What is typed. `'\u{8}'` is Backspace.
    pub text: &'static str,
    /// The fingers that are on the screen afterwards, oldest first.
    pub touches: &'static [[f32; 2]],
    /// Each loss (`false`) and gain of the focus.
    pub focus: &'static [bool],
}

const NOTHING: InputEvents = InputEvents {
    key: &[],
    wheel: &[],
    text: "",
    touches: &[],
    focus: &[],
};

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
/// `next_tick` does what it is given, and makes the input ready for the next tick.
///
/// ```
/// use kumiki_services::{Action, MemoryInput, conformance};
///
/// conformance::input(&mut MemoryInput::new(), Action(3), |input, events| {
///     input.next_tick();
///     events.key.iter().for_each(|&down| input.set_held(Action(3), down));
///     events.wheel.iter().for_each(|&turn| input.turn_wheel(turn));
///     events.focus.iter().for_each(|&focus| input.set_focus(focus));
///     input.type_text(events.text);
///     input.set_touches(events.touches);
/// })?;
/// # Ok::<(), conformance::ConformanceError>(())
/// ```
///
/// # Errors
/// The first rule that is broken.
pub fn input<T: Input + ?Sized>(
    input: &mut T,
    action: Action,
    mut next_tick: impl FnMut(&mut T, InputEvents),
) -> Result<(), ConformanceError> {
    for (rule, key, expected) in SCRIPT {
        next_tick(input, InputEvents { key, ..NOTHING });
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
    other_events(input, next_tick)
}

/// The wheel, text, fingers and the focus.
fn other_events<T: Input + ?Sized>(
    input: &mut T,
    mut next_tick: impl FnMut(&mut T, InputEvents),
) -> Result<(), ConformanceError> {
    let turns: [(_, &[_], _); 2] = [
        (
            "the turns of the wheel add up",
            &[[0.0, 1.0], [-0.5, 2.0]],
            [-0.5, 3.0],
        ),
        ("a turn of the wheel shows in one tick only", &[], [0.0; 2]),
    ];
    for (rule, wheel, expected) in turns {
        next_tick(input, InputEvents { wheel, ..NOTHING });
        expect(rule, [input.wheel(), input.wheel()], [expected; 2])?;
    }

    for (rule, typing, text, expected) in [
        ("no text comes until the game asks", false, "no", "ab"),
        ("text arrives in order", true, "Я組 é", "abЯ組 é"),
        ("text shows in one tick only", true, "", "ab"),
        (
            "Backspace removes one character",
            true,
            "組\u{8}\u{8}c",
            "ac",
        ),
        ("text holds no control characters", true, "\r\t\u{1b}", "ab"),
        (
            "no text comes once the game stops asking",
            false,
            "no",
            "ab",
        ),
    ] {
        input.set_typing(typing);
        next_tick(input, InputEvents { text, ..NOTHING });
        for rule in [rule, "asking changes nothing"] {
            let mut line = String::from("ab");
            input.type_into(&mut line);
            expect(rule, line.as_str(), expected)?;
        }
    }

    let fingers: [&[_]; 3] = [&[[1.0, 2.0]], &[[3.0, 4.0], [5.0, 6.0]], &[]];
    for touches in fingers {
        next_tick(input, InputEvents { touches, ..NOTHING });
        for finger in [0, 1, 2, usize::MAX] {
            let rule = "fingers are listed oldest first, while they are down";
            expect(rule, input.touch(finger), touches.get(finger).copied())?;
        }
    }

    let changes: [(_, &[_], _); 5] = [
        ("a game starts with the focus", &[], [true, false]),
        (
            "a loss of focus shows in the next tick",
            &[false],
            [false, true],
        ),
        (
            "a loss of focus shows in one tick only",
            &[],
            [false, false],
        ),
        ("the focus comes back", &[true], [true, false]),
        (
            "a loss of focus shorter than a tick is not missed",
            &[false, true],
            [true, true],
        ),
    ];
    for (rule, focus, expected) in changes {
        next_tick(input, InputEvents { focus, ..NOTHING });
        expect(rule, [input.has_focus(), input.lost_focus()], expected)?;
    }
    Ok(())
}
