//! Remembers lists that are dear to make, in a fixed amount of memory.
//!
//! It has two halves. New lists go into one, as do those found in the other. When it is full, the
//! other is emptied and they change places. So what every frame uses stays.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::Range;

/// The lists that each half holds.
const LISTS: usize = 3584;

struct Half<T> {
    /// By the hash of each key. It is 64 bits with a random seed, so two keys never share one in practice.
    lists: HashMap<u64, Range<usize>>,
    items: Vec<T>,
}

pub(super) struct Memo<T> {
    hasher: RandomState,
    new: Half<T>,
    old: Half<T>,
    scratch: Vec<T>,
}

impl<T: Copy> Memo<T> {
    /// Each half holds so many items. A longer list is made again whenever it is asked for.
    pub(super) fn new(items: usize) -> Self {
        let half = || Half {
            lists: HashMap::with_capacity(LISTS),
            items: Vec::with_capacity(items),
        };
        Self {
            hasher: RandomState::new(),
            new: half(),
            old: half(),
            scratch: Vec::with_capacity(items / 16),
        }
    }

    /// The list for `key`. If it is not known, `make` adds it to an empty vector.
    pub(super) fn get(&mut self, key: impl Hash, make: impl FnOnce(&mut Vec<T>)) -> &[T] {
        let key = self.hasher.hash_one(key);
        if let Some(list) = self.new.lists.get(&key) {
            return &self.new.items[list.clone()];
        }
        self.scratch.clear();
        match self.old.lists.get(&key) {
            Some(list) => self.scratch.extend(&self.old.items[list.clone()]),
            None => make(&mut self.scratch),
        }
        let (length, capacity) = (self.scratch.len(), self.new.items.capacity());
        if length > capacity {
            return &self.scratch;
        }
        if self.new.lists.len() == LISTS || self.new.items.len() + length > capacity {
            std::mem::swap(&mut self.new, &mut self.old);
            self.new.lists.clear();
            self.new.items.clear();
        }
        let start = self.new.items.len();
        self.new.lists.insert(key, start..start + length);
        self.new.items.extend(&self.scratch);
        &self.new.items[start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_in_steady_use_is_made_once_however_many_others_pass() {
        let (mut memo, mut made) = (Memo::new(64), 0);
        kumiki_heap::assert_none(|| {
            for n in 1..10_000 {
                let steady = memo.get(0, |list| {
                    made += 1;
                    list.extend([7, 8]);
                });
                assert_eq!(steady, [7, 8]);
                assert_eq!(memo.get(n, |list| list.extend([n; 3])), [n; 3]);
            }
        });
        assert_eq!(made, 1);
        assert_eq!(memo.get(-1, |list| list.extend(0..99)).len(), 99);
    }
}
