//! Boxes and rays against tiles and solids.

mod body;
mod escape;
mod ray;
mod scene;
mod slide;
mod stroll;
mod types;

pub use types::{Moved, Mover, RayHit, Solid, Surface, Touch};
