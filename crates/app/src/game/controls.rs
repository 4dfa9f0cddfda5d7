//! A game's actions and axes, by name.

use kumiki_services::{Action, Axis};

/// The players, actions and axes that a game's [`Settings`](crate::Settings) have declared.
#[derive(Debug, Clone)]
pub struct Controls {
    pub(crate) players: usize,
    pub(crate) actions: Vec<String>,
    pub(crate) axes: Vec<String>,
}

impl Controls {
    /// How many people play.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The names of `Action(0)` onwards.
    pub fn actions(&self) -> impl Iterator<Item = &str> + Clone {
        self.actions.iter().map(String::as_str)
    }

    /// The names of `Axis(0)` onwards.
    pub fn axes(&self) -> impl Iterator<Item = &str> + Clone {
        self.axes.iter().map(String::as_str)
    }

    /// The action of this name.
    pub fn action(&self, name: &str) -> Option<Action> {
        Some(Action(self.actions().position(|it| it == name)? as u8))
    }

    /// The axis of this name.
    pub fn axis(&self, name: &str) -> Option<Axis> {
        Some(Axis(self.axes().position(|it| it == name)? as u8))
    }
}
