//! A value for each slot, in a list that can grow while handlers share it.

use std::cell::{Cell, RefCell};

/// What is added while the list is shared waits apart, so that reading the rest needs no borrow
/// flag.
pub(super) struct Table<T> {
    settled: Vec<Cell<T>>,
    added: RefCell<Vec<T>>,
}

impl<T: Copy> Table<T> {
    pub(super) fn new(value: T, len: usize) -> Self {
        Self {
            settled: vec![Cell::new(value); len],
            added: RefCell::default(),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.settled.len() + self.added.borrow().len()
    }

    #[inline]
    pub(super) fn get(&self, slot: u32) -> Option<T> {
        match self.settled.get(slot as usize) {
            Some(cell) => Some(cell.get()),
            None => self.get_added(slot),
        }
    }

    #[cold]
    #[inline(never)]
    fn get_added(&self, slot: u32) -> Option<T> {
        let added = self.added.borrow();
        added.get(slot as usize - self.settled.len()).copied()
    }

    #[inline]
    pub(super) fn at(&self, slot: u32) -> T {
        self.get(slot).expect("the slot has been given out")
    }

    #[inline]
    pub(super) fn set(&self, slot: u32, value: T) {
        match self.settled.get(slot as usize) {
            Some(cell) => cell.set(value),
            None => self.added.borrow_mut()[slot as usize - self.settled.len()] = value,
        }
    }

    pub(super) fn push(&self, value: T) {
        self.added.borrow_mut().push(value);
    }

    /// Whether [`settle`](Self::settle) has nothing to do.
    #[inline]
    pub(super) fn is_settled(&mut self) -> bool {
        self.added.get_mut().is_empty()
    }

    /// Joins what was added to the rest.
    pub(super) fn settle(&mut self) {
        let added = self.added.get_mut().drain(..);
        self.settled.extend(added.map(Cell::new));
    }

    /// Every value of a table that has settled.
    #[cfg(feature = "snapshots")]
    #[inline]
    pub(super) fn cells(&self) -> &[Cell<T>] {
        debug_assert!(self.added.borrow().is_empty());
        &self.settled
    }
}
