#![doc = include_str!("../README.md")]

mod actions;
mod error;
mod history;
mod origin;
mod recording;
mod ring;
#[cfg(feature = "ggrs")]
mod rollback;
mod save;
mod simulation;
mod sync_test;

#[cfg(feature = "ggrs")]
pub use ggrs;

pub use actions::Actions;
pub use error::{Error, GameError};
pub use history::{History, verify};
pub use origin::{Data, Origin};
pub use recording::{Ending, Recording};
pub use ring::Ring;
#[cfg(feature = "ggrs")]
pub use rollback::{Peers, Rollback};
pub use save::{fetch, load, save, store};
pub use simulation::{Pass, Saveable, Simulation};
pub use sync_test::SyncTest;
