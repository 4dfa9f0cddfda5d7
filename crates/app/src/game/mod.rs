//! What a game supplies to the runner, and what it is lent.

mod controls;
mod default_keys;
mod draw;
mod playable;
mod prompt;
mod screen;
mod screens;
mod settings;
mod sounds;
mod words;

pub(crate) use controls::MOST_PLAYERS;
pub use controls::{ActionSetup, AxisSetup, Controls};
#[cfg(all(feature = "net", not(target_arch = "wasm32")))]
pub(crate) use controls::{MOST_ACTIONS, MOST_AXES};
pub use draw::Draw;
pub use playable::{Fields, Outcome, Playable};
pub(crate) use prompt::Prompts;
pub use screen::{Choice, Screen};
pub use screens::Screens;
pub use settings::{Definition, Loading, NewCollision, Settings};
pub use sounds::Sounds;
pub use words::Words;
