//! Lays an object's custom properties over its prefab.

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::BuiltEntityClone;

use super::defaults;
use super::notes::Notes;
use super::spawn::{Links, Spawn};
use crate::loaded::Load;
use crate::prefab::bundle;
use crate::setting::{Form, Setting};
use crate::value::{
    Layer, Node, Origin, Part, References, Scope, Table, Target, Value, merge_into,
};
use crate::{Map, Object, Path, Prefab, Prefabs, Problem, Property};
use crate::{hint, limits};

const OF_CLASS: &str = " (this is a default of a class in the Tiled project)";

pub(super) struct Resolver<'a, 'b, 'c> {
    pub(super) file: &'a Arc<std::path::Path>,
    pub(super) map: &'a Map,
    pub(super) object: &'a Object,
    pub(super) prefabs: &'a Prefabs,
    pub(super) notes: &'a mut Notes<'c>,
    pub(super) load: &'a mut Load<'b>,
}

/// The components that an object's properties change.
struct Overrides {
    table: Table,
    /// Whether a property was left out, and reported.
    incomplete: bool,
}

/// An object's components, once its overrides are applied.
struct Components {
    bundle: Arc<BuiltEntityClone>,
    references: Arc<References>,
    links: Option<Arc<Links>>,
}

impl Resolver<'_, '_, '_> {
    /// `None` for scenery, and for an object whose prefab is not known.
    pub(super) fn resolve(mut self) -> Option<Spawn> {
        let class = self.object.class.as_str();
        if class.is_empty() {
            self.check_scenery();
            return None;
        }
        if let Some(objection) = self.prefabs.names.objection("prefab", class) {
            self.report(objection);
        }
        let prefab = self.prefabs.get(class);
        let mut overrides = self.overrides(prefab);
        if let Some(prefab) = prefab {
            defaults::sift(
                &mut overrides.table,
                prefab,
                &self.prefabs.catalog,
                self.load,
            );
        }
        let Components {
            bundle,
            references,
            links,
        } = match prefab {
            Some(prefab) if overrides.table.is_empty() => Components {
                bundle: prefab.bundle().clone(),
                references: prefab.references.clone(),
                links: None,
            },
            _ => self.apply(prefab, overrides),
        };
        let object = self.object;
        Some(Spawn {
            id: object.id,
            name: object.name.as_str().into(),
            prefab: prefab?.name().clone(),
            center: object.center,
            size: object.size,
            rotation: object.rotation,
            flipped: object.flipped,
            opacity: object.opacity,
            tile: object.tile,
            bundle,
            references,
            links,
            file: self.file.clone(),
            line: object.line,
        })
    }

    fn report(&mut self, message: impl Into<String>) {
        let Object { id, name, line, .. } = self.object;
        self.load
            .problems
            .push(Problem::at(self.file, *line, message).of_object(*id, name));
    }

    /// A field on an object that spawns nothing is a forgotten class, or is on the wrong object.
    fn check_scenery(&mut self) {
        let sets_field = |(name, property): &(&String, &Setting)| {
            let component = match name.split_once('.') {
                Some((component, _)) => component,
                None if property.is_class() => name,
                None => return false,
            };
            self.prefabs.catalog.get(component.trim()).is_some()
        };
        let stray = self.object.settings.iter().find(sets_field);
        if let Some((name, _)) = stray.filter(|_| !self.object.damaged) {
            let name = hint::excerpt(name);
            self.report(format!(
                "it sets `{name}` but has no class; set its class to a prefab"
            ));
        }
    }

    fn overrides(&mut self, prefab: Option<&Prefab>) -> Overrides {
        let mut overrides = Overrides {
            table: Table::new(),
            incomplete: self.object.damaged,
        };
        for (name, property) in &self.object.settings {
            if self.load.problems.is_full() {
                break;
            }
            let steps: Vec<_> = name.split('.').map(str::trim).collect();
            let objection = match self.prefabs.catalog.get(steps[0]) {
                Some(_) if steps.len() > limits::NESTING => {
                    format!("nesting is limited to {} levels", limits::NESTING)
                }
                Some(kind) => {
                    let mut node = self.node(property).under(&steps[1..]);
                    kind.expand_switch(&mut node);
                    merge_into(&mut overrides.table, kind.name().to_owned(), node);
                    continue;
                }
                None if steps.len() > 1 || property.is_class() => {
                    self.prefabs.catalog.unknown(steps[0])
                }
                None => match self.notes.objection(name, property, prefab) {
                    Some(objection) => objection,
                    None => continue,
                },
            };
            overrides.incomplete = true;
            let whose = if property.is_default { OF_CLASS } else { "" };
            self.report(format!("{}: {objection}{whose}", hint::excerpt(name)));
        }
        overrides
    }

    fn node(&self, property: &Setting) -> Node {
        let value = match &property.form {
            Form::Plain(Property::Bool(flag)) => Value::Bool(*flag),
            Form::Plain(Property::Int(int)) => Value::Int(*int),
            Form::Plain(Property::Float(float)) => Value::Float(*float),
            Form::Plain(Property::Object(id)) => id.map_or(Value::Unset, |id| self.reference(id)),
            Form::Plain(text) => Value::Text(text.as_str().unwrap_or_default().into()),
            Form::Numbered(number, names) => Value::Numbered(*number, names.clone()),
            Form::List(items) => Value::List(items.iter().map(|item| self.node(item)).collect()),
            Form::Class(members) => Value::Table(crate::ordered::map_of(
                members
                    .iter()
                    .map(|(name, member)| (name.clone(), self.node(member))),
            )),
        };
        let origin = if property.is_default {
            Origin::CLASS
        } else {
            Origin::OBJECT
        };
        Node { value, origin }
    }

    fn reference(&self, id: u32) -> Value {
        match self.map.with_id(id) {
            // What a damaged object is cannot be known: its template may be missing. That has been
            // reported, so it passes for anything.
            [object] => Value::Object(Target {
                id,
                path: (object.path.clone())
                    .or_else(|| object.damaged.then(|| Path::polyline([object.center]))),
                has_class: object.damaged || !object.class.is_empty(),
                visible: object.visible,
            }),
            [first, second, ..] => Value::Invalid(format!(
                "it refers to object {id}, but the objects on lines {} and {} both have that id; \
                 give one a new id",
                first.line, second.line
            )),
            [] => Value::Invalid(format!("it refers to object {id}, which does not exist")),
        }
    }

    /// Without a prefab, this only checks the overrides as far as they can be checked alone.
    fn apply(&mut self, prefab: Option<&Prefab>, overrides: Overrides) -> Components {
        let Prefabs { catalog, names, .. } = self.prefabs;
        let inherited = |name: &str| prefab.and_then(|prefab| prefab.components.get(name));
        let incomplete = overrides.incomplete || prefab.is_none_or(|prefab| prefab.incomplete);
        let members = prefab.iter().flat_map(|prefab| &prefab.components);
        let mut parts: BTreeMap<&str, Option<Part>> =
            crate::ordered::map_of(members.map(|(name, member)| (*name, member.part.clone())));
        let mut linked = Vec::new();

        for (kind, own) in overrides
            .table
            .into_iter()
            .filter_map(|(n, own)| Some((catalog.get(&n)?, own)))
        {
            if kind.is_switched_off(&own) {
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
            let built = kind.data.build(&node, names, scope);
            for finding in built.as_ref().err().into_iter().flatten() {
                match finding.origin.layer {
                    Layer::Class => self.report(format!("{}{OF_CLASS}", finding.message)),
                    Layer::Mixin | Layer::Prefab if was_broken => {}
                    _ => self.report(&finding.message),
                }
            }
            for names in built.iter().flat_map(|part| &part.references.enum_names) {
                self.load.mark_text(names);
            }
            if built
                .as_ref()
                .is_ok_and(|part| !part.references.objects.is_empty())
            {
                linked.push((kind.name(), node, bundle(built.iter())));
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
        Components {
            bundle: bundle(parts.values().flatten()),
            references: References::of(parts.values().flatten()),
            links: (!linked.is_empty()).then(|| {
                let rest = parts
                    .iter()
                    .filter(|(name, _)| linked.iter().all(|link| link.0 != **name));
                Arc::new(Links {
                    rest: bundle(rest.filter_map(|(_, part)| part.as_ref())),
                    catalog: catalog.clone(),
                    components: linked,
                })
            }),
        }
    }
}
