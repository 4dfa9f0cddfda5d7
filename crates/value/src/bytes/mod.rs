//! The encoding, which tells apart all that serde's readers can.

mod read;
mod tag;
mod write;

pub(crate) use read::{Read, read};
pub use write::encode;
