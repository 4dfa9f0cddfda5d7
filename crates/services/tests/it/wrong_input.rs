//! The input check catches wrong implementations.

use kumiki_services::{Action, Axis, MemoryInput, conformance};

const FIRE: Action = Action(200);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    PollsOnceATick,
    RepeatsPresses,
    BindsTwoActions,
    TakesRepeatsForPresses,
    Sticks,
    Drifts,
}

#[test]
fn each_fault_is_named() {
    let check = |fault| {
        conformance::input(&mut MemoryInput::new(), FIRE, |input, changes| {
            if fault != Some(Fault::RepeatsPresses) {
                input.next_tick();
            }
            let seen = if fault == Some(Fault::PollsOnceATick) {
                changes.len().saturating_sub(1)
            } else {
                0
            };
            for &down in &changes[seen..] {
                if fault == Some(Fault::TakesRepeatsForPresses) {
                    input.set_held(FIRE, false);
                }
                if fault == Some(Fault::Drifts) {
                    input.set_axis(Axis(9), 0.1);
                }
                input.set_held(FIRE, down || fault == Some(Fault::Sticks));
                input.set_held(Action(0), down && fault == Some(Fault::BindsTwoActions));
            }
        })
    };
    crate::assert_catches(
        check,
        &[
            (Fault::PollsOnceATick, "tap"),
            (Fault::RepeatsPresses, "one tick only"),
            (Fault::BindsTwoActions, "another"),
            (Fault::TakesRepeatsForPresses, "auto-repeat"),
            (Fault::Sticks, "release shows"),
            (Fault::Drifts, "axis"),
        ],
    );
}
