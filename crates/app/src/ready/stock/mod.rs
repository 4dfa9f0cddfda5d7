//! The components and messages that every ready-made game has.

mod body;
mod look;
mod messages;
mod movement;
mod place;
mod players;
mod touches;

pub use body::{Anchor, Body, Solidity};
pub use look::{CameraTarget, Glow, Look};
pub use messages::{AfterMove, Bump, Step, Touch};
pub(super) use movement::move_bodies;
pub use place::{Place, Respawns, Room, Spawned, Traveller};
pub(super) use players::keep_together;
pub use players::{Controlled, Joined};
pub(super) use touches::send_touches;

/// The seconds that one tick stands for.
pub const TICK: f32 = 1.0 / 60.0;
