//! A game as a player meets it: with screens, sound, saves and the inspector.
//!
//! [`state`] holds the runner, and each other file adds one job to it.

mod choosing;
mod crashing;
mod dev;
mod drawing;
mod dropped;
mod holding;
mod hotkeys;
mod jukebox;
mod notices;
#[cfg_attr(any(not(feature = "net"), target_arch = "wasm32"), path = "offline.rs")]
mod online;
mod options_pages;
mod pages;
mod playing;
mod reloading;
mod request;
mod saving;
mod state;

pub use dev::Dev;
pub use state::{Launch, Runner};
