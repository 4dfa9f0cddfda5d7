//! Any value as a tree.

mod compare;
mod convert;
mod tree;

pub use tree::Value;
