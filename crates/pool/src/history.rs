//! What the feature `diagnostics` remembers of each slot.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::panic::Location;

use crate::handle::Raw;
use crate::places::{Place, Places};
use crate::{HandleError, HandleErrorKind};

#[derive(Clone, Copy, Default)]
struct Record {
    acquired: Place,
    /// The pool's count of acquisitions just after this slot's latest.
    born: u64,
    /// The generation that `previous` describes.
    previous_generation: u32,
    previous: Places,
}

#[derive(Clone, Default)]
pub(crate) struct History {
    /// By slot index.
    records: Vec<Record>,
    acquisitions: u64,
}

impl History {
    /// The history of a loaded pool, of which nothing is known.
    #[cfg(feature = "serde")]
    pub(crate) fn unknown(slots: usize) -> Self {
        Self {
            records: alloc::vec![Record::default(); slots],
            acquisitions: 0,
        }
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.records.clone_from(&source.records);
        self.acquisitions = source.acquisitions;
    }

    pub(crate) fn try_reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.records.try_reserve_exact(more)
    }

    pub(crate) fn add_slot(&mut self) {
        self.records.push(Record::default());
    }

    pub(crate) fn acquired(&mut self, handle: Raw, at: &'static Location<'static>) {
        self.acquisitions += 1;
        let record = &mut self.records[handle.index()];
        record.acquired = Some(at);
        record.born = self.acquisitions;
    }

    pub(crate) fn released(&mut self, handle: Raw, at: &'static Location<'static>) {
        let record = &mut self.records[handle.index()];
        record.previous_generation = handle.generation();
        record.previous = Places {
            acquired: record.acquired,
            released: Some(at),
        };
    }

    #[inline]
    pub(crate) fn annotate(&self, mut error: HandleError, handle: Raw) -> HandleError {
        if error.kind() == HandleErrorKind::Released
            && let Some(record) = self.records.get(handle.index())
            && record.previous_generation == handle.generation()
        {
            error.places = record.previous;
        }
        error
    }

    /// Where a live object was acquired, and how many have been acquired since.
    pub(crate) fn origin(&self, handle: Raw) -> (Place, u64) {
        let record = &self.records[handle.index()];
        (record.acquired, self.acquisitions - record.born)
    }
}
