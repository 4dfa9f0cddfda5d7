//! Recordings: what a run started from, and every tick's input, with hashes to check a replay against.

mod format;
mod read;
mod write;

pub use format::Ending;
pub(crate) use read::Check;
pub use read::Recording;
pub(crate) use write::Recorder;
