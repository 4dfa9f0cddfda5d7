#![doc = include_str!("../README.md")]

mod actions;
mod editing;
mod fields;
mod game;
mod inspector;
mod log;
mod panel;
mod state;
mod travel;

pub use actions::{ACCEPT, ACTIONS, BACK, CANCEL, CLICK, FORWARD, OPEN, PAUSE, PLAY_ON};
pub use fields::Parts;
pub use game::Inspect;
pub use inspector::{Inspector, View};
