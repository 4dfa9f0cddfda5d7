//! Running a game on stand-ins for the window, for tests and for `check`.

mod bench;
mod driver;

pub use bench::check;
pub use driver::{Driver, Hands};
