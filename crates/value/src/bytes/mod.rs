//! The encoding, which tells apart all that serde's readers can.

mod access;
mod read;
mod reader;
mod tag;
mod write;

pub(crate) use read::{Read, read};
pub use write::encode;
