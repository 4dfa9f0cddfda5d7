//! Tells a designer's note from an override whose name has gone wrong.

use std::collections::HashMap;

use crate::setting::Setting;
use crate::value::{self, Node, Origin, Value};
use crate::{ComponentType, Prefab, Prefabs, hint};

/// Judges the properties that have no dot in their names and name no component.
pub(super) struct Notes<'a> {
    prefabs: &'a Prefabs,
    /// Every field, as `component.field` and in its parts.
    fields: Vec<(String, &'a ComponentType, &'static str)>,
    /// The known name that each name is taken for, when it holds text and when it does not. A
    /// level uses few names many times, and the search is slow.
    searched: [HashMap<String, Option<String>>; 2],
}

impl<'a> Notes<'a> {
    pub(super) fn new(prefabs: &'a Prefabs) -> Self {
        let fields = prefabs.catalog.iter().flat_map(|kind| {
            (kind.fields().iter())
                .map(move |field| (format!("{}.{field}", kind.name()), kind, *field))
        });
        Self {
            prefabs,
            fields: fields.collect(),
            searched: Default::default(),
        }
    }

    /// What is wrong with a property of an object of `prefab`, unless it is a note.
    pub(super) fn objection(
        &mut self,
        name: &str,
        property: &Setting,
        prefab: Option<&Prefab>,
    ) -> Option<String> {
        let text = property.as_str();
        let Some(meant) = self.search(name, text.is_some()) else {
            let advice =
                "unknown property; name it `component.field`, or make it a string if it is a note";
            return text.is_none().then(|| advice.to_owned());
        };
        let has = |kind: &ComponentType| {
            prefab.is_some_and(|prefab| prefab.components.contains_key(kind.name()))
        };
        let fits = |kind, field| text.is_none_or(|text| self.fits(text, kind, field, has(kind)));

        let component = self.prefabs.catalog.get(&meant);
        if meant.contains('.') || component.is_some_and(|kind| fits(kind, None)) {
            return Some(format!("unknown property; did you mean `{meant}`?"));
        }
        // A long list is cut short, so what the object has already comes first.
        let (mut fields, others): (Vec<_>, Vec<_>) = (self.fields.iter())
            .filter(|(_, kind, field)| *field == meant && fits(kind, Some(field)))
            .partition(|(_, kind, _)| has(kind));
        fields.extend(others);
        (!fields.is_empty()).then(|| {
            let choices = hint::choices(fields.iter().map(|(full, ..)| full.as_str()));
            format!("the component is missing from the name; {choices}")
        })
    }

    fn search(&mut self, name: &str, is_text: bool) -> Option<String> {
        let searched = &mut self.searched[usize::from(is_text)];
        if let Some(found) = searched.get(name) {
            return found.clone();
        }
        let known = (self.prefabs.catalog.iter().map(ComponentType::name))
            .map(|name| name as &str)
            .chain(
                self.fields
                    .iter()
                    .flat_map(|(full, _, field)| [full.as_str(), field]),
            );
        let found = if is_text {
            hint::mistyped_name(name, known)
        } else {
            hint::nearest_name(name, known)
        };
        let found = found.map(str::to_owned);
        searched.insert(name.to_owned(), found.clone());
        found
    }

    /// Whether `text` reads as a value for a component or its field, and not as a remark.
    fn fits(&self, text: &str, kind: &ComponentType, field: Option<&str>, in_prefab: bool) -> bool {
        let text = text.trim();
        let accepts = |text: &str| {
            let value = Node {
                value: Value::Text(text.into()),
                origin: Origin::OBJECT,
            };
            let value = value.under(field.as_slice());
            kind.data.accepts(&value, &self.prefabs.names)
        };
        // Any remark would fit a field of free text, so that counts only if the object has it.
        value::spells_data(text)
            || !text.is_empty() && accepts(text) && (in_prefab || !accepts("\0"))
    }
}
