//! Lays each prefab over its mixins, and builds its components.

use std::collections::BTreeMap;

use super::file::{Definition, Definitions};
use super::{Member, Prefab, PrefabName, bundle};
use crate::loaded::Load;
use crate::value::{Layer, Node, Origin, References, Scope, Table, Value, merge_into};
use crate::{Catalog, hint};

const MIXINS: &str = "mixins";

pub(super) fn compose(
    all: &Definitions,
    catalog: &Catalog,
    load: &mut Load<'_>,
) -> BTreeMap<PrefabName, Prefab> {
    let mut composer = Composer {
        all,
        catalog,
        load,
        mixins: BTreeMap::new(),
    };
    for (name, definition) in &all.mixins {
        if !composer.load.problems.is_full() {
            let mixin = composer.mixin(definition);
            composer.mixins.insert(name, mixin);
        }
    }
    let mut prefabs = BTreeMap::new();
    for (name, definition) in &all.prefabs {
        if composer.load.problems.is_full() {
            break;
        }
        if let Err(limit) = composer.load.check_size() {
            composer.report(definition.origin, limit);
            break;
        }
        let prefab = composer.prefab(name, definition);
        prefabs.insert(prefab.name.clone(), prefab);
    }
    prefabs
}

/// The known components of a prefab or mixin.
struct Components {
    table: Table,
    /// Whether something was left out, and reported.
    incomplete: bool,
}

struct Composer<'a, 'b> {
    all: &'a Definitions,
    catalog: &'a Catalog,
    load: &'a mut Load<'b>,
    mixins: BTreeMap<&'a str, Components>,
}

