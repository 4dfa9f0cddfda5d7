//! The message types, and the way from a type to its number.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::envelope::Origin;
use super::payloads::{AnyPayloads, Payloads};
use super::tagged::Tagged;

/// A message type. Its number is called its kind.
pub(crate) struct MessageType {
    pub(crate) id: TypeId,
    pub(crate) name: Arc<str>,
    pub(crate) handlers: Vec<String>,
    /// The component, if this is the type of its `Added` hook.
    pub(crate) added: Option<TypeId>,
    /// For each archetype, whether any handler matches.
    pub(crate) responds: Vec<bool>,
    /// What led to the latest of this kind, to name the chain when the budget runs out.
    pub(crate) last_origin: Origin,
    pub(crate) payloads: Box<Tagged<dyn AnyPayloads>>,
}

impl MessageType {
    #[inline]
    pub(crate) fn payloads<M: 'static>(&mut self) -> &mut Payloads<M> {
        self.payloads.downcast().expect("a kind has one type")
    }
}

const BUCKETS: usize = 1024;

pub(crate) struct MessageTypes {
    types: Box<[MessageType]>,
    /// By kind, for an error to share.
    pub(super) names: Arc<[Arc<str>]>,
    /// A kind for each bucket. A type's bucket is a constant, so a good guess costs one load,
    /// where a hash map was a third of a send.
    guesses: [u16; BUCKETS],
}

impl MessageTypes {
    pub(crate) fn new(types: Vec<MessageType>) -> Self {
        let mut guesses = [0; BUCKETS];
        for (number, kind) in (0..).zip(&types) {
            guesses[bucket(kind.id)] = number;
        }
        let names = types.iter().map(|kind| kind.name.clone()).collect();
        let types = types.into();
        Self {
            types,
            names,
            guesses,
        }
    }

    /// Most likely the kind of `M`.
    #[inline]
    pub(crate) fn guess<M: 'static>(&self) -> usize {
        self.guesses[bucket(TypeId::of::<M>())].into()
    }

    #[inline]
    pub(crate) fn of<M: 'static>(&self) -> Option<usize> {
        let (id, guess) = (TypeId::of::<M>(), self.guess::<M>());
        match self.types.get(guess) {
            Some(kind) if kind.id == id => Some(guess),
            _ => self.search(id),
        }
    }

    #[cold]
    fn search(&self, id: TypeId) -> Option<usize> {
        self.types.iter().position(|kind| kind.id == id)
    }
}

impl Deref for MessageTypes {
    type Target = [MessageType];

    #[inline]
    fn deref(&self) -> &[MessageType] {
        &self.types
    }
}

impl DerefMut for MessageTypes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [MessageType] {
        &mut self.types
    }
}

#[inline]
fn bucket(id: TypeId) -> usize {
    BuildHasherDefault::<Fold>::default().hash_one(id) as usize % BUCKETS
}

/// A `TypeId` is a hash already.
#[derive(Default)]
struct Fold(u64);

impl Hasher for Fold {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0.rotate_left(8) ^ u64::from(byte);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
impl MessageTypes {
    /// Makes every guess give this kind.
    pub(crate) fn mislead(&mut self, kind: usize) {
        self.guesses.fill(kind as u16);
    }
}
