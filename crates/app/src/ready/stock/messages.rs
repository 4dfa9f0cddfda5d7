//! The messages of every tick.

use glam::Vec2;
use kumiki_actor::Actor;

/// Goes to every actor at the start of each tick. This is where to read input and set velocities.
#[derive(Debug, Clone, Copy)]
pub struct Step;

/// Goes to every actor at the end of each tick, once all have moved and touched.
#[derive(Debug, Clone, Copy)]
pub struct AfterMove;

/// Goes to both of two bodies, in every tick in which they overlap. Standing on a body, or leaning on
/// it, is not touching it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Touch {
    /// The other actor. It may have been despawned earlier in this tick.
    pub other: Actor,
}

/// Goes to a body that something has stopped, and to the solid body that stopped it, if it was one.
///
/// A floor sends it on landing, and a wall in every tick in which it is pushed.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Bump {
    /// The other actor, or `None` for a tile.
    pub other: Option<Actor>,
    /// The way that the other's surface faces. Level ground faces `(0, -1)`.
    pub normal: Vec2,
    /// How fast the moving body went into that surface, in pixels a second.
    pub speed: f32,
}
