//! Components and messages by name, for tools that know none of a game's types.

use std::any::Any;
use std::fmt;

use hecs::Archetype;
use kumiki_value::{Hasher, Value};
use serde::{Serialize, Serializer};

use crate::actors::Actors;
use crate::id::Actor;
use crate::message::Pending;
use crate::registry::{Codec, Registered, StateError};

/// A component or a pending message of a registered type. It serializes as the value itself does.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ValueRef<'a> {
    /// The name that its type was registered under.
    pub name: &'static str,
    /// Whether the state hash covers it.
    pub hashed: bool,
    known: &'a Registered,
    codec: &'a dyn Codec,
    value: &'a dyn Any,
}

impl<'a> ValueRef<'a> {
    fn new(known: &'a Registered, codec: &'a dyn Codec, value: &'a dyn Any) -> Self {
        Self {
            name: known.name,
            hashed: known.hashed,
            known,
            codec,
            value,
        }
    }

    /// A copy of it that can be compared and changed.
    ///
    /// # Errors
    ///
    /// If it refuses to serialize.
    pub fn to_value(&self) -> Result<Value, StateError> {
        let value = self.codec.to_value(self.value);
        value.map_err(|error| self.known.error(error))
    }

    /// Adds it to a hash of your own, as the [state hash](Actors::state_hash) would.
    ///
    /// # Errors
    ///
    /// As for the state hash.
    pub fn hash(&self, hasher: &mut Hasher) -> Result<(), StateError> {
        let added = self.codec.hash(self.value, hasher);
        added.map_err(|error| self.known.error(error))
    }
}

impl Serialize for ValueRef<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.codec.erase(self.value).serialize(to)
    }
}

impl fmt::Debug for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ValueRef")
            .field(&self.name)
            .finish_non_exhaustive()
    }
}

/// Values by name. These need the feature `serde`.
impl<G: 'static> Actors<G> {
    /// Lends each of an actor's components, in order of registration. A dead actor has none. It
    /// does not allocate.
    ///
    /// # Errors
    ///
    /// If a type is not registered, or has no serde. An unhashed type that has none is passed over.
    pub fn components(
        &self,
        actor: Actor,
        mut visit: impl FnMut(ValueRef<'_>),
    ) -> Result<(), StateError> {
        let storage = &self.dispatcher.storage;
        let layout = self.layouts.of(storage, &self.registry)?;
        let Some(location) = self.slots.location(actor) else {
            return Ok(());
        };
        let (archetype, row) = (storage.archetype(location.archetype), location.row as usize);
        for &number in &layout.archetypes[location.archetype as usize] {
            let known = &self.registry[number];
            if known.hashed || known.codec.is_some() {
                let codec = known.codec()?;
                codec.lend(archetype, row, &mut |value| {
                    visit(ValueRef::new(known, codec, value))
                });
            }
        }
        Ok(())
    }

    /// The message that is pending.
    ///
    /// # Errors
    ///
    /// If its type was not given to [`register`](crate::Wiring::register).
    pub fn message<'a>(&'a self, pending: &Pending<'a>) -> Result<ValueRef<'a>, StateError> {
        let number = self.registry.number_of(pending.payload.type_id());
        let unregistered =
            || StateError::Unregistered(format!("the message `{}`", pending.message));
        let known = &self.registry[number.ok_or_else(unregistered)?];
        Ok(ValueRef::new(known, known.codec()?, pending.payload))
    }

    /// A copy of an actor's component of this name. `None` if it is dead, or has no such component.
    ///
    /// # Errors
    ///
    /// If no type has the name, or the value refuses to serialize.
    pub fn component(&self, actor: Actor, name: &str) -> Result<Option<Value>, StateError> {
        let known = &self.registry[self.registry.named(name)?];
        match self.holding(actor, known) {
            Some((archetype, row)) => copy(known, archetype, row),
            None => Ok(None),
        }
    }

    /// Replaces an actor's component of this name with a [`Value`], or anything else that serializes
    /// as its type does. No hook runs. Gives false if the actor is dead, or has no such component.
    ///
    /// # Errors
    ///
    /// If no type has the name, or `value` does not fit it.
    pub fn set_component(
        &mut self,
        actor: Actor,
        name: &str,
        value: &(impl Serialize + ?Sized),
    ) -> Result<bool, StateError> {
        let known = &self.registry[self.registry.named(name)?];
        let codec = known.codec()?;
        let Some((archetype, row)) = self.holding(actor, known) else {
            return Ok(false);
        };
        let set = Value::of(value).and_then(|value| codec.set(&value, archetype, row));
        set.map(|()| true).map_err(|error| known.error(error))
    }

    /// The archetype and row of an actor, if it has this type.
    fn holding(&self, actor: Actor, known: &Registered) -> Option<(&Archetype, usize)> {
        let location = self.slots.location(actor)?;
        let archetype = self.dispatcher.storage.archetype(location.archetype);
        (archetype.has_dynamic((known.id)())).then_some((archetype, location.row as usize))
    }
}

fn copy(
    known: &Registered,
    archetype: &Archetype,
    row: usize,
) -> Result<Option<Value>, StateError> {
    let (codec, mut copy) = (known.codec()?, None);
    codec.lend(archetype, row, &mut |value| {
        copy = Some(codec.to_value(value))
    });
    copy.transpose().map_err(|error| known.error(error))
}
