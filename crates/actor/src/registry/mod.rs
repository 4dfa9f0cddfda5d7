//! The types that a game has registered, and the means to copy their values.

#[cfg(feature = "serde")]
mod codec;
#[cfg(feature = "serde")]
mod encoded;
mod error;
mod layout;
mod types;
mod values;

#[cfg(feature = "serde")]
pub(crate) use codec::Codec;
#[cfg(feature = "serde")]
pub(crate) use encoded::Encoded;
pub use error::StateError;
pub(crate) use layout::{Layout, Layouts};
pub use types::Registered;
pub(crate) use types::StateTypes;
pub(crate) use values::Values;
