//! The events that `js/kumiki.js` queues: character keys, text, the focus and gamepads.

use crate::input::event::Event;
use crate::input::key::Key;
use crate::input::pad::PadChange;
use crate::web;

pub(super) fn events() -> impl Iterator<Item = Event> {
    if cfg!(feature = "gamepads") {
        web::kumiki_poll_gamepads();
    }
    std::iter::from_fn(web::next_event).filter_map(|[kind, first, second, third]| {
        let pad = |change| Event::Pad(first as u32, change);
        Some(match kind as u32 {
            0 => Event::Key(Key::from_scan_code(first as u32)?, second != 0.0),
            1 => Event::Text(char::from_u32(first as u32)?),
            2 => Event::Focus(first != 0.0),
            3 => Event::LetGo,
            4 => Event::TouchScreen,
            5 => pad(PadChange::Connected),
            6 => pad(PadChange::Moved {
                control: second as usize,
                to: third,
            }),
            7 => pad(PadChange::Disconnected),
            _ => return None,
        })
    })
}
