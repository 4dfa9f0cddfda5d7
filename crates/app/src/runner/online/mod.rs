//! The runner's side of a game over a network: its screen, its notices, and what it leaves behind.
//!
//! While the runner is linked, the game runs on behind every menu. There is no inspector and no reloading.

mod page;
mod playing;
mod state;

pub(super) use state::Online;
