//! Finds every fault in a component's data, although serde stops at the first.
//!
//! Each time deserializing fails, the value at fault is set aside, or a missing one is given a
//! stand-in, and the whole is tried again.
//! Failures that only follow from what was set aside are not reported.

use std::fmt;

use serde::de;

use super::attempt::{Attempt, Part, Purpose};
use super::{Node, Origin, Reader, Value};
use crate::prefab::Names;
use crate::{ComponentType, hint, limits};

/// Whether some of a component's fields may be given elsewhere.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Whole,
    Fragment,
}

pub(crate) struct Finding {
    pub(crate) origin: Origin,
    pub(crate) message: String,
    /// Whether it is about the fields together, and so no one layer is to blame.
    pub(crate) collective: bool,
}

/// Makes a component from `node`.
pub(crate) fn build(
    kind: &ComponentType,
    node: &Node,
    prefabs: &Names,
    scope: Scope,
) -> Result<Part, Vec<Finding>> {
    let mut attempt = Attempt::new(kind, Purpose::Check(prefabs));
    let mut findings = Vec::new();
    // A fault that is reported can bring a few more attempts with it, for what follows from it.
    for _ in 0..limits::FAULTS * 4 {
        let reader = attempt.reader(node);
        let fault = match (kind.read)(reader) {
            Ok(add) if attempt.is_first() => {
                return Ok(Part {
                    add,
                    references: attempt.references.take(),
                });
            }
            Ok(_) => break,
            Err(fault) => fault,
        };
        let place = fault
            .place
            .unwrap_or_else(|| Place::new(reader, fault.missing));
        let at_root = place.label == kind.name();
        let collective =
            fault.missing.is_some() || at_root && matches!(node.value, Value::Table(_));
        if !(place.follows || collective && scope == Scope::Fragment) {
            let message = format!("{}: {}", hint::excerpt(&place.label), fault.message);
            findings.push(Finding {
                origin: place.origin,
                message,
                collective,
            });
        }
        let lack = fault.missing.map(|field| (place.label.clone(), field));
        match lack.filter(|lack| !attempt.missing.contains(lack)) {
            _ if findings.len() == limits::FAULTS => break,
            Some(lack) => attempt.missing.push(lack),
            None if at_root => break,
            None => attempt.set_aside.push(place.label),
        }
    }
    Err(findings)
}

#[derive(Debug)]
pub(crate) struct Fault {
    message: String,
    missing: Option<&'static str>,
    place: Option<Place>,
}

#[derive(Debug)]
struct Place {
    label: String,
    origin: Origin,
    /// Whether an earlier fault explains this one.
    follows: bool,
}

impl Place {
    fn new(reader: Reader<'_>, missing: Option<&str>) -> Self {
        let mut inner = (reader.attempt.set_aside.iter())
            .filter_map(|label| label.strip_prefix(reader.label)?.strip_prefix(['.', '[']));
        let follows = match missing {
            Some(field) => {
                inner.any(|key| key == field || hint::nearest_name(key, [field]).is_some())
            }
            None => {
                inner.next().is_some()
                    || reader
                        .attempt
                        .missing
                        .iter()
                        .any(|(label, _)| label.starts_with(reader.label))
            }
        };
        Self {
            label: reader.label.to_owned(),
            origin: reader.node.origin,
            follows,
        }
    }
}

impl Fault {
    pub(super) fn new(message: String) -> Self {
        Self {
            message,
            missing: None,
            place: None,
        }
    }

    /// The field that a struct lacks, if that is the fault.
    pub(super) fn missing(&self) -> Option<&'static str> {
        self.missing
    }

    /// Whether a value inside the one in hand has the blame.
    pub(super) fn is_placed(&self) -> bool {
        self.place.is_some()
    }

    /// An enum has been given two variants, perhaps by two mixins.
    pub(super) fn clash(first: &str, second: &str) -> Self {
        let [first, second] = [first, second].map(hint::excerpt);
        Self::new(format!(
            "it cannot be both `{first}` and `{second}`; choose one"
        ))
    }

    /// Blames the value under `reader`, unless one inside it has the blame already.
    pub(super) fn at(mut self, reader: Reader<'_>) -> Self {
        self.place
            .get_or_insert_with(|| Place::new(reader, self.missing));
        self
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
