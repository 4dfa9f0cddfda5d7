//! The ready-made game: actors, a room, and one plain struct of the game's own.

mod app;
mod content;
mod feel;
mod game;
mod has_services;
mod hits;
mod input;
mod name;
mod numbers;
mod parts;
pub mod prelude;
mod random;
mod spawn;
mod stock;
mod story;
mod ways;
mod world;

pub use app::App;
pub use feel::{Ease, HasEffects, Shake};
pub use game::Game;
pub use hits::{HasStrikes, Hit, Reach};
pub use input::{Bot, Buttons, Inputs, Player};
pub use name::Name;
pub use parts::{
    HasMenus, HasOutcome, HasPlayers, HasPrefabs, HasRandom, HasRooms, HasSheets, HasSounds,
};
pub use random::Random;
pub use spawn::Change;
pub use stock::{
    AfterMove, Anchor, Body, Bump, CameraTarget, Controlled, Glow, Joined, Look, Place, Respawns,
    Room, Solidity, Spawned, Step, TICK, Touch, Traveller,
};
pub use story::{Answer, Chosen, Cue, HasSequences, Speech};
pub use ways::HasPaths;
pub use world::{Data, Save, Snapshot, State, World, layers};

// So that a game's rules need no other Kumiki crate.
pub use {
    glam, kumiki_actor as actor, kumiki_frame as frame, kumiki_level as level, kumiki_menu as menu,
    kumiki_pool as pool, kumiki_replay as replay, kumiki_services as services,
    kumiki_tiles as tiles,
};
