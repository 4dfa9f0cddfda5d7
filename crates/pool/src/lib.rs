#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
mod handle;
#[cfg(feature = "diagnostics")]
mod history;
mod identity;
mod iter;
#[cfg(feature = "diagnostics")]
mod leaks;
#[cfg(feature = "diagnostics")]
mod places;
mod pool;
#[cfg(feature = "registry")]
mod registry;
mod reset;
#[cfg(feature = "serde")]
mod save;
mod stats;
mod table;

pub use error::{FullError, HandleError, HandleErrorKind};
pub use handle::Handle;
pub use iter::{Iter, IterMut};
#[cfg(feature = "diagnostics")]
pub use leaks::{LeakGroup, LeakReport};
pub use pool::Pool;
#[cfg(feature = "registry")]
pub use registry::Registry;
pub use reset::{Reset, assert_resets};
pub use stats::Stats;

/// The most objects that one pool can hold: 2<sup>24</sup> − 1.
pub const MAX_CAPACITY: usize = handle::INDEX_MASK as usize;
