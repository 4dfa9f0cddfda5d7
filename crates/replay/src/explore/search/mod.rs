//! The search: rounds in which each thread plays on from states that are kept, and adds to them.

mod archive;
mod choosing;
mod hands;
mod options;
mod places;
mod rounds;
mod runs;

pub use options::{Options, Progress};
pub(super) use places::{Places, Room};
pub(super) use rounds::{Search, search};
