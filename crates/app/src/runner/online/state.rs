//! What the runner holds for a game over a network.

use crate::game::Playable;
use crate::net::{Figures, Netplay};

pub(in crate::runner) struct Online<G: Playable> {
    pub(super) netplay: Option<Netplay<G>>,
    /// A host's, while the player settles which game to host.
    pub(super) unsettled: Option<Netplay<G>>,
    pub(super) address: String,
    pub(super) code: String,
    /// The room whose art the shown game has loaded.
    pub(super) room: String,
    pub(super) ticks_waited: u32,
    pub(super) parted_at: u64,
    pub(super) figures: Option<Figures>,
}

impl<G: Playable> Online<G> {
    pub(in crate::runner) const EXISTS: bool = true;

    pub(in crate::runner) fn new() -> Self {
        Self {
            netplay: None,
            unsettled: None,
            address: String::new(),
            code: String::new(),
            room: String::with_capacity(256),
            ticks_waited: 0,
            parted_at: 0,
            figures: None,
        }
    }

    /// Whether it plays with another process, or waits for one.
    pub(in crate::runner) fn is_linked(&self) -> bool {
        self.netplay.is_some()
    }

    /// The game to draw in place of the session's.
    pub(in crate::runner) fn shown(&self) -> Option<&G> {
        self.netplay.as_ref()?.shown()
    }

    pub(in crate::runner) fn shown_mut(&mut self) -> Option<&mut G> {
        self.netplay.as_mut()?.shown_mut()
    }
}
