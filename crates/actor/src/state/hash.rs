//! A hash of the state, the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

use crate::actors::Actors;
use crate::registry::{Registered, StateError};

/// 64-bit FNV-1a, over postcard's encoding.
#[derive(Clone, Copy)]
struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, value: &impl Serialize) {
        postcard::serialize_with_flavor(value, self).expect("postcard writes numbers and names");
    }

    fn add_value(
        &mut self,
        value: &dyn erased_serde::Serialize,
        known: &Registered,
    ) -> Result<(), StateError> {
        postcard::serialize_with_flavor(value, self).map_err(|error| StateError::Value {
            name: known.name,
            reason: format!("it cannot be hashed, as with `flatten` or `collect_seq`: {error}"),
        })
    }

    /// Mixes well enough that results can be added up.
    fn finish(self) -> u64 {
        let mixed = (self.0 ^ (self.0 >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ (mixed >> 29)
    }
}

impl Flavor for &mut Hash {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl<G: 'static> Actors<G> {
    /// A hash of everything in a [`snapshot`](Self::snapshot), apart from the types that are
    /// [unhashed](crate::Registered::unhashed), and of `rest`: the game's own state, such as its
    /// score and its random generator. It needs the feature `serde`, and does not allocate.
    ///
    /// It is the same on every platform. Types count by their registered names, so it does not
    /// change with the order of registration, nor with a type that no actor has. For a hash of your
    /// own, use [`components`](Self::components) and [`message`](Self::message).
    ///
    /// # Errors
    ///
    /// If a type is not registered, or has no serde, or a value refuses to serialize.
    pub fn state_hash(&self, rest: &impl Serialize) -> Result<u64, StateError> {
        let (storage, messages) = (&self.dispatcher.storage, &self.messages);
        let layout = self.layouts.of(storage, &self.registry)?;
        let mut hash = Hash::new();
        postcard::serialize_with_flavor(rest, &mut hash).map_err(|error| StateError::Value {
            name: "the rest of the state",
            reason: error.to_string(),
        })?;

        let (ids, free) = self.slots.history();
        hash.add(&(
            messages.tick,
            &*free,
            &messages.timers.free,
            messages.timers.serial,
        ));
        for actor in ids {
            hash.add(&actor);
            for child in self.slots.children(actor) {
                hash.add(&child.id());
            }
        }
        for archetype in storage.occupied() {
            hash.add(&archetype.ids());
        }

        let mut sum = 0_u64;
        for (known, holders) in self.registry.iter().zip(&layout.holders) {
            let archetypes = holders.iter().map(|&index| storage.archetype(index));
            for archetype in archetypes.filter(|rows| known.hashed && !rows.is_empty()) {
                let (mut column, mut result) = (Hash::new(), Ok(()));
                column.add(&(known.name, archetype.ids()[0]));
                (known.codec()?.visit)(archetype, 0..archetype.len() as usize, &mut |value| {
                    if let Err(error) = column.add_value(value, known) {
                        result = Err(error);
                    }
                });
                result?;
                sum = sum.wrapping_add(column.finish());
            }
        }
        hash.add(&sum);

        for (kind, pending) in messages.pending_kinds().zip(messages.pending()) {
            let known = &self.registry[self.registry.of_kind(kind, &messages.types)?];
            hash.add(&(known.name, pending.target, pending.sender));
            hash.add(&(pending.timer, pending.due, pending.period));
            if known.hashed {
                hash.add_value((known.codec()?.erase)(pending.payload), known)?;
            }
        }
        for (entry, _) in messages.timers.iter() {
            let owner = entry
                .owner
                .and_then(|owner| self.registry.number_of(owner()));
            hash.add(&owner.map(|number| self.registry[number].name));
        }
        Ok(hash.finish())
    }
}
