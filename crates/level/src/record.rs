//! How a generated default is told from one that a designer changed.
//!
//! Tiled drops whatever it does not know when it saves a project. So what was generated is recorded
//! in one more class, which nothing can be given: it has a copy of each generated member.

use std::collections::BTreeMap;

use serde_json::Value as Json;

/// The name of that class.
pub(crate) const CLASS: &str = "kumiki: generated, do not edit";

/// The values that were generated, by [`key`]. A generated type is there by its name alone.
pub(crate) struct Record<'a>(BTreeMap<&'a str, &'a Json>);

impl<'a> Record<'a> {
    pub(crate) fn among(types: &'a [Json]) -> Self {
        let records = types.iter().filter(|class| text(class, "name") == CLASS);
        let members = records.flat_map(|class| list(class, "members"));
        let values = members.map(|member| (text(member, "name"), &member["value"]));
        Self(crate::ordered::map_of(values))
    }

    pub(crate) fn has_type(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn has_member(&self, class: &str, member: &Json) -> bool {
        self.0.contains_key(&*key(class, text(member, "name")))
    }

    /// Whether a member's default is a designer's choice. If it was never generated, empty text and
    /// an unset object are no choice: they are how a member starts.
    pub(crate) fn is_chosen(&self, class: &str, member: &Json) -> bool {
        let value = &member["value"];
        match self.0.get(&*key(class, text(member, "name"))) {
            Some(generated) => match (value.as_f64(), generated.as_f64()) {
                (Some(ours), Some(theirs)) if member["type"] == "float" => {
                    ours as f32 != theirs as f32
                }
                (Some(ours), Some(theirs)) => ours != theirs,
                _ => value != *generated,
            },
            None if member["type"] == "class" => true,
            None => {
                !(value.is_null() || value == "" || member["type"] == "object" && *value == 0.0)
            }
        }
    }
}

pub(crate) fn key(class: &str, member: &str) -> String {
    format!("{class}: {member}")
}

/// Empty if it is not there.
pub(crate) fn text<'a>(object: &'a Json, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default().trim()
}

/// Empty if it is not there.
pub(crate) fn list<'a>(object: &'a Json, key: &str) -> &'a [Json] {
    object[key].as_array().map_or(&[], Vec::as_slice)
}
