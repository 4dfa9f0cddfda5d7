//! The positions of keys on X11, where miniquad gives only what the layout makes of them.
//!
//! A second connection asks for the key events of the game's window, and so gets its own copies.

use std::sync::mpsc::SyncSender;
use std::sync::{LazyLock, OnceLock};
use std::time::UNIX_EPOCH;

use x11rb::connection::Connection;
use x11rb::protocol::Event as X11;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, NotifyDetail, NotifyMode,
    PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::error::Cause;
use crate::input::event::Event;
use crate::input::key;

/// miniquad does not say which window is its own, so that opens with a class that no other has.
pub(super) static MARK: LazyLock<String> = LazyLock::new(|| {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    format!("kumiki-{}-{now}", std::process::id())
});

static WINDOW: OnceLock<Window> = OnceLock::new();

/// The top left of the frame that a window manager has put round the game's window. miniquad tells only
/// where the window is within that frame.
pub(crate) fn frame_position() -> Option<[i32; 2]> {
    let ((x11, _), mut window) = (RustConnection::connect(None).ok()?, *WINDOW.get()?);
    loop {
        let tree = x11.query_tree(window).ok()?.reply().ok()?;
        if tree.parent == tree.root {
            let frame = x11.get_geometry(window).ok()?.reply().ok()?;
            return Some([frame.x.into(), frame.y.into()]);
        }
        window = tree.parent;
    }
}

/// Also gives the window its lasting class, which is the game's name.
pub(super) fn listen(game: &str, events: SyncSender<Event>) -> Result<(), Cause> {
    let (x11, screen) = RustConnection::connect(None)?;
    let root = x11.setup().roots[screen].root;
    // A window manager may move the window into a frame in the middle of the first search.
    let window = find(&x11, root)
        .or_else(|| find(&x11, root))
        .ok_or("X11 does not list the game's window")?;
    WINDOW.get_or_init(|| window);
    let class = format!("{game}\0{game}\0");
    x11.change_property8(
        PropMode::REPLACE,
        window,
        AtomEnum::WM_CLASS,
        AtomEnum::STRING,
        class.as_bytes(),
    )?;
    let mask = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
    x11.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(mask))?
        .check()?;
    std::thread::spawn(move || pass_on(&x11, &events));
    Ok(())
}

/// Looks at the topmost windows first, where a new one is.
fn find(x11: &RustConnection, window: Window) -> Option<Window> {
    let class = x11.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 32);
    if class.ok()?.reply().ok()?.value.starts_with(MARK.as_bytes()) {
        return Some(window);
    }
    let children = x11.query_tree(window).ok()?.reply().ok()?.children;
    children
        .into_iter()
        .rev()
        .find_map(|child| find(x11, child))
}

/// Returns when the display or the game has gone.
fn pass_on(x11: &RustConnection, events: &SyncSender<Event>) -> Result<(), Cause> {
    let key = |keycode: u8, down| match key::from_scan_code(u32::from(keycode).wrapping_sub(8)) {
        Some(key) => events.send(Event::Key(key, down)),
        None => Ok(()),
    };
    let mut peeked = None;
    loop {
        match peeked.take().map_or_else(|| x11.wait_for_event(), Ok)? {
            X11::KeyPress(press) => key(press.detail, true)?,
            X11::KeyRelease(release) => {
                // A key repeats as a release and a press at one instant. After a round trip, any
                // such press has arrived.
                x11.sync()?;
                peeked = x11.poll_for_event()?;
                let repeats = matches!(&peeked, Some(X11::KeyPress(press))
                    if (press.detail, press.time) == (release.detail, release.time));
                if !repeats {
                    key(release.detail, false)?;
                }
            }
            X11::FocusIn(_) => events.send(Event::Focus(true))?,
            X11::FocusOut(out) => {
                events.send(Event::LetGo)?;
                // The desktop grabs the keyboard for a moment to take a volume key or drag a window.
                if out.mode != NotifyMode::GRAB && out.detail != NotifyDetail::POINTER {
                    events.send(Event::Focus(false))?;
                }
            }
            _ => {}
        }
    }
}
