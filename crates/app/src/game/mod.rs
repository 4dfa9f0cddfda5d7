//! What a game supplies to the runner, and what it is lent.

mod controls;
mod draw;
mod playable;
mod settings;
mod sounds;

pub use controls::Controls;
pub use draw::Draw;
pub use playable::{Fields, Outcome, Playable};
pub use settings::{Definition, Loading, NewCollision, Settings};
pub use sounds::Sounds;
