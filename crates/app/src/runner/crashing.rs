//! What a shipped game does about a panic.

use std::cell::RefCell;
use std::rc::Rc;

use kumiki_replay::CrashLog;
use kumiki_services::Canvas;

use super::drawing::{MENU, start_afresh};
use super::hotkeys;
use super::notices::{Lasting, Notice};
use super::state::Runner;
use crate::game::Playable;

impl<G: Playable> Runner<G> {
    /// Keeps a log of play from now on, from which a panic hook can write a recording.
    pub fn keep_crash_log(&mut self) -> Rc<RefCell<CrashLog<G>>> {
        self.session.keep_crash_log()
    }

    /// Tells the player that the game has panicked, and `where_recorded`, or why it was not. From then on
    /// call only [`draw_notices`](Self::draw_notices) and [`is_dismissed`](Self::is_dismissed).
    pub fn show_crash(&mut self, where_recorded: Result<&str, &str>) {
        let words = self.words();
        let text = match where_recorded {
            Ok(place) => format!("{}\n{place}", words.crash_recorded),
            Err(cause) => format!("{}\n{cause}", words.crash_not_recorded),
        };
        let notice = Notice::warning(&words.crashed, text);
        self.notices.set_quietly(Lasting::Stopped, Some(notice));
    }

    /// Draws the notices alone, and runs none of the game's code.
    pub fn draw_notices(&self, canvas: &mut dyn Canvas) {
        start_afresh(canvas, MENU);
        self.notices.draw(canvas, &self.menu.style);
    }

    /// Whether the player has pressed a key that closes the message of a crash.
    pub fn is_dismissed(&self) -> bool {
        self.controller.pressed(hotkeys::PAUSE)
    }
}
