//! How far a sequence has come, and which menu is open.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ready::feel::Ease;
use crate::ready::name::Name;

/// The ticks that the camera takes to get to what a sequence looks at.
const PAN_TICKS: u8 = 45;

/// Goes to every actor when a player has chosen from one of the game's [menus](crate::App::menu), which has then closed.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Chosen {
    /// The menu's name.
    pub menu: Name,
    /// What its page gave.
    pub choice: u8,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Story {
    pub(crate) sequence: Option<Bookmark>,
    pub(crate) menu: Option<Name>,
    /// Changes whenever the page that is up does. A choice carries it, so one that comes late or twice is dropped.
    pub(crate) page: u8,
    /// Whether a sequence or a menu had the controls when this tick began.
    pub(crate) has_controls: bool,
    pub(crate) pan: Pan,
}

impl Story {
    pub(crate) fn turn_page(&mut self) {
        self.page = self.page.wrapping_add(1);
    }

    pub(crate) fn set_menu(&mut self, menu: Option<Name>) {
        self.menu = menu;
        self.turn_page();
    }
}

/// A place in a sequence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) name: Name,
    pub(crate) beat: u32,
    /// Those that the beat has had so far.
    pub(crate) ticks: u32,
}

impl Bookmark {
    pub(crate) fn start(name: Name) -> Self {
        Self {
            name,
            beat: 0,
            ticks: 0,
        }
    }
}

/// The camera's way between two points. `None` is wherever its targets are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pan {
    from: Option<Vec2>,
    to: Option<Vec2>,
    pub(crate) ticks_left: u8,
}

impl Pan {
    pub(crate) fn head_for(&mut self, to: Option<Vec2>) {
        if to != self.to {
            *self = Self {
                from: self.to,
                to,
                ticks_left: PAN_TICKS,
            };
        }
    }

    /// `confine` keeps a point to where the camera can go, so that no time is spent outside the room.
    pub(crate) fn center(&self, usual: Vec2, alpha: f32, confine: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let [from, to] = [self.from, self.to].map(|point| confine(point.unwrap_or(usual)));
        let left = (f32::from(self.ticks_left) - alpha) / f32::from(PAN_TICKS);
        to + (from - to) * Ease::InOut.at(left)
    }
}
