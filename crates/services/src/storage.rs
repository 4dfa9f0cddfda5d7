//! Small values that outlive the game, such as settings and high scores.

mod doubles;

use std::error::Error;
use std::{fmt, io};

pub use doubles::{MemoryStorage, NullStorage};

/// The longest name of a value, in bytes.
const MAX_NAME: usize = 64;

/// Keeps small named values.
///
/// A name is 1 to 64 of `a-z`, `0-9`, `_` and `-`, so that it means the same on every file system and cannot be a path.
/// Calls may allocate and may wait for a disk: make them between stages, not in a tick.
pub trait Storage {
    /// The value last saved under `name`, or `None` if there is none.
    ///
    /// # Errors
    /// If the name is invalid or the value cannot be read. A [damaged](StorageError::Damaged) value is set aside and
    /// reported once, after which the name is free.
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// Replaces the value under `name`, wholly or not at all.
    ///
    /// # Errors
    /// If the name is invalid or the value cannot be written.
    fn save(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError>;

    /// Saves `value` only if `name` still holds `expected`, and says whether it did. By this, two copies of a game
    /// never write over what the other has saved unseen.
    ///
    /// The default loads and then saves. A storage that another process can write between those must lock it out.
    ///
    /// # Errors
    /// As for [`load`](Storage::load) and [`save`](Storage::save).
    #[inline]
    fn replace(
        &mut self,
        name: &str,
        expected: Option<&[u8]>,
        value: &[u8],
    ) -> Result<bool, StorageError> {
        if self.load(name)?.as_deref() != expected {
            return Ok(false);
        }
        self.save(name, value).map(|()| true)
    }

    /// Gets ready to save `value`, without waiting, and says whether it is ready. Saving that value next, under any
    /// name, then need not wait for a disk. Call it in each frame until it gives true.
    ///
    /// It changes no stored value, and leaves any failure for the save to report. The default is always ready.
    #[inline]
    fn prepare(&mut self, value: &[u8]) -> bool {
        let _ = value;
        true
    }

    /// Forgets the value under `name`, if there is one.
    ///
    /// # Errors
    /// If the name is invalid or the value cannot be removed.
    fn remove(&mut self, name: &str) -> Result<(), StorageError>;
}

/// A mediator that lends a [`Storage`].
#[diagnostic::on_unimplemented(
    note = "to load and save, add `HasStorage` to the bounds on the mediator, or implement it for `{Self}`"
)]
pub trait HasStorage {
    /// The storage service.
    fn storage(&mut self) -> &mut dyn Storage;
}

/// Why a [`Storage`] call failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum StorageError {
    /// The name is not 1 to 64 of `a-z`, `0-9`, `_` and `-`.
    InvalidName {
        /// The name that was given.
        name: String,
    },
    /// What was stored is not what was saved. It has been moved out of the way, not deleted.
    Damaged {
        /// The name of the value.
        name: String,
        /// Where the damaged data is now, in words for the player: a path, say.
        set_aside_at: String,
    },
    /// A newer version of the program stored it, in a format that this one does not know. It is left as it is.
    NewerFormat {
        /// The name of the value.
        name: String,
    },
    /// The disk, or whatever stands for it, failed.
    Io {
        /// The name of the value.
        name: String,
        /// The failure, which is also part of this error's message.
        cause: io::Error,
    },
}

impl StorageError {
    /// Checks a name by the rule of [`Storage`]. Implementations call this first.
    ///
    /// # Errors
    /// [`StorageError::InvalidName`].
    pub fn check_name(name: &str) -> Result<(), Self> {
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        if (1..=MAX_NAME).contains(&name.len()) && name.bytes().all(allowed) {
            Ok(())
        } else {
            Err(Self::InvalidName {
                name: name.to_owned(),
            })
        }
    }
}

impl fmt::Display for StorageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidName { name } => {
                write!(
                    f,
                    "{name:?} cannot name a stored value; use 1 to {MAX_NAME} of a-z, 0-9, _ and -"
                )
            }
            Self::Damaged { name, set_aside_at } => {
                write!(
                    f,
                    "the stored value {name:?} is damaged, and was set aside at {set_aside_at}"
                )
            }
            Self::NewerFormat { name } => {
                write!(
                    f,
                    "the stored value {name:?} was saved by a newer version, and is left as it is"
                )
            }
            Self::Io { name, cause } => {
                write!(f, "cannot access the stored value {name:?}: {cause}")
            }
        }
    }
}

impl Error for StorageError {}

impl<T: Storage + ?Sized> Storage for Box<T> {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        (**self).load(name)
    }
    fn save(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError> {
        (**self).save(name, value)
    }
    fn replace(
        &mut self,
        name: &str,
        expected: Option<&[u8]>,
        value: &[u8],
    ) -> Result<bool, StorageError> {
        (**self).replace(name, expected, value)
    }
    fn prepare(&mut self, value: &[u8]) -> bool {
        (**self).prepare(value)
    }
    fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        (**self).remove(name)
    }
}
