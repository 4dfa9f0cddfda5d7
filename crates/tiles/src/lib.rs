#![doc = include_str!("../README.md")]

pub mod data;
mod map;

pub use data::{Properties, Property, Tile};
pub use map::{EditError, Edits, LayerId, MapError, TileMap};
