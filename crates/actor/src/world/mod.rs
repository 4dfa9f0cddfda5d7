//! Where actors and their components are kept. Nothing here knows of messages.

mod access;
mod columns;
mod family;
mod overlay;
mod parameters;
mod plain;
mod slots;
mod storage;
mod table;
mod visits;

pub(crate) use access::{Access, Use, conflicts};
pub use columns::{OthersMut, Query};
pub(crate) use columns::{Prepared, each, each_mut, uses};
#[cfg(feature = "serde")]
pub(crate) use family::Family;
pub use overlay::Overlay;
pub(crate) use overlay::spawn_with;
pub use parameters::{Others, With, Without};
pub(crate) use plain::Plain;
#[cfg(feature = "snapshots")]
pub(crate) use slots::SlotsCopy;
pub(crate) use slots::{Location, Slots};
pub(crate) use storage::Storage;
