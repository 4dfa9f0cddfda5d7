//! Boxes and rays against tiles and solids.

mod body;
mod clearance;
mod escape;
mod piece;
mod ray;
mod scene;
mod shortcut;
mod sight;
mod slide;
mod solids;
mod step;
mod types;

pub use solids::{AsSolids, Solids};
pub use types::{Moved, Mover, RayHit, Solid, Surface, Touch};
