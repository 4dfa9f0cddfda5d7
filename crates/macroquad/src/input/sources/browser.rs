//! The events that `js/kumiki.js` queues: character keys, text, the focus and gamepads.

use crate::input::event::Event;
use crate::input::key;
#[cfg(feature = "gamepads")]
use crate::input::pad::PadChange;
use crate::web;

/// A key that goes down with Ctrl or Alt is left to the browser, unless `with_shortcuts`.
pub(super) fn events(with_shortcuts: bool) -> impl Iterator<Item = Event> {
    if cfg!(feature = "gamepads") {
        web::kumiki_poll_gamepads();
    }
    std::iter::from_fn(web::next_event).filter_map(move |[kind, first, second, third]| {
        Some(match kind as u32 {
            0 if second != 0.0 && third != 0.0 && !with_shortcuts => return None,
            0 => Event::Key(key::from_scan_code(first as u32)?, second != 0.0),
            1 => Event::Text(char::from_u32(first as u32)?),
            2 => Event::Focus(first != 0.0),
            3 => Event::LetGo,
            4 => Event::TouchScreen,
            #[cfg(feature = "gamepads")]
            5 => Event::Pad(first as u32, PadChange::Connected),
            #[cfg(feature = "gamepads")]
            6 => {
                let (control, to) = (second as usize, third);
                Event::Pad(first as u32, PadChange::Moved { control, to })
            }
            #[cfg(feature = "gamepads")]
            7 => Event::Pad(first as u32, PadChange::Disconnected),
            _ => return None,
        })
    })
}
