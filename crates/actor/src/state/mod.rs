//! The whole state of the actors: snapshots and, with serde, saves and the hash.

#[cfg(feature = "serde")]
mod difference;
#[cfg(feature = "serde")]
mod hash;
#[cfg(feature = "serde")]
mod load;
#[cfg(feature = "serde")]
mod migrate;
mod restore;
mod rows;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod saved;
mod snapshot;
#[cfg(feature = "serde")]
mod value;

#[cfg(feature = "serde")]
pub use saved::Save;
pub use snapshot::Snapshot;
#[cfg(feature = "serde")]
pub use value::ValueRef;
