//! What the players do in one tick.

use glam::Vec2;
use kumiki_services::{Action, Axis, Input, MemoryInput};
use serde::{Deserialize, Serialize};

use super::content::Content;

pub(super) const MOST_PLAYERS: usize = 4;
pub(super) const MOST_ACTIONS: usize = 32;
pub(super) const MOST_AXES: usize = 4;

const FULL_TILT: f32 = 127.0;

/// One player's part of a tick's input.
///
/// It says only what is held. A tick works out what was pressed, so that over a network the last input
/// is a good guess at the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons {
    pub(super) held: u32,
    pub(super) axes: [i8; MOST_AXES],
    /// The number of a page that was up in play, and what was chosen on it.
    #[serde(default)]
    pub(super) choice: Option<(u8, u8)>,
}

impl Buttons {
    pub(super) fn read(input: &dyn Input, content: &Content) -> Self {
        let mut buttons = Self::default();
        for action in (0..).map(Action).take(content.controls.actions().count()) {
            // A tap that is shorter than a tick is held for one.
            if input.held(action) || input.pressed(action) {
                buttons.hold(action);
            }
        }
        for axis in (0..).map(Axis).take(content.controls.axes().count()) {
            buttons.tilt(axis, input.axis(axis));
        }
        buttons
    }

    /// The reverse of [`read`](Self::read).
    pub(super) fn work(self, controls: &mut MemoryInput) {
        for action in (0..MOST_ACTIONS as u8).map(Action) {
            controls.set_held(action, self.holds(action));
        }
        for axis in (0..MOST_AXES as u8).map(Axis) {
            controls.set_axis(axis, self.axis(axis));
        }
    }

    pub(super) fn holds(self, action: Action) -> bool {
        self.held >> action.0 & 1 == 1
    }

    pub(super) fn axis(self, axis: Axis) -> f32 {
        (f32::from(self.axes[usize::from(axis.0)]) / FULL_TILT).max(-1.0)
    }

    pub(super) fn hold(&mut self, action: Action) {
        self.held |= 1 << action.0;
    }

    fn tilt(&mut self, axis: Axis, amount: f32) {
        self.axes[usize::from(axis.0)] = (amount.clamp(-1.0, 1.0) * FULL_TILT).round() as i8;
    }
}

/// A tick's input: all that a recording has to keep of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub(super) players: [Buttons; MOST_PLAYERS],
    pub(super) pointer: Option<Vec2>,
}

/// One player's actions and axes in this tick, by the names that the game's settings declared.
#[derive(Debug, Clone, Copy)]
pub struct Player<'a> {
    pub(super) now: Buttons,
    pub(super) before: Buttons,
    pub(super) content: &'a Content,
}

impl Player<'_> {
    /// Whether the action is on.
    pub fn held(&self, action: &str) -> bool {
        let action = self.content.action(action);
        action.is_some_and(|action| self.now.holds(action))
    }

    /// Whether the action came on in this tick.
    pub fn pressed(&self, action: &str) -> bool {
        let action = self.content.action(action);
        action.is_some_and(|action| self.now.holds(action) && !self.before.holds(action))
    }

    /// Whether the action went off in this tick.
    pub fn released(&self, action: &str) -> bool {
        let action = self.content.action(action);
        action.is_some_and(|action| !self.now.holds(action) && self.before.holds(action))
    }

    /// From -1 for left or up, to 1 for right or down.
    pub fn axis(&self, axis: &str) -> f32 {
        let axis = self.content.axis(axis);
        axis.map_or(0.0, |axis| self.now.axis(axis))
    }

    /// Two axes as a direction no longer than 1, so that going diagonally is no faster.
    pub fn direction(&self, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.axis(x), self.axis(y)).clamp_length_max(1.0)
    }
}

/// One player's controls for the next tick, as [the game's bot](crate::App::autoplay) works them.
#[derive(Debug)]
pub struct Bot<'a> {
    /// The player's number, from 0.
    pub player: usize,
    pub(super) buttons: Buttons,
    pub(super) page: u8,
    pub(super) content: &'a Content,
}

impl Bot<'_> {
    /// Holds an action.
    pub fn hold(&mut self, action: &str) {
        if let Some(action) = self.content.action(action) {
            self.buttons.hold(action);
        }
    }

    /// Sets two axes to a direction.
    pub fn steer(&mut self, x: &str, y: &str, direction: Vec2) {
        self.tilt(x, direction.x);
        self.tilt(y, direction.y);
    }

    /// Chooses from the [menu](crate::App::menu) or the [speech](crate::Speech) that is up.
    pub fn choose(&mut self, choice: u8) {
        self.buttons.choice = Some((self.page, choice));
    }

    /// Sets an axis, from -1 to 1.
    pub fn tilt(&mut self, axis: &str, amount: f32) {
        if let Some(axis) = self.content.axis(axis) {
            self.buttons.tilt(axis, amount);
        }
    }
}
