//! The memory that a value owns.
//!
//! Serde lends each field, so its size is known. It hides the size of a collection's items, and of what a box
//! holds. Those are added up from their own fields.

use std::any::type_name;
use std::mem::take;

use serde::Serialize;

use crate::error::Error;
use crate::walk::{Leaf, Shape, Sink, walk};

const WORD: usize = size_of::<usize>();

/// The bytes that a copy of the value owns on the heap, beyond its own `size_of`. It does not allocate.
///
/// It errs on the high side for maps and sets, and counts what an `Arc` shares as owned. A value that refuses
/// to serialize is counted as far as it got.
///
/// It cannot see spare capacity, nor the size of an enum's variants that no item of a list has.
///
/// ```
/// let names = vec![String::from("fox"); 10];
/// assert_eq!(kumiki_value::heap_bytes(&names), 10 * (size_of::<String>() + 3));
/// ```
pub fn heap_bytes(value: &(impl Serialize + ?Sized)) -> usize {
    let mut counter = Counter::default();
    _ = walk(&mut counter, value);
    counter.owned
}

#[derive(Default)]
struct Counter {
    owned: usize,
    /// Of the value that is being walked, so far.
    inline: Inline,
}

/// The part of a value that is not behind a pointer.
#[derive(Default, Clone, Copy)]
struct Inline {
    bytes: usize,
    align: usize,
    is_enum: bool,
    /// Whether it is a map or set that keeps empty slots.
    is_sparse: bool,
}

impl Inline {
    fn add(&mut self, bytes: usize, align: usize) {
        self.bytes += bytes;
        self.align = self.align.max(align);
    }

    fn padded(self) -> usize {
        (self.bytes + usize::from(self.is_enum)).next_multiple_of(self.align.max(1))
    }
}

struct Collection {
    holder: Inline,
    count: usize,
    largest: usize,
}

impl Collection {
    fn end_item(&mut self, item: &mut Inline) {
        self.largest = self.largest.max(take(item).padded());
    }
}

impl Sink for Counter {
    /// Nothing for a tuple or a struct.
    type Group = Option<Collection>;

    fn leaf(&mut self, leaf: Leaf) {
        match leaf {
            Leaf::Unsigned(_, size) | Leaf::Signed(_, size) => self.inline.add(size, size),
            Leaf::Bool(_) => self.inline.add(1, 1),
            Leaf::F32(_) | Leaf::Char(_) => self.inline.add(4, 4),
            Leaf::F64(_) => self.inline.add(8, 8),
            Leaf::Text(len) | Leaf::Bytes(len) => {
                self.owned += len;
                self.inline.add(3 * WORD, WORD);
            }
            Leaf::None => self.inline.is_enum = true,
            Leaf::Unit => {}
        }
    }

    fn raw(&mut self, _: &[u8]) {}

    fn some(&mut self) {
        self.inline.is_enum = true;
    }

    fn variant(&mut self, _: u32, _: &'static str, _: bool) {
        self.inline.is_enum = true;
    }

    fn open(&mut self, shape: Shape) -> Option<Collection> {
        self.inline.is_sparse |= matches!(shape, Shape::Map(..));
        matches!(shape, Shape::Sequence(..) | Shape::Map(..)).then(|| Collection {
            holder: take(&mut self.inline),
            count: 0,
            largest: 0,
        })
    }

    fn item(&mut self, group: &mut Option<Collection>) {
        if let Some(collection) = group {
            collection.end_item(&mut self.inline);
            collection.count += 1;
        }
    }

    fn skips_alike(&mut self, group: &mut Option<Collection>, count: usize) -> bool {
        group.as_mut().map(|all| all.count += count).is_some()
    }

    fn close(&mut self, group: Option<Collection>) {
        let Some(mut all) = group else { return };
        all.end_item(&mut self.inline);
        self.owned += match all.count {
            // A hash table is at least 3/7 full, and a B-tree's nodes of 11 about as much.
            1.. if all.holder.is_sparse => (all.count * 7 / 3).max(11) * (all.largest + WORD / 2),
            count => count * all.largest,
        };
        self.inline = all.holder;
        self.inline.add(3 * WORD, WORD);
    }

    fn part<T: Serialize + ?Sized>(
        &mut self,
        part: &T,
        walk: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_lent = type_name::<T>().starts_with('&');
        // In bytes, the compiler works these out for each type.
        let mut path = type_name::<T>().as_bytes();
        while let [b'&', rest @ ..] = path {
            path = rest;
        }
        let is_any_of = |modules: &[&str]| {
            modules
                .iter()
                .any(|module| path.starts_with(module.as_bytes()))
        };

        let outer = take(&mut self.inline);
        self.inline.is_sparse = is_any_of(&["std::collections::hash", "alloc::collections::btree"]);
        let walked = walk(self);
        let inner = std::mem::replace(&mut self.inline, outer);

        if is_any_of(&["alloc::boxed::", "alloc::sync::", "alloc::rc::"]) {
            self.owned += inner.padded() + 2 * WORD;
            self.inline.add(size_of_val(part), WORD);
        } else if is_lent {
            self.inline.add(inner.padded(), inner.align);
        } else {
            // What does not fit must be behind a pointer.
            if inner.bytes > size_of_val(part) {
                self.owned += inner.padded();
            }
            self.inline.add(size_of_val(part), align_of_val(part));
        }
        walked
    }
}
