//! Gamepads on Windows and macOS, through gilrs.

use std::sync::mpsc::SyncSender;

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::error::Cause;
use crate::input::event::Event;
use crate::input::pad::{self, PadChange};

const BUTTONS: [Button; pad::BUTTONS] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];
/// gilrs counts y upwards.
const AXES: [(Axis, f32); 4] = [
    (Axis::LeftStickX, 1.0),
    (Axis::LeftStickY, -1.0),
    (Axis::RightStickX, 1.0),
    (Axis::RightStickY, -1.0),
];

/// gilrs allocates as it polls, so it has a thread of its own.
pub(super) fn listen(events: SyncSender<Event>) {
    std::thread::spawn(move || match Gilrs::new() {
        Ok(gilrs) => _ = pass_on(gilrs, &events),
        Err(error) => tracing::warn!("no gamepad will be heard: {error}"),
    });
}

/// Returns when the game has gone.
fn pass_on(mut gilrs: Gilrs, events: &SyncSender<Event>) -> Result<(), Cause> {
    let send = |id, change| events.send(Event::Pad(usize::from(id) as u32, change));
    for (id, _) in gilrs.gamepads() {
        send(id, PadChange::Connected)?;
    }
    loop {
        if let Some(event) = gilrs.next_event_blocking(None)
            && let Some(change) = translate(event.event)
        {
            send(event.id, change)?;
        }
    }
}

fn translate(event: EventType) -> Option<PadChange> {
    let (control, to) = match event {
        EventType::Connected => return Some(PadChange::Connected),
        EventType::Disconnected => return Some(PadChange::Disconnected),
        EventType::ButtonChanged(button, to, _) => {
            (BUTTONS.iter().position(|&known| known == button)?, to)
        }
        EventType::AxisChanged(axis, to, _) => {
            let index = AXES.iter().position(|known| known.0 == axis)?;
            (pad::BUTTONS + index, to * AXES[index].1)
        }
        _ => return None,
    };
    Some(PadChange::Moved { control, to })
}
