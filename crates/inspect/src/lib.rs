#![doc = include_str!("../README.md")]

mod actions;
mod fields;
mod game;
mod inspector;
mod panel;
mod state;
mod travel;

pub use actions::{ACCEPT, ACTIONS, BACK, CLICK, FORWARD, OPEN, PAUSE, PLAY_ON};
pub use game::Inspect;
pub use inspector::Inspector;
