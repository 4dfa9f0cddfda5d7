//! What is wrong with a value, and where.

use std::fmt;

use serde::de;

use super::Origin;
use super::fields::Names;
use crate::hint;

#[derive(Debug)]
pub(super) struct Fault {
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
        Self {
            message,
            missing: None,
            wanted: None,
            place: None,
        }
    }

    pub(super) fn wanting(self, wanted: Wanted) -> Self {
        Self {
            wanted: Some(wanted),
            ..self
        }
    }

    /// An enum has been given two variants, perhaps by two mixins.
    pub(super) fn clash(first: &str, second: &str) -> Self {
        let [first, second] = [first, second].map(hint::excerpt);
        Self::new(format!(
            "it cannot be both `{first}` and `{second}`; choose one"
        ))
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
        Self {
            missing: Some(field),
            ..Self::new(format!("the field `{field}` must be given"))
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
