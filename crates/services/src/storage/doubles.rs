//! Stand-ins for a disk.

use std::collections::BTreeMap;

use super::{Storage, StorageError};

/// A [`Storage`] that keeps nothing. It still refuses invalid names.
#[derive(Debug, Clone, Copy, Default)]
pub struct NullStorage;

impl Storage for NullStorage {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        StorageError::check_name(name).map(|()| None)
    }
    fn save(&mut self, name: &str, _: &[u8]) -> Result<(), StorageError> {
        StorageError::check_name(name)
    }
    fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        StorageError::check_name(name)
    }
}

#[derive(Debug, Clone)]
enum Value {
    Whole(Vec<u8>),
    Damaged,
}

/// A [`Storage`] that lasts as long as it does.
///
/// ```
/// use kumiki_services::{MemoryStorage, Storage, StorageError};
///
/// let mut storage = MemoryStorage::new();
/// storage.save("best", b"9000")?;
/// assert_eq!(storage.load("best")?.unwrap(), b"9000");
///
/// storage.damage("best");
/// assert!(matches!(storage.load("best"), Err(StorageError::Damaged { .. })));
/// assert_eq!(storage.load("best")?, None);
/// # Ok::<(), StorageError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct MemoryStorage {
    values: BTreeMap<String, Value>,
}

impl MemoryStorage {
    /// An empty storage.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the value under `name` with a [damaged](StorageError::Damaged) one, to test how a game copes.
    #[inline]
    pub fn damage(&mut self, name: &str) {
        self.values.insert(name.to_owned(), Value::Damaged);
    }
}

impl Storage for MemoryStorage {
    #[inline]
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        StorageError::check_name(name)?;
        match self.values.get(name) {
            None => Ok(None),
            Some(Value::Whole(value)) => Ok(Some(value.clone())),
            Some(Value::Damaged) => {
                self.values.remove(name);
                Err(StorageError::Damaged {
                    name: name.to_owned(),
                    set_aside_at: format!("{name}.damaged"),
                })
            }
        }
    }

    #[inline]
    fn save(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError> {
        StorageError::check_name(name)?;
        self.values
            .insert(name.to_owned(), Value::Whole(value.to_vec()));
        Ok(())
    }

    #[inline]
    fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        StorageError::check_name(name)?;
        self.values.remove(name);
        Ok(())
    }
}
