//! The rules of the optional parts of [`Input`]: the wheel, text, fingers and the focus.

use super::{ConformanceError, expect};
use crate::Input;

/// What the player does between two ticks, for [`input_events`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct InputEvents {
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
    wheel: &[],
    text: "",
    touches: &[],
    focus: &[],
};

/// Checks the wheel, text, fingers and focus of a new [`Input`]. They are optional, so [`input`](super::input) leaves
/// them out.
///
/// `next_tick` does what it is given, and makes the input ready for the next tick.
///
/// # Errors
/// The first rule that is broken.
pub fn input_events<T: Input + ?Sized>(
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
