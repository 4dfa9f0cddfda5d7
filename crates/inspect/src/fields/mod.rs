//! Any serde value as a tree of fields, and changing one of them.

mod edit;
mod parts;
mod serializer;
mod tree;

pub(crate) use edit::replace;
pub use parts::Parts;
pub(crate) use tree::{Key, Kind, Node, Tree};
