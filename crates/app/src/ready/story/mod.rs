//! Sequences, the box that they speak in, and a game's own menus.

mod script;
mod state;

pub(super) use script::Beat;
pub use script::{Answer, Cue, HasSequences, Speech};
pub use state::Chosen;
pub(super) use state::{Bookmark, Story};
