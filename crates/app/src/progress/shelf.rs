//! The storage, and what went wrong in reading it.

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
}

impl Shelf {
    pub(crate) fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            storage,
            complaints: Vec::new(),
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
}
