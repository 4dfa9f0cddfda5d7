//! Why state could not be copied, written or read.

use std::error::Error;
use std::fmt;

/// Why a snapshot, a save or a hash failed. The actors are as they were.
///
/// `Debug` gives the same text as `Display`, since that is what `unwrap` prints.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateError {
    /// A component or a pending message is of a type that nobody registered. It holds the type's
    /// name or, where hecs has kept none, a description.
    Unregistered(String),
    /// The type of this name was registered with
    /// [`register_clone`](crate::Wiring::register_clone), so it cannot be saved or hashed.
    CloneOnly(&'static str),
    /// The snapshot is empty, or is of actors with other types or limits.
    Foreign,
    /// A name is not that of any registered component or message.
    UnknownName(String),
    /// A value could not be written or read.
    #[non_exhaustive]
    Value {
        /// The name of its type.
        name: String,
        /// What was wrong.
        reason: String,
    },
    /// A save has more of these than the [`Limits`](crate::Limits) allow.
    TooMany(&'static str),
    /// A save contradicts itself in this way.
    Damaged(String),
}

impl fmt::Display for StateError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unregistered(name) => {
                write!(f, "{name} is not registered: give it to `Wiring::register`")
            }
            Self::CloneOnly(name) => write!(
                f,
                "`{name}` cannot be saved or hashed: give it to `register`, not `register_clone`"
            ),
            Self::Foreign => {
                f.write_str("the snapshot is empty, or is of actors with other types or limits")
            }
            Self::UnknownName(name) => write!(f, "this game has no `{name}`"),
            Self::Value { name, reason } => write!(f, "`{name}`: {reason}"),
            Self::TooMany(what) => write!(f, "it has more {what} than this game has room for"),
            Self::Damaged(how) => write!(f, "it is damaged: {how}"),
        }
    }
}

impl fmt::Debug for StateError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for StateError {}
