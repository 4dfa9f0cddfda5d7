//! Changing the code of a running game: what goes from one build to the next, and how the next goes on.
//!
//! [`state`] holds it all, and the [`journal`] is the part that is carried over.

mod catching_up;
mod handing_over;
mod journal;
mod panics;
mod rebuilding;
mod running;
mod state;

pub use state::Dev;
