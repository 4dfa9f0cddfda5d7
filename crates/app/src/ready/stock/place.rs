//! Where an actor is, where it came from, and what becomes of it between rooms.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ready::name::Name;

/// Where an actor is, in the map's pixels. Every actor that a room or a prefab spawns has one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Where it is now.
    pub at: Vec2,
    /// Where it was when this tick began.
    pub was: Vec2,
    /// Where it was spawned, or came into the room.
    pub home: Vec2,
}

impl Place {
    /// A place that is its own home.
    pub fn new(at: impl Into<Vec2>) -> Self {
        let at = at.into();
        Self {
            at,
            was: at,
            home: at,
        }
    }

    /// Goes somewhere without being drawn on the way.
    pub fn teleport(&mut self, to: Vec2) {
        self.at = to;
        self.was = to;
    }

    /// Where to draw it, given a frame's `alpha`.
    pub fn drawn(&self, alpha: f32) -> Vec2 {
        self.was.lerp(self.at, alpha)
    }
}

/// The data that an actor was made from. By this, an edit to that data finds it again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawned {
    /// Its prefab.
    pub prefab: Name,
    /// The name of its object in Tiled. It may be empty.
    pub name: Name,
    /// The room and the id of that object. An actor that the game's code spawned has none.
    pub object: Option<(Name, u32)>,
}

/// Marks the one actor that stands for the room. It is spawned last, as the room is entered.
///
/// Give it the handlers and timers that belong to no one else. A hook on `Added<Room>` runs on entering.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Room;

/// Marks an actor that comes along to the next room, with its children.
///
/// If that room has an object of the same prefab, the object is not spawned. The traveller arrives
/// there, unless [`go_to`](crate::Game::go_to) names a place.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Traveller;

/// Marks an object that is back whenever its room is entered. Any other stays gone once it has been
/// despawned or carried off.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Respawns;
