//! What is wrong with a value, and where.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de;

use super::Origin;
use super::fields::Names;
use crate::hint;

/// It is boxed because the code that passes it up is compiled for each of a game's types.
#[derive(Debug)]
pub(super) struct Fault(Box<Details>);

#[derive(Debug)]
pub(super) struct Details {
    pub(super) message: String,
    /// The field that a struct lacks, if that is the fault.
    pub(super) missing: Option<&'static str>,
    pub(super) wanted: Option<Wanted>,
    /// The innermost value that has the blame, once one has.
    pub(super) place: Option<Place>,
}

/// What should have stood where a fault is. Giving a field a wrong value is how to ask for its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    /// A property of this type in Tiled.
    Plain(&'static str),
    Prefab,
    List,
    Fields(Names),
    Variants(Names),
    /// This field, by its own name or an alias, only once.
    Once(&'static str),
}

#[derive(Debug)]
pub(super) struct Place {
    pub(super) label: String,
    pub(super) origin: Origin,
    /// Whether an earlier fault explains this one.
    pub(super) follows: bool,
}

impl Fault {
    pub(super) fn new(message: String) -> Self {
        Self(Box::new(Details {
            message,
            missing: None,
            wanted: None,
            place: None,
        }))
    }

    pub(super) fn wanting(mut self, wanted: Wanted) -> Self {
        self.wanted = Some(wanted);
        self
    }

    /// An enum has been given two variants, perhaps by two mixins.
    pub(super) fn clash(first: &str, second: &str) -> Self {
        let [first, second] = [first, second].map(hint::excerpt);
        Self::new(format!(
            "it cannot be both `{first}` and `{second}`; choose one"
        ))
    }
}

impl Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Fault {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::new(hint::unknown("value", variant, known.iter().copied()))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::new(hint::unknown("field", field, known.iter().copied()))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(format!("duplicate field `{field}`")).wanting(Wanted::Once(field))
    }

    fn missing_field(field: &'static str) -> Self {
        let mut fault = Self::new(format!("the field `{field}` must be given"));
        fault.missing = Some(field);
        fault
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
