//! Makes a component from its data, and finds every fault there, although serde stops at the first.
//!
//! Each time deserializing fails, the value at fault is set aside, or a missing one is given a
//! stand-in, and the whole is tried again.
//! Failures that only follow from what was set aside are not reported.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{Component, Entity, EntityBuilder};
use serde::de::DeserializeOwned;

use super::attempt::{AnyComponent, Attempt, Part, Purpose, Rules};
use super::fault::{Fault, Wanted};
use super::reader::Reader;
use super::{Node, Origin, Value, Withheld};
use crate::prefab_name::Names;
use crate::{hint, limits};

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

/// How to read one type of component.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) rules: Rules,
    read: fn(Reader<'_>) -> Result<Arc<dyn AnyComponent>, Fault>,
    read_into: fn(Reader<'_>, &mut EntityBuilder) -> Result<(), Fault>,
}

impl Kind {
    pub(crate) fn of<T>(name: &'static str, withheld: Arc<Withheld>) -> Self
    where
        T: DeserializeOwned + Clone + Component,
    {
        Self {
            rules: Rules {
                name,
                ranges: BTreeMap::new(),
                withheld,
            },
            read: |reader| Ok(Arc::new(T::deserialize(reader)?)),
            read_into: |reader, builder| T::deserialize(reader).map(|read| _ = builder.add(read)),
        }
    }

    /// Makes a component from `node`.
    pub(crate) fn build(
        &self,
        node: &Node,
        prefabs: &Names,
        scope: Scope,
    ) -> Result<Part, Vec<Finding>> {
        let mut attempt = Attempt::new(&self.rules, Purpose::Check(prefabs));
        let mut findings = Vec::new();
        // A fault that is reported can bring a few more attempts with it, for what follows from it.
        for _ in 0..limits::FAULTS * 4 {
            let reader = Reader::new(&attempt, node);
            let mut fault = match (self.read)(reader) {
                Ok(component) if attempt.is_first() => {
                    return Ok(Part {
                        component,
                        references: attempt.references.take(),
                    });
                }
                Ok(_) => break,
                Err(fault) => fault,
            };
            let place = fault
                .place
                .take()
                .unwrap_or_else(|| reader.place(fault.missing));
            let at_root = place.label == self.rules.name;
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

    /// Whether nothing is wrong with `node`, but for the fields that it lacks.
    pub(crate) fn accepts(&self, node: &Node, prefabs: &Names) -> bool {
        let attempt = Attempt::new(&self.rules, Purpose::Check(prefabs));
        (self.read)(Reader::new(&attempt, node))
            .map_or_else(|fault| fault.missing.is_some(), |_| true)
    }

    /// What should stand at the first fault in `node`.
    pub(crate) fn wanted(&self, node: &Node) -> Option<Wanted> {
        self.ask(node, Vec::new())
    }

    /// Whether a field of the struct at `path` is another name for one of its fields. Serde gives
    /// a field's true name when it is given twice.
    pub(crate) fn is_alias(&self, path: &[&str], field: &'static str) -> bool {
        let empty = Node {
            value: Value::Table(BTreeMap::new()),
            origin: Origin::OBJECT,
        };
        let label = [&[self.rules.name], path].concat().join(".");
        let wanted = self.ask(&empty.under(path), vec![(label, field); 2]);
        matches!(wanted, Some(Wanted::Once(name)) if name != field)
    }

    fn ask(&self, node: &Node, stand_ins: Vec<(String, &'static str)>) -> Option<Wanted> {
        let prefabs = Names::default();
        let mut attempt = Attempt::new(&self.rules, Purpose::Check(&prefabs));
        attempt.missing = stand_ins;
        (self.read)(Reader::new(&attempt, node)).err()?.wanted
    }

    /// Adds the component to `builder`, with its references to objects set by `entity_of`.
    ///
    /// False if a game's own `Deserialize` refuses the data that it took at load.
    pub(crate) fn link(
        &self,
        node: &Node,
        entity_of: &dyn Fn(u32) -> Option<Entity>,
        builder: &mut EntityBuilder,
    ) -> bool {
        let attempt = Attempt::new(&self.rules, Purpose::Link(entity_of));
        (self.read_into)(Reader::new(&attempt, node), builder).is_ok()
    }
}
