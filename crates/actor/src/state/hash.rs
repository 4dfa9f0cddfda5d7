//! A hash of the state, the same on every platform.

use kumiki_value::Hasher;
use serde::Serialize;

use crate::actors::Actors;
use crate::registry::StateError;

fn add(hash: &mut Hasher, value: &impl Serialize) {
    hash.add(value).expect("numbers and names always serialize");
}

impl<G: 'static> Actors<G> {
    /// A hash of everything in a [`snapshot`](Self::snapshot), apart from the types that are
    /// [unhashed](crate::Registered::unhashed), and of `rest`: the game's own state, such as its
    /// score and its random generator. It needs the feature `serde`, and does not allocate.
    ///
    /// It is the same on every platform, whatever the order of a hash map or the bits of a NaN. Types count by their registered names, so it does not
    /// change with the order of registration, nor with a type that no actor has. For a hash of your
    /// own, use [`components`](Self::components) and [`message`](Self::message).
    ///
    /// # Errors
    ///
    /// If a type is not registered, or has no serde, or a value refuses to serialize. Also if a
    /// component or message has a hand-written `Serialize` that goes through a hash map or set in its
    /// own order. Finding that out allocates, the first time that such a `Serialize` lists two items.
    pub fn state_hash(&self, rest: &impl Serialize) -> Result<u64, StateError> {
        let (storage, messages) = (&self.dispatcher.storage, &self.messages);
        let layout = self.layouts.of(storage, &self.registry)?;
        let mut hash = Hasher::new();
        hash.add(rest).map_err(|error| StateError::Value {
            name: "the rest of the state".into(),
            reason: error.to_string(),
        })?;

        let (ids, free) = self.slots.history();
        add(
            &mut hash,
            &(
                messages.tick,
                &*free,
                &messages.timers.free,
                messages.timers.serial,
            ),
        );
        for actor in ids {
            add(&mut hash, &actor);
            for child in self.slots.children(actor) {
                add(&mut hash, &child.id());
            }
        }
        for archetype in storage.occupied() {
            add(&mut hash, &archetype.ids());
        }

        let mut sum = 0_u64;
        for (known, holders) in self.registry.iter().zip(&layout.holders) {
            let archetypes = holders.iter().map(|&index| storage.archetype(index));
            for archetype in archetypes.filter(|rows| known.hashed && !rows.is_empty()) {
                let mut column = Hasher::new();
                add(&mut column, &(known.name, archetype.ids()[0]));
                let added = known.codec()?.hash_column(archetype, &mut column);
                added.map_err(|error| known.error(error))?;
                sum = sum.wrapping_add(column.finish());
            }
        }
        add(&mut hash, &sum);

        for (kind, pending) in messages.pending_kinds().zip(messages.pending()) {
            let known = &self.registry[self.registry.of_kind(kind, &messages.types)?];
            add(&mut hash, &(known.name, pending.target, pending.sender));
            add(&mut hash, &(pending.timer, pending.due, pending.period));
            if known.hashed {
                let added = known.codec()?.hash(pending.payload, &mut hash);
                added.map_err(|error| known.error(error))?;
            }
        }
        for (entry, _) in messages.timers.iter() {
            let owner = entry
                .owner
                .and_then(|owner| self.registry.number_of(owner()));
            add(&mut hash, &owner.map(|number| self.registry[number].name));
        }
        Ok(hash.finish())
    }
}
