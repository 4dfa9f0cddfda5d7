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

    pub(crate) fn of<M: 'static>(&self) -> Option<usize> {
        let (id, guess) = (TypeId::of::<M>(), self.guess::<M>());
        match self.kinds.get(guess) {
            Some(kind) if kind.id == id => Some(guess),
            _ => self.kinds.iter().position(|kind| kind.id == id),
        }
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
    use crate::{Context, Limits, Wiring};

    #[test]
    fn a_type_is_found_when_another_has_taken_its_bucket() {
        let mut wiring = Wiring::new();
        wiring.declare::<u16>();
        wiring.on(|number: &mut u8, (): (), _: &mut Context, sum: &mut u8| *sum += *number);
        let (mut actors, mut sum) = (wiring.build(Limits::new(1)).unwrap(), 0);
        let actor = actors.spawn((), &mut sum).unwrap();
        let other = actors.post.kinds.of::<u16>().unwrap();
        actors.post.kinds.guesses.fill(other as u16);

        actors.send(actor, 1u8);
        actors.send_after(actor, 1, 2u8);
        actors.broadcast(4u8);
        actors.ask(actor, 8u8, &mut sum);
        actors.sweep(16u8, &mut sum);
        actors.advance();
        actors.deliver(&mut sum).unwrap();
        assert_eq!(sum, 31);
    }
}
