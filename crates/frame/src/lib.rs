#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod error;
mod frame;
mod iter;
mod pool;
mod stats;
mod text;
mod vec;

pub use error::FullError;
pub use frame::Frame;
pub use iter::IntoIter;
pub use pool::FramePool;
pub use stats::{PoolStats, Stats};
pub use vec::FrameVec;
