#![doc = include_str!("../README.md")]

mod actions;
mod crash_log;
mod error;
#[cfg(feature = "explore")]
pub mod explore;
mod history;
mod observation;
mod origin;
mod recording;
mod ring;
#[cfg(feature = "ggrs")]
mod rollback;
mod save;
mod save_file;
mod simulation;
mod store;
mod sync_test;
#[cfg(feature = "explore")]
mod walls;

#[cfg(feature = "ggrs")]
pub use ggrs;
pub use kumiki_value::{Value, heap_bytes};

pub use actions::Actions;
pub use crash_log::CrashLog;
pub use error::{Error, GameError};
pub use history::{History, verify};
pub use observation::Observation;
pub use origin::{Data, Origin};
pub use recording::{Ending, Recording};
pub use ring::Ring;
#[cfg(feature = "ggrs")]
pub use rollback::{Peers, Rollback};
pub use save::{load, save};
pub use save_file::{OldSave, save_origin};
pub use simulation::{Pass, Saveable, Simulation};
pub use store::{fetch, set_aside, store};
pub use sync_test::SyncTest;
