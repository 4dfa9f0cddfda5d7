//! Gathers each platform's events, once a frame.
//!
//! Most come from miniquad. On X11 and the web it loses the positions of keys, so there the
//! character keys and the focus come by another way, as gamepads do everywhere.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(all(feature = "gamepads", target_os = "linux"))]
mod evdev;
#[cfg(all(feature = "gamepads", any(windows, target_os = "macos")))]
mod gilrs;
mod miniquad;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "linux")]
pub(crate) use self::x11::frame_position;
use super::event::Event;
use kumiki_services::Key;

use super::key;
use super::state::State;
use crate::letterbox::Letterbox;

/// The X11 class that the window must open with.
pub(crate) fn window_class() -> &'static str {
    #[cfg(target_os = "linux")]
    return &x11::MARK;
    #[cfg(not(target_os = "linux"))]
    ""
}

pub(crate) struct Sources {
    miniquad: miniquad::Subscription,
    /// From the threads that wait on X11 and on gamepads.
    #[cfg(not(target_arch = "wasm32"))]
    others: std::sync::mpsc::Receiver<Event>,
    /// Whether character keys and the focus come from elsewhere than miniquad.
    own_keys: bool,
    /// What the platform was last told.
    typing: bool,
    /// The focus went while the window changed to or from full screen, and may yet come back.
    focus_in_doubt: bool,
}

impl Sources {
    /// `game` is the game's name.
    #[allow(unused_variables, reason = "each platform needs its own part")]
    pub(crate) fn open(game: &str) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        let (sender, others) = std::sync::mpsc::sync_channel(4096);
        #[cfg(all(feature = "gamepads", target_os = "linux"))]
        evdev::listen(sender.clone());
        #[cfg(all(feature = "gamepads", any(windows, target_os = "macos")))]
        gilrs::listen(sender);
        #[cfg(target_os = "linux")]
        let own_keys = x11::listen(game, sender)
            .inspect_err(|error| tracing::warn!("keys will follow the keyboard's layout: {error}"))
            .is_ok();
        #[cfg(not(target_os = "linux"))]
        let own_keys = cfg!(target_arch = "wasm32");
        set_typing(false);
        Self {
            miniquad: miniquad::Subscription::new(),
            #[cfg(not(target_arch = "wasm32"))]
            others,
            own_keys,
            typing: false,
            focus_in_doubt: false,
        }
    }

    /// Says whether the focus was lost. X11 takes it away for a moment while `changing_mode`.
    pub(super) fn deliver(
        &mut self,
        state: &mut State,
        letterbox: Letterbox,
        changing_mode: bool,
    ) -> bool {
        if std::mem::replace(&mut self.typing, state.typing) != state.typing {
            set_typing(state.typing);
        }
        let (own_keys, in_doubt) = (self.own_keys, &mut self.focus_in_doubt);
        let mut lost_focus = false;
        let mut apply = |state: &mut State, event| {
            if let Event::Focus(focus) = event {
                *in_doubt = !focus && changing_mode;
                if *in_doubt {
                    return;
                }
                lost_focus |= !focus;
            }
            state.apply(event);
        };

        let is_own = |key: Key| own_keys && key::is_character(key);
        self.miniquad.drain(letterbox, |event| match event {
            Event::Key(key, _) if is_own(key) => {}
            Event::Focus(_) if own_keys => {}
            Event::LetGo => state.let_go(|key| !is_own(key)),
            _ => apply(state, event),
        });
        #[cfg(not(target_arch = "wasm32"))]
        let others = self.others.try_iter();
        #[cfg(target_arch = "wasm32")]
        let others = browser::events(state.binds_modifiers());
        for event in others {
            match event {
                Event::LetGo => state.let_go(is_own),
                _ => apply(state, event),
            }
        }

        if !changing_mode && std::mem::take(&mut self.focus_in_doubt) {
            state.apply(Event::Focus(false));
            return true;
        }
        lost_focus
    }
}

/// Turns on or off the input method, or a phone's keyboard.
fn set_typing(typing: bool) {
    #[cfg(target_arch = "wasm32")]
    crate::web::kumiki_set_typing(typing);
    if cfg!(windows) {
        macroquad::miniquad::window::set_ime_enabled(typing);
    }
}
