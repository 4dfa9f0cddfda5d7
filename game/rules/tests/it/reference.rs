//! Keeps the designer's reference in step with the code.

use kumiki_rules::catalog;

use crate::page::{Row, sections};
use crate::scene::{Scene, content, object};

/// A prefab with every component, and those of the documented values that `keep` picks.
fn everything(keep: impl Fn(&str, &Row) -> bool) -> String {
    let tables = sections().map(|(name, _, rows)| {
        let rows = rows.iter().filter(|row| keep(name, row));
        let fields: String = rows
            .map(|row| [row.field, " = ", row.value, "\n"].concat())
            .collect();
        format!("[prefab.everything.{name}]\n{fields}")
    });
    tables.collect()
}

#[test]
fn every_component_field_range_and_requirement_is_as_documented() {
    let catalog = catalog();
    let mut names: Vec<_> = catalog.iter().map(|component| component.name()).collect();
    names.sort_unstable();
    assert_eq!(sections().map(|(name, ..)| name).collect::<Vec<_>>(), names);
    for (name, needs, rows) in sections() {
        let component = catalog.get(name).unwrap();
        assert_eq!(needs, component.requirements(), "{name}");
        assert_eq!(
            rows.iter().map(|row| row.field).collect::<Vec<_>>(),
            component.fields(),
            "{name}"
        );
        for row in rows {
            let range = component
                .range_of(row.field)
                .map(|range| format!("{} to {}", range.start(), range.end()));
            assert_eq!(row.range, range.unwrap_or_default(), "{name}.{}", row.field);
        }
    }
}

#[test]
fn every_default_is_as_documented() {
    let load =
        |prefab: String| content(&prefab, &[(20, &[object("everything", [99.0, 99.0], &[])])]);
    let hash = |prefab| Scene::new(&load(prefab).unwrap()).game.state_hash();
    assert_eq!(
        hash(everything(|_, row| row.needed)),
        hash(everything(|_, _| true))
    );
    for (component, _, rows) in sections() {
        for left_out in rows.iter().filter(|row| row.needed) {
            let prefab = everything(|name, row| (name, row.field) != (component, left_out.field));
            assert!(
                load(prefab).is_err(),
                "{component}.{} has a default",
                left_out.field
            );
        }
    }
}
