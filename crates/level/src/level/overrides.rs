//! Lays an object's custom properties over its prefab.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::BuiltEntityClone;

use crate::catalog::Part;
use crate::loaded::Load;
use crate::prefab::bundle;
use crate::value::{self, Layer, Node, Origin, Scope, Table, Value, merge_into};
use crate::{Map, Object, Path, Prefab, PrefabName, Prefabs, Problem, Property};
use crate::{hint, limits};

pub(super) struct Resolver<'a, 'b> {
    pub(super) file: &'a std::path::Path,
    pub(super) map: &'a Map,
    pub(super) object: &'a Object,
    pub(super) prefabs: &'a Prefabs,
    pub(super) load: &'a mut Load<'b>,
}

/// The components that an object's properties change.
struct Overrides {
    table: Table,
    /// Whether a property was left out, and reported.
    incomplete: bool,
}

impl Resolver<'_, '_> {
    /// `None` for scenery, and for an object whose prefab is not known.
    pub(super) fn resolve(mut self) -> Option<(PrefabName, Arc<BuiltEntityClone>)> {
        let class = self.object.class.as_str();
        if class.is_empty() {
            self.check_scenery();
            return None;
        }
        if let Some(objection) = self.prefabs.names.objection("prefab", class) {
            self.report(objection);
        }
        let prefab = self.prefabs.get(class);
        let overrides = self.overrides();
        let bundle = match prefab {
            Some(prefab) if overrides.table.is_empty() => prefab.bundle().clone(),
            _ => self.apply(prefab, overrides),
        };
        Some((prefab?.name().clone(), bundle))
    }

    fn report(&mut self, message: impl Into<String>) {
        let Object { id, name, line, .. } = self.object;
        self.load
            .problems
            .push(Problem::at(self.file, *line, message).of_object(*id, name));
    }

    /// A field on an object that spawns nothing is a forgotten class, or is on the wrong object.
    fn check_scenery(&mut self) {
        let sets_field = |(name, property): &(&String, &Property)| {
            let component = match name.split_once('.') {
                Some((component, _)) => component,
                None if matches!(property, Property::Class(_)) => name,
                None => return false,
            };
            self.prefabs.catalog.get(component.trim()).is_some()
        };
        let stray = self.object.properties.iter().find(sets_field);
        if let Some((name, _)) = stray.filter(|_| !self.object.damaged) {
            let name = hint::excerpt(name);
            self.report(format!(
                "it sets `{name}` but has no class; set its class to a prefab"
            ));
        }
    }

    fn overrides(&mut self) -> Overrides {
        let mut overrides = Overrides {
            table: Table::new(),
            incomplete: self.object.damaged,
        };
        for (name, property) in &self.object.properties {
            if self.load.problems.is_full() {
                break;
            }
            let steps: Vec<_> = name.split('.').map(str::trim).collect();
            let objection = match self.prefabs.catalog.find(steps[0]) {
                Ok(_) if steps.len() > limits::NESTING => {
                    format!("nesting is limited to {} levels", limits::NESTING)
                }
                Ok(kind) => {
                    let mut node = steps[1..].iter().rfold(self.node(property), |inner, key| {
                        let value = Value::Table([(key.to_string(), inner)].into());
                        Node {
                            value,
                            origin: Origin::OBJECT,
                        }
                    });
                    node.expand_switch(kind);
                    merge_into(&mut overrides.table, kind.name().to_owned(), node);
                    continue;
                }
                Err(unknown) if steps.len() > 1 || matches!(property, Property::Class(_)) => {
                    unknown
                }
                Err(_) => match self.bare_name(name, property) {
                    Some(objection) => objection,
                    None => continue,
                },
            };
            overrides.incomplete = true;
            self.report(format!("{}: {objection}", hint::excerpt(name)));
        }
        overrides
    }

