//! The storage, and what went wrong in reading it.

use std::io;

use kumiki_services::{Storage, StorageError};

/// What a save holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) room: String,
    pub(crate) ticks: u64,
}

/// Tells what a save holds, or why this version of the game cannot load it.
pub(crate) type Describe<'a> = &'a dyn Fn(&[u8]) -> Result<Summary, String>;

pub(crate) struct Shelf {
    pub(crate) storage: Box<dyn Storage>,
    /// What could not be read, until the player has been told.
    pub(crate) complaints: Vec<String>,
    /// Whether a write may wait for the disk. In play that would hold up a frame.
    pub(crate) may_wait: bool,
    /// The value whose write was put off, while the storage gets ready for it.
    pub(crate) put_off: Option<Vec<u8>>,
}

impl Shelf {
    pub(crate) fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            storage,
            complaints: Vec::new(),
            may_wait: true,
            put_off: None,
        }
    }

    /// The storage sets a damaged value aside and says so only once, so that is kept as a complaint.
    pub(super) fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        match self.storage.load(name) {
            Err(damage @ StorageError::Damaged { .. }) => {
                self.complaints.push(damage.to_string());
                Ok(None)
            }
            read => read,
        }
    }

    /// As [`Storage::replace`]. A write that is put off fails, and so is tried again as any other would be.
    pub(super) fn replace(
        &mut self,
        name: &str,
        expected: Option<&[u8]>,
        value: &[u8],
    ) -> Result<bool, StorageError> {
        if self.may_wait || self.storage.prepare(value) {
            return self.storage.replace(name, expected, value);
        }
        self.put_off = Some(value.to_vec());
        Err(StorageError::Io {
            name: name.to_owned(),
            cause: io::ErrorKind::WouldBlock.into(),
        })
    }

    /// Whether a write has been put off, and can now be made.
    pub(crate) fn is_ready(&mut self) -> bool {
        (self.put_off.as_ref()).is_some_and(|value| self.storage.prepare(value))
    }
}
