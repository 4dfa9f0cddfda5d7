//! The game in its window.

mod drawing;
// What comes in from outside while the game runs: saved files, or a file dropped on the page.
#[cfg_attr(not(target_arch = "wasm32"), path = "reload.rs")]
#[cfg_attr(target_arch = "wasm32", path = "dropped.rs")]
mod intake;
mod playing;
mod saving;
mod state;

pub(super) use state::App;
