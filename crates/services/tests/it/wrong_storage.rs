//! The storage check catches wrong implementations.

use kumiki_services::{MemoryStorage, Storage, StorageError, conformance};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fault {
    DoesNotTruncate,
    TakesEmptyForMissing,
    FoldsCase,
    CannotRemove,
}

struct Faulty(MemoryStorage, Option<Fault>);

impl Storage for Faulty {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self
            .0
            .load(name)?
            .filter(|value| !value.is_empty() || self.1 != Some(Fault::TakesEmptyForMissing)))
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
            _ => self.0.save(name, value),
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
        ],
    );
}
