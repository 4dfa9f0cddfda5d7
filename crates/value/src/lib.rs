#![doc = include_str!("../README.md")]

mod bytes;
mod checked;
mod error;
mod hash;
mod heap;
mod reading;
mod value;
mod walk;

pub use bytes::encode;
pub use checked::{OrderCheck, decode, encode_checked};
pub use error::Error;
pub use hash::Hasher;
pub use heap::heap_bytes;
pub use reading::{collect_unread, offer_reader, readers, report_unread, trial};
pub use value::Value;