    /// What is wrong with a property that has no dot and names no component, unless it is a note.
    fn bare_name(&self, name: &str, property: &Property) -> Option<String> {
        let kinds = self.prefabs.catalog.iter();
        let mut fields: Vec<_> = (kinds.clone())
            .flat_map(|kind| kind.fields().iter().map(|field| (kind.name(), *field)))
            .map(|(component, field)| (format!("{component}.{field}"), field))
            .collect();
        let is_text = matches!(property, Property::Text(_));
        let full = kinds
            .map(|kind| kind.name())
            .chain(fields.iter().map(|(full, _)| full.as_str()));
        if let Some(near) = hint::nearest_name(name, full) {
            return Some(format!("unknown property; did you mean `{near}`?"));
        }
        fields.retain(|(_, field)| field.eq_ignore_ascii_case(name));
        if !fields.is_empty() {
            let choices = hint::choices(fields.iter().map(|(full, _)| full.as_str()));
            return Some(format!("the component is missing from the name; {choices}"));
        }
        let advice =
            "unknown property; name it `component.field`, or make it a string if it is a note";
        (!is_text).then(|| advice.to_owned())
    }

    fn node(&self, property: &Property) -> Node {
        let value = match property {
            Property::Bool(flag) => Value::Bool(*flag),
            Property::Int(int) => Value::Int(*int),
            Property::Float(float) => Value::Float(*float),
            Property::Text(text) => Value::Text(text.as_str().into()),
            Property::Object(None) => Value::Unset,
            Property::Object(Some(id)) => self.reference(*id),
            Property::List(items) => {
                Value::List(items.iter().map(|item| self.node(item)).collect())
            }
            Property::Class(members) => Value::Table(
                members
                    .iter()
                    .map(|(name, member)| (name.clone(), self.node(member)))
                    .collect(),
            ),
        };
        Node {
            value,
            origin: Origin::OBJECT,
        }
    }

    fn reference(&self, id: u32) -> Value {
        match self.map.with_id(id) {
            [
                Object {
                    path: Some(path), ..
                },
            ] => Value::Path(path.clone()),
            // It may be a path whose template is missing, which has been reported.
            [target] if target.damaged => Value::Path(Path::polyline([target.center])),
            [_] => Value::Invalid(format!("object {id} is not a polyline or polygon")),
            [first, second, ..] => Value::Invalid(format!(
                "it refers to object {id}, but the objects on lines {} and {} both have that id; \
                 give one a new id",
                first.line, second.line
            )),
            [] => Value::Invalid(format!("it refers to object {id}, which does not exist")),
        }
    }

    /// Without a prefab, this only checks the overrides as far as they can be checked alone.
    fn apply(&mut self, prefab: Option<&Prefab>, overrides: Overrides) -> Arc<BuiltEntityClone> {
        let Prefabs { catalog, names, .. } = self.prefabs;
        let inherited = |name: &str| prefab.and_then(|prefab| prefab.components.get(name));
        let incomplete = overrides.incomplete || prefab.is_none_or(|prefab| prefab.incomplete);
        let mut parts: BTreeMap<&str, Option<Part>> = (prefab.iter())
            .flat_map(|prefab| &prefab.components)
            .map(|(name, member)| (*name, member.part.clone()))
            .collect();

        for (kind, own) in overrides
            .table
            .into_iter()
            .filter_map(|(n, own)| Some((catalog.get(&n)?, own)))
        {
            if own.switches_off(kind) {
                parts.remove(kind.name());
                continue;
            }
            let member = inherited(kind.name());
            let was_broken = member.is_some_and(|member| member.part.is_none());
            let node = match member.map(|member| member.node.clone()) {
                Some(mut node) => {
                    self.load.count(node.weight());
                    node.merge(own);
                    node
                }
                None => own,
            };
            let scope = if incomplete || was_broken {
                Scope::Fragment
            } else {
                Scope::Whole
            };
            let built = value::build(kind, &node, names, scope);
            for finding in built.as_ref().err().into_iter().flatten() {
                if finding.origin.layer == Layer::Object || !was_broken {
                    self.report(&finding.message);
                }
            }
            parts.insert(kind.name(), built.ok());
        }

        if !incomplete {
            for (name, sibling) in catalog.unmet(|name| parts.contains_key(name)) {
                // If the prefab has the same lack, it has been reported there.
                if inherited(name).is_none() || inherited(sibling).is_some() {
                    self.report(format!("`{name}` needs `{sibling}` beside it"));
                }
            }
        }
        bundle(parts.values().flatten())
    }
}
