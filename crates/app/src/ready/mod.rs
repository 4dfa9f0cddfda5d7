//! The ready-made game: actors, a room, and one plain struct of the game's own.

mod app;
mod content;
mod game;
mod input;
mod name;
pub mod prelude;
mod random;
mod spawn;
mod stock;
mod world;

pub use app::App;
pub use game::Game;

pub use input::{Bot, Buttons, Inputs, Player};
pub use name::Name;
pub use random::Random;
pub use spawn::Change;
pub use stock::{
    AfterMove, Anchor, Body, Bump, CameraTarget, Look, Place, Respawns, Room, Solidity, Spawned,
    Step, TICK, Touch, Traveller,
};
pub use world::{Data, Save, Snapshot, State, World, layers};

// So that a game's rules need no other Kumiki crate.
pub use {
    glam, kumiki_actor as actor, kumiki_frame as frame, kumiki_level as level, kumiki_menu as menu,
    kumiki_pool as pool, kumiki_replay as replay, kumiki_services as services,
    kumiki_tiles as tiles,
};
