//! Finds which of the defaults that an object has from the Tiled project change its prefab.

use crate::loaded::Load;
use crate::value::{Layer, Node, Table, Value};
use crate::{Catalog, Prefab};

/// Takes the defaults that change nothing out of `overrides`, and puts the rest in the fingerprint.
pub(super) fn sift(overrides: &mut Table, prefab: &Prefab, catalog: &Catalog, load: &mut Load<'_>) {
    overrides.retain(|name, node| match prefab.components.get(name.as_str()) {
        Some(member) => changes(node, Some(&member.node)),
        None => {
            let is_off = catalog
                .get(name)
                .is_some_and(|kind| kind.is_switched_off(node));
            !(is_off && is_default(node))
        }
    });
    for (name, node) in overrides {
        mark(&format!("{}.{name}", prefab.name()), node, load);
    }
}

fn is_default(node: &Node) -> bool {
    node.origin.layer == Layer::Class
}

/// Whether `node` is to stay, once the same has been asked of all that is in it.
fn changes(node: &mut Node, under: Option<&Node>) -> bool {
    let is_own = !is_default(node);
    match (
        &mut node.value,
        under.and_then(|under| under.value.as_table()),
    ) {
        (Value::Table(table), Some(under)) => {
            table.retain(|key, inner| changes(inner, under.get(key)));
            is_own || !table.is_empty()
        }
        _ => is_own || under.is_none_or(|under| !node.means(under)),
    }
}

fn mark(label: &str, node: &Node, load: &mut Load<'_>) {
    match &node.value {
        value if is_default(node) => load.mark_text(&format!("{label} = {}", value.spell())),
        Value::Table(table) => {
            for (key, inner) in table {
                mark(&format!("{label}.{key}"), inner, load);
            }
        }
        Value::List(items) => items.iter().for_each(|item| mark(label, item, load)),
        _ => {}
    }
}
