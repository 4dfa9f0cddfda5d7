#![doc = include_str!("../README.md")]

mod assets;
#[cfg(feature = "explore")]
mod explored;
mod game;
#[cfg(all(feature = "net", not(target_arch = "wasm32")))]
pub mod net;
mod progress;
mod ready;
mod run;
mod runner;
mod testing;

#[doc(hidden)]
pub use kumiki_level::embed as __embed;

pub use assets::{Assets, ROOM_IMAGES, Sheet};
#[cfg(feature = "explore")]
pub use explored::{Explored, explorer};
pub use game::{
    ActionSetup, AxisSetup, Choice, Controls, Definition, Draw, Fields, Loading, NewCollision,
    Outcome, Playable, Screen, Screens, Settings, Sounds, Words,
};
pub use ready::*;
pub use run::{LOG_SCOPE, Loader, PlayedBy, Session, WindowSetup, allocations, caveat};
pub use runner::{Dev, Launch, Runner};
pub use testing::{Driver, Hands, check};
