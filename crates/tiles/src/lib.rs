#![doc = include_str!("../README.md")]

pub mod data;
mod draw;
mod geometry;
mod map;
mod movement;
mod paths;

pub use data::{Properties, Property, Tile};
pub use draw::{Art, ArtError};
pub use map::{EditError, Edits, LayerId, MapError, TileMap};
pub use movement::{AsSolids, Moved, Mover, RayHit, Solid, Solids, Surface, Touch};
pub use paths::{Paths, TooLarge};