impl<'a> Composer<'a, '_> {
    fn report(&mut self, origin: Origin, message: impl Into<String>) {
        self.load.problems.push(self.all.problem(origin, message));
    }

    fn components(&mut self, definition: &Definition) -> Components {
        let mut known = Components {
            table: Table::new(),
            incomplete: false,
        };
        for (name, node) in definition.body.iter().filter(|(name, _)| *name != MIXINS) {
            if let Some(kind) = self.catalog.get(name) {
                let mut node = node.clone();
                kind.expand_switch(&mut node);
                known.table.insert(name.clone(), node);
                continue;
            }
            known.incomplete = true;
            if !self.load.problems.is_full() {
                let text = match hint::nearest_name(name, [MIXINS]) {
                    Some(near) => hint::unknown("component", name, [near].into_iter()),
                    None => self.catalog.unknown(name),
                };
                self.report(node.origin, text);
            }
        }
        known
    }

    /// Checks a mixin by itself, so that its mistakes show even while no prefab uses it.
    fn mixin(&mut self, definition: &Definition) -> Components {
        let mut mixin = self.components(definition);
        if let Some(list) = definition.body.get(MIXINS) {
            self.report(
                list.origin,
                "a mixin cannot have mixins; list them all in the prefab",
            );
            mixin.incomplete = true;
        }
        for kind in self.catalog.iter() {
            if let Some(node) = mixin
                .table
                .get(kind.name())
                .filter(|n| !kind.is_switched_off(n))
            {
                let built = kind
                    .data
                    .build(node, &self.all.prefab_names, Scope::Fragment);
                for finding in built.err().into_iter().flatten() {
                    self.report(finding.origin, finding.message);
                }
            }
        }
        mixin
    }

    /// The mixins that a prefab lists, and whether all of them were found.
    fn listed(&mut self, definition: &'a Definition) -> (Vec<&'a str>, bool) {
        const ADVICE: &str = "`mixins` must be a list of names, such as [\"solid\"]";
        let items: &[Node] = match definition.body.get(MIXINS) {
            None => &[],
            Some(Node {
                value: Value::List(items),
                ..
            }) => items,
            Some(other) => {
                self.report(other.origin, ADVICE);
                return (Vec::new(), false);
            }
        };
        let mut found = Vec::new();
        for item in items {
            match &item.value {
                _ if self.load.problems.is_full() => break,
                Value::Text(name) if self.mixins.contains_key(name.trim()) => {
                    found.push(name.trim())
                }
                Value::Text(name) if self.all.prefabs.contains_key(name.trim()) => {
                    let message = format!("`{name}` is a prefab; move what they share to a mixin");
                    self.report(item.origin, message);
                }
                Value::Text(name) => {
                    if let Some(objection) = self.all.mixin_names.objection("mixin", name.trim()) {
                        self.report(item.origin, objection);
                    }
                }
                _ => self.report(item.origin, ADVICE),
            }
        }
        let complete = found.len() == items.len();
        found.sort_unstable();
        found.dedup();
        (found, complete)
    }

    fn prefab(&mut self, name: &str, definition: &'a Definition) -> Prefab {
        let own = self.components(definition);
        let (listed, complete) = self.listed(definition);
        let mixins: Vec<_> = listed
            .iter()
            .map(|name| (*name, &self.mixins[name]))
            .collect();
        let incomplete = own.incomplete || !complete || mixins.iter().any(|(_, m)| m.incomplete);

        let tables: Vec<_> = mixins
            .iter()
            .map(|(name, mixin)| (*name, &mixin.table))
            .collect();
        let mut complaints = Vec::new();
        disagreements(&tables, Some(&own.table), "", &mut complaints);
        let mut merged = Table::new();
        for (key, node) in tables
            .iter()
            .flat_map(|(_, table)| *table)
            .chain(&own.table)
        {
            self.load.count(node.weight());
            merge_into(&mut merged, key.clone(), node.clone());
        }

        let scope = if incomplete {
            Scope::Fragment
        } else {
            Scope::Whole
        };
        let mut components = BTreeMap::new();
        for kind in self.catalog.iter() {
            let Some(node) = merged
                .remove(kind.name())
                .filter(|n| !kind.is_switched_off(n))
            else {
                continue;
            };
            let built = kind.data.build(&node, &self.all.prefab_names, scope);
            for finding in built.as_ref().err().into_iter().flatten() {
                if finding.collective && finding.origin.layer == Layer::Mixin {
                    complaints.push(finding.message.clone());
                } else {
                    self.report(finding.origin, &finding.message);
                }
            }
            components.insert(
                kind.name(),
                Member {
                    node,
                    part: built.ok(),
                },
            );
        }
        if !incomplete {
            let unmet = self.catalog.unmet(|name| components.contains_key(name));
            complaints.extend(
                unmet
                    .iter()
                    .map(|(a, b)| format!("`{a}` needs `{b}` beside it")),
            );
        }

        let parts = || {
            components
                .values()
                .filter_map(|member| member.part.as_ref())
        };
        let prefab = Prefab {
            name: name.into(),
            bundle: bundle(parts()),
            references: References::of(parts()),
            file: self.all.files[definition.origin.file].clone(),
            line: definition.origin.line,
            components,
            incomplete,
        };
        self.load
            .problems
            .extend(complaints.iter().map(|complaint| prefab.problem(complaint)));
        prefab
    }
}

/// Describes each value on which `mixins` differ and which the prefab's `own` table leaves open.
fn disagreements(
    mixins: &[(&str, &Table)],
    own: Option<&Table>,
    prefix: &str,
    found: &mut Vec<String>,
) {
    let mut by_key = BTreeMap::<&str, Vec<_>>::new();
    for &(mixin, table) in mixins {
        table
            .iter()
            .for_each(|(key, node)| by_key.entry(key).or_default().push((mixin, node)));
    }
    for (key, givers) in by_key.into_iter().filter(|(_, givers)| givers.len() > 1) {
        let own = match own.and_then(|own| own.get(key)).map(|node| &node.value) {
            None => None,
            Some(Value::Table(table)) => Some(table),
            Some(_) => continue,
        };
        let tables = givers.iter().map(|&(mixin, node)| match &node.value {
            Value::Table(table) => Some((mixin, table)),
            _ => None,
        });
        let (first, ours) = givers[0];
        if let Some(tables) = tables.collect::<Option<Vec<_>>>() {
            disagreements(&tables, own, &format!("{prefix}{key}."), found);
        } else if let Some((second, theirs)) = givers.iter().find(|(_, node)| *node != ours)
            && own.is_none()
        {
            found.push(format!(
                "mixins `{first}` and `{second}` disagree on `{prefix}{key}` ({} and {}); \
                 set it in the prefab",
                ours.value.describe(),
                theirs.value.describe()
            ));
        }
    }
}
