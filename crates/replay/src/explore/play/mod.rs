//! Running a game on threads, where it may panic or never return.

mod checks;
mod explorable;
mod fault;
mod player;
mod threads;
mod trail;

pub use explorable::Explorable;
pub(super) use fault::Fault;
pub use fault::Kind;
pub(super) use player::{Key, NewGame, Player, Position, Saves};
pub(super) use threads::{Setup, Task, Threads};
pub(super) use trail::{Held, Trail};
