//! Components and messages by name, for tools that know none of a game's types.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::actors::Actors;
use crate::id::Actor;
use crate::message::Pending;
use crate::registry::{Registered, StateError};

/// A component or a pending message of a registered type. It serializes as the value itself does.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Value<'a> {
    /// The name that its type was registered under.
    pub name: &'static str,
    /// Whether the state hash covers it.
    pub hashed: bool,
    value: &'a dyn erased_serde::Serialize,
}

impl<'a> Value<'a> {
    pub(super) fn new(known: &Registered, value: &'a dyn erased_serde::Serialize) -> Self {
        Self {
            name: known.name,
            hashed: known.hashed,
            value,
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(to)
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Value")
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
    /// As for [`state_hash`](Self::state_hash). An unhashed type that has no serde is passed over.
    pub fn components(
        &self,
        actor: Actor,
        mut visit: impl FnMut(Value<'_>),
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
                let visit = &mut |value: &_| visit(Value::new(known, value));
                (known.codec()?.visit)(archetype, row..row + 1, visit);
            }
        }
        Ok(())
    }

    /// The message that is pending.
    ///
    /// # Errors
    ///
    /// If its type was not given to [`register`](crate::Wiring::register).
    pub fn message<'a>(&self, pending: &Pending<'a>) -> Result<Value<'a>, StateError> {
        let number = self.registry.number_of(pending.payload.type_id());
        let unregistered =
            || StateError::Unregistered(format!("the message `{}`", pending.message));
        let known = &self.registry[number.ok_or_else(unregistered)?];
        Ok(Value::new(known, (known.codec()?.erase)(pending.payload)))
    }

    /// Replaces an actor's component of this name with anything that serializes as its type does.
    /// No hook runs. Gives false if the actor is dead, or has no such component.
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
        let set = known.codec()?.set;
        let location = self.slots.location(actor);
        let Some(at) = location.filter(|_| self.dispatcher.has(actor, (known.id)(), &self.slots))
        else {
            return Ok(false);
        };
        let archetype = self.dispatcher.storage.archetype(at.archetype);
        ciborium::Value::serialized(value)
            .and_then(|value| set(&value, archetype, at.row as usize))
            .map(|()| true)
            .map_err(|error| known.error(error))
    }
}
