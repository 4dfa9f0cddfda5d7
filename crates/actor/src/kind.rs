//! The message types, and the way from a type to its number.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::mailbox::{AnyMailbox, Mailbox};
use crate::trace::Origin;

/// A message type. Kinds are numbered in order of name.
pub(crate) struct Kind {
    pub(crate) id: TypeId,
    pub(crate) name: Arc<str>,
    pub(crate) handlers: Vec<String>,
    /// For each archetype, whether any handler matches.
    pub(crate) responds: Vec<bool>,
    /// What led to the latest of this kind, to name the chain when the budget runs out.
    pub(crate) last_origin: Origin,
    pub(crate) mailbox: Box<dyn AnyMailbox>,
}

impl Kind {
    #[inline(always)]
    pub(crate) fn mailbox<M: 'static>(&mut self) -> &mut Mailbox<M> {
        self.mailbox.of().expect("a kind has one type")
    }
}

const BUCKETS: usize = 1024;

pub(crate) struct Kinds {
    kinds: Box<[Kind]>,
    /// A kind for each bucket. A type's bucket is a constant, so a good guess costs one load,
    /// where a hash map was a third of a send.
    guesses: [u16; BUCKETS],
}

impl Kinds {
    pub(crate) fn new(kinds: Vec<Kind>) -> Self {
        let mut guesses = [0; BUCKETS];
        for (number, kind) in (0..).zip(&kinds) {
            guesses[bucket(kind.id)] = number;
        }
        let kinds = kinds.into();
        Self { kinds, guesses }
    }

    /// Most likely the kind of `M`.
    #[inline(always)]
    pub(crate) fn guess<M: 'static>(&self) -> usize {
        self.guesses[bucket(TypeId::of::<M>())].into()
    }

    #[inline(always)]
    pub(crate) fn of<M: 'static>(&self) -> Option<usize> {
        let guess = self.guess::<M>();
        match self.kinds.get(guess) {
            Some(kind) if kind.id == TypeId::of::<M>() => Some(guess),
            _ => self.search(TypeId::of::<M>),
        }
    }

    #[cold]
    fn search(&self, id: fn() -> TypeId) -> Option<usize> {
        let id = id();
        self.kinds.iter().position(|kind| kind.id == id)
    }
}

impl Deref for Kinds {
    type Target = [Kind];

    #[inline]
    fn deref(&self) -> &[Kind] {
        &self.kinds
    }
}

impl DerefMut for Kinds {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Kind] {
        &mut self.kinds
    }
}

#[inline(always)]
fn bucket(id: TypeId) -> usize {
    BuildHasherDefault::<Fold>::default().hash_one(id) as usize % BUCKETS
}

/// A `TypeId` is a hash already.
#[derive(Default)]
struct Fold(u64);

impl Hasher for Fold {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0.rotate_left(8) ^ u64::from(byte);
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_is_found_when_another_has_taken_its_bucket() {
        let kind = |id| Kind {
            id,
            name: "".into(),
            handlers: Vec::new(),
            responds: Vec::new(),
            last_origin: Origin::OUTSIDE,
            mailbox: Box::new(Mailbox::<()>::new(0, 0)),
        };
        let mut kinds = Kinds::new(vec![kind(TypeId::of::<u8>()), kind(TypeId::of::<u16>())]);
        kinds.guesses.fill(1);
        let found = [kinds.of::<u8>(), kinds.of::<u16>(), kinds.of::<u32>()];
        assert_eq!(found, [Some(0), Some(1), None]);
    }
}
