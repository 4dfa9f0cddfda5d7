//! Where actors and their components are kept. Nothing here knows of messages.

mod access;
mod columns;
mod overlay;
mod parameters;
mod slots;
mod storage;

pub(crate) use access::{Use, conflicts};
pub use columns::Query;
pub(crate) use columns::{Prepared, each, uses};
pub use overlay::Overlay;
pub(crate) use overlay::spawn_with;
pub use parameters::{Others, With, Without};
pub(crate) use slots::{Location, Slots};
pub(crate) use storage::Storage;
