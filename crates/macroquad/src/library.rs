//! Loaded things, found by the numbers that the game gave them.

use kumiki_pool::{Handle, Registry};

use crate::error::Cause;

pub(crate) struct Library<T> {
    items: Registry<T>,
    /// Sorted by id.
    index: Vec<(u32, Handle<T>)>,
}

impl<T> Default for Library<T> {
    fn default() -> Self {
        Self {
            items: Registry::new(),
            index: Vec::new(),
        }
    }
}

impl<T> Library<T> {
    pub(crate) fn insert(&mut self, id: u32, item: T) -> Result<&T, Cause> {
        let Err(place) = self.search(id) else {
            return Err("something else was already loaded under that id".into());
        };
        let handle = self.items.insert(item);
        self.index.insert(place, (id, handle));
        Ok(&self.items[handle])
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> Option<&T> {
        // Games mostly number things without gaps, and then no search is needed.
        let guess = id.wrapping_sub(self.index.first()?.0) as usize;
        let (_, handle) = match self.index.get(guess) {
            Some(entry) if entry.0 == id => *entry,
            _ => self.index[self.search(id).ok()?],
        };
        self.items.get(handle).ok()
    }

    fn search(&self, id: u32) -> Result<usize, usize> {
        self.index.binary_search_by_key(&id, |&(id, _)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_may_come_in_any_order_and_leave_gaps() {
        let mut library = Library::default();
        assert_eq!(library.get(0), None);
        let ids = [5, u32::MAX, 3, 4, 900, 7];
        for id in ids {
            library.insert(id, id).unwrap();
        }
        for id in (0..1000).chain([u32::MAX]) {
            assert_eq!(library.get(id), ids.contains(&id).then_some(&id));
        }
    }

    #[test]
    fn an_id_keeps_its_first_item() {
        let mut library = Library::default();
        library.insert(1, 'a').unwrap();
        assert!(library.insert(1, 'b').is_err());
        assert_eq!(library.get(1), Some(&'a'));
    }
}
