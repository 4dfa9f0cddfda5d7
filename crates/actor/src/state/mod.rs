//! The whole state of the actors: snapshots and, with serde, saves and the hash.

#[cfg(feature = "serde")]
mod difference;
#[cfg(feature = "serde")]
mod hash;
#[cfg(feature = "serde")]
mod load;
mod restore;
mod rows;
#[cfg(feature = "serde")]
mod save;
mod snapshot;
#[cfg(feature = "serde")]
mod value;

#[cfg(feature = "serde")]
pub use save::Save;
pub use snapshot::Snapshot;
#[cfg(feature = "serde")]
pub use value::Value;
