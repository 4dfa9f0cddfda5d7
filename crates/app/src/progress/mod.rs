//! All that is stored for a player: saves, the profile and the options.
//!
//! Another copy of the game may be using the same storage, so a save or the profile is only ever
//! written by [`Storage::replace`](kumiki_services::Storage::replace).

mod earlier;
mod options;
mod profile;
mod shelf;
mod slots;

pub(crate) use options::{Options, Switches};
pub(crate) use profile::Profile;
pub(crate) use shelf::{Shelf, Summary};
pub(crate) use slots::{Listed, NUMBERED_SLOTS, Slot, Slots, Written};
