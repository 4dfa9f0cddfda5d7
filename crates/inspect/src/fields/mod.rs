//! Any serde value as a tree of fields, and changing one of them.

mod edit;
mod serializer;
mod tree;

pub(crate) use edit::edit;
pub(crate) use tree::{Key, Kind, Node, Tree};
