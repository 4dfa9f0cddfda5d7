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

#[derive(Debug, Clone, Copy, PartialEq)]
enum EventFault {
    KeepsLastTurn,
    NeverForgets,
    AlwaysTypes,
    DropsBackspace,
    HasOneFinger,
    PollsFocus,
}

#[test]
fn each_fault_in_events_is_named_even_through_a_box() {
    let check = |fault| {
        let has = |this| fault == Some(this);
        conformance::input_events(&mut Box::new(MemoryInput::new()), |input, events| {
            if !has(EventFault::NeverForgets) {
                input.next_tick();
            }
            for &turn in events
                .wheel
                .iter()
                .skip(has(EventFault::KeepsLastTurn).into())
            {
                input.turn_wheel(turn);
            }
            if has(EventFault::AlwaysTypes) {
                input.set_typing(true);
            }
            input.type_text(
                &events
                    .text
                    .replace(|c| c == '\u{8}' && has(EventFault::DropsBackspace), ""),
            );
            let most = if has(EventFault::HasOneFinger) { 1 } else { 10 };
            input.set_touches(&events.touches[..events.touches.len().min(most)]);
            let missed = has(EventFault::PollsFocus) && events.focus.len() > 1;
            for &focus in &events.focus[missed.into()..] {
                input.set_focus(focus);
            }
        })
    };
    crate::assert_catches(
        check,
        &[
            (EventFault::KeepsLastTurn, "add up"),
            (EventFault::NeverForgets, "one tick only"),
            (EventFault::AlwaysTypes, "until the game asks"),
            (EventFault::DropsBackspace, "Backspace"),
            (EventFault::HasOneFinger, "fingers"),
            (EventFault::PollsFocus, "not missed"),
        ],
    );
}
