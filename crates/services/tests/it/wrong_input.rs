//! The input check catches wrong implementations.

use kumiki_services::{Action, Axis, Input, MemoryInput, conformance};

const FIRE: Action = Action(200);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    PollsOnceATick,
    RepeatsPresses,
    BindsTwoActions,
    TakesRepeatsForPresses,
    Sticks,
    Drifts,
    KeepsLastTurn,
    AlwaysTypes,
    DropsBackspace,
    HasOneFinger,
    PollsFocus,
}

#[test]
fn each_fault_is_named_even_through_a_box() {
    let check = |fault| {
        let has = |this| fault == Some(this);
        conformance::input(&mut Box::new(MemoryInput::new()), FIRE, |input, events| {
            if fault != Some(Fault::RepeatsPresses) {
                input.next_tick();
            }
            let seen = if has(Fault::PollsOnceATick) {
                events.key.len().saturating_sub(1)
            } else {
                0
            };
            for &down in &events.key[seen..] {
                if has(Fault::TakesRepeatsForPresses) {
                    input.set_held(FIRE, false);
                }
                if has(Fault::Drifts) {
                    input.set_axis(Axis(9), 0.1);
                }
                input.set_held(FIRE, down || has(Fault::Sticks));
                input.set_held(Action(0), down && has(Fault::BindsTwoActions));
            }
            for &turn in events.wheel.iter().skip(has(Fault::KeepsLastTurn).into()) {
                input.turn_wheel(turn);
            }
            if has(Fault::AlwaysTypes) {
                input.set_typing(true);
            }
            input.type_text(
                &events
                    .text
                    .replace(|c| c == '\u{8}' && has(Fault::DropsBackspace), ""),
            );
            let most = if has(Fault::HasOneFinger) { 1 } else { 10 };
            input.set_touches(&events.touches[..events.touches.len().min(most)]);
            let missed = has(Fault::PollsFocus) && events.focus.len() > 1;
            for &focus in &events.focus[missed.into()..] {
                input.set_focus(focus);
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
            (Fault::KeepsLastTurn, "add up"),
            (Fault::AlwaysTypes, "until the game asks"),
            (Fault::DropsBackspace, "Backspace"),
            (Fault::HasOneFinger, "fingers"),
            (Fault::PollsFocus, "not missed"),
        ],
    );
}
