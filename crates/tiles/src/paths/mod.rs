//! Ways round tiles and solids, for a box that is seen from above.

mod flood;
mod jumps;
mod lattice;
mod search;
mod survey;

pub use search::Paths;
pub use survey::TooLarge;
