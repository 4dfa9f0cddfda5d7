//! The storage check catches wrong implementations.

use kumiki_services::{MemoryStorage, Storage, StorageError, conformance};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    DoesNotTruncate,
    TakesEmptyForMissing,
    FoldsCase,
    CannotRemove,
    InventsADefault,
    KeepsOnlyText,
    LoadsOnce,
    ClipsNames,
}

struct Faulty(MemoryStorage, Option<Fault>);

impl Faulty {
    fn key<'a>(&self, name: &'a str) -> &'a str {
        name.get(..8)
            .filter(|_| self.1 == Some(Fault::ClipsNames))
            .unwrap_or(name)
    }
}

impl Storage for Faulty {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let value = self.0.load(self.key(name))?;
        Ok(match self.1 {
            Some(Fault::TakesEmptyForMissing) => value.filter(|value| !value.is_empty()),
            Some(Fault::InventsADefault) => Some(value.unwrap_or_default()),
            Some(Fault::LoadsOnce) => self.0.remove(name).map(|()| value)?,
            _ => value,
        })
    }
    fn save(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError> {
        match self.1 {
            Some(Fault::FoldsCase) => self.0.save(&name.to_lowercase(), value),
            Some(Fault::DoesNotTruncate) => {
                let old = self.0.load(name)?.unwrap_or_default();
                self.0.save(
                    name,
                    &[value, old.get(value.len()..).unwrap_or_default()].concat(),
                )
            }
            Some(Fault::KeepsOnlyText) => {
                self.0.save(name, String::from_utf8_lossy(value).as_bytes())
            }
            _ => self.0.save(self.key(name), value),
        }
    }
    fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        if self.1 == Some(Fault::CannotRemove) {
            Ok(())
        } else {
            self.0.remove(name)
        }
    }
}

#[test]
fn each_fault_is_named() {
    crate::assert_catches(
        |fault| conformance::storage(&mut Faulty(MemoryStorage::new(), fault)),
        &[
            (Fault::DoesNotTruncate, "shorter"),
            (Fault::TakesEmptyForMissing, "empty"),
            (Fault::FoldsCase, "invalid name"),
            (Fault::CannotRemove, "remove"),
            (Fault::InventsADefault, "never saved"),
            (Fault::KeepsOnlyText, "unchanged"),
            (Fault::LoadsOnce, "leaves the value"),
            (Fault::ClipsNames, "of its own"),
        ],
    );
}
