//! The registered types.

use std::any::{TypeId, type_name};
use std::ops::Deref;

use hecs::{ColumnBatchType, Component};

#[cfg(feature = "serde")]
use super::codec::Codec;
use super::error::StateError;
use super::values::Values;
use crate::message::{MessageType, Owner};
use crate::name;
use crate::order::Problem;

/// A type that has just been [registered](crate::Wiring::register_clone).
#[derive(Debug)]
pub struct Registered {
    pub(crate) name: &'static str,
    pub(crate) id: Owner,
    pub(crate) path: &'static str,
    pub(crate) hashed: bool,
    pub(crate) new_values: fn() -> Box<dyn Values>,
    pub(crate) add_column: fn(&mut ColumnBatchType),
    #[cfg(feature = "serde")]
    pub(crate) codec: Option<Box<dyn Codec>>,
}

impl Registered {
    pub(crate) fn new<T: Component + Clone>(name: &'static str) -> Self {
        Self {
            name,
            id: TypeId::of::<T>,
            path: type_name::<T>(),
            hashed: true,
            new_values: || Box::new(Vec::<T>::new()),
            add_column: |columns| _ = columns.add::<T>(),
            #[cfg(feature = "serde")]
            codec: None,
        }
    }

    /// Leaves the type out of the state hash. Snapshots and saves still hold it.
    ///
    /// This is for what only drawing reads, so that retouching a picture leaves recordings valid.
    pub fn unhashed(&mut self) -> &mut Self {
        self.hashed = false;
        self
    }

    #[cfg(feature = "serde")]
    pub(crate) fn codec(&self) -> Result<&dyn Codec, StateError> {
        self.codec
            .as_deref()
            .ok_or(StateError::CloneOnly(self.name))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn error(&self, reason: impl ToString) -> StateError {
        let (name, reason) = (self.name.into(), reason.to_string());
        StateError::Value { name, reason }
    }

    /// The memory that a list of this type takes, with what its values own if serde can tell.
    pub(crate) fn bytes(&self, values: &dyn Values) -> usize {
        let bytes = size_of::<Vec<()>>() + size_of::<Box<dyn Values>>() + values.bytes();
        #[cfg(feature = "serde")]
        if let Some(codec) = &self.codec {
            return bytes + codec.heap_bytes(values);
        }
        bytes
    }
}

/// The types, in order of registration. A type's place in that order is its number.
#[derive(Debug, Default)]
pub(crate) struct StateTypes {
    types: Vec<Registered>,
    /// For each kind of message, its type's id and, if it is registered, its number.
    pub(crate) kinds: Vec<(TypeId, Option<usize>)>,
    /// The paths of the components that handlers name, for errors.
    pub(crate) mentioned: Vec<(TypeId, &'static str)>,
}

impl StateTypes {
    /// Registering a type again under the same name changes nothing.
    pub(crate) fn add(&mut self, new: Registered) -> &mut Registered {
        let same = |old: &Registered| (old.id)() == (new.id)() && old.name == new.name;
        let number = self.types.iter().position(same).unwrap_or_else(|| {
            self.types.push(new);
            self.types.len() - 1
        });
        &mut self.types[number]
    }

    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (number, later) in self.types.iter().enumerate() {
            for earlier in &self.types[..number] {
                if earlier.name == later.name || (earlier.id)() == (later.id)() {
                    let entry = |it: &Registered| (name::short(it.path), it.name);
                    let entries = [entry(earlier), entry(later)];
                    problems.push(Problem::RegistryClash { entries });
                }
            }
        }
        problems
    }

    pub(crate) fn note_kinds(&mut self, kinds: &[MessageType]) {
        for kind in kinds {
            self.kinds.push((kind.id, self.number_of(kind.id)));
        }
    }

    pub(crate) fn number_of(&self, id: TypeId) -> Option<usize> {
        self.types.iter().position(|known| (known.id)() == id)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn named(&self, name: &str) -> Result<usize, StateError> {
        let number = self.types.iter().position(|known| known.name == name);
        number.ok_or_else(|| StateError::UnknownName(name.into()))
    }

    /// The number of the type of a kind of message.
    #[inline]
    pub(crate) fn of_kind(&self, kind: usize, kinds: &[MessageType]) -> Result<usize, StateError> {
        let unregistered =
            || StateError::Unregistered(format!("the message `{}`", kinds[kind].name));
        self.kinds[kind].1.ok_or_else(unregistered)
    }

    /// Whether each number means the same in both.
    #[inline]
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let id = |it: &Registered| (it.id)();
        std::ptr::eq(self, other)
            || self.kinds == other.kinds && self.iter().map(id).eq(other.iter().map(id))
    }

    /// An empty list for each type.
    #[inline]
    pub(crate) fn new_values(&self) -> Vec<Box<dyn Values>> {
        self.iter().map(|it| (it.new_values)()).collect()
    }
}

impl Deref for StateTypes {
    type Target = [Registered];

    #[inline]
    fn deref(&self) -> &[Registered] {
        &self.types
    }
}
