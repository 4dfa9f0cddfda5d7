//! Says in Tiled's terms what fields the components have, and what each prefab gives them.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::value::{Node, Origin, Part, Scope, Table, Value, Wanted};
use crate::{ComponentType, Prefabs};

/// Deeper fields are offered as text, which also ends the descent into a type that holds itself.
const DEPTH: usize = 4;
/// Tiled keeps flags in an `int`.
const FLAGS: usize = 31;

pub(super) struct Class {
    pub(super) name: String,
    pub(super) uses: &'static [&'static str],
    pub(super) members: Vec<Json>,
}

/// The classes, and the enums that they use. An enum is named after its field.
pub(super) fn describe(prefabs: &Prefabs) -> (Vec<Class>, BTreeMap<String, Json>) {
    let (mut classes, mut enums) = (Vec::new(), BTreeMap::new());
    let mut members_of = |kind: &ComponentType, given: Option<&Node>, part: Option<&Part>| {
        let mut describer = Describer {
            prefabs,
            kind,
            enums: &mut enums,
            members: Vec::new(),
        };
        let shown = part
            .and_then(|part| kind.shown(part))
            .and_then(|json| from_json(&json));
        describer.field(&[], [given, shown.as_ref()]);
        describer.members
    };
    for prefab in prefabs.iter() {
        let members = prefab.components.iter().filter_map(|(name, member)| {
            let kind = prefabs.catalog.get(name)?;
            Some(members_of(kind, Some(&member.node), member.part.as_ref()))
        });
        classes.push(Class {
            name: prefab.name().to_string(),
            uses: &["object", "tile"],
            members: members.flatten().collect(),
        });
    }
    for kind in prefabs
        .catalog
        .iter()
        .filter(|kind| !kind.fields().is_empty())
    {
        let bare = kind.data.build(
            &node(Value::Table(Table::new())),
            &prefabs.names,
            Scope::Whole,
        );
        let mut members = members_of(kind, None, bare.as_ref().ok());
        for member in &mut members {
            let field = member["name"]
                .as_str()
                .and_then(|name| name.split_once('.'));
            member["name"] = json!(field.map(|(_, field)| field));
        }
        classes.push(Class {
            // A prefab often has the name of its main component.
            name: format!("{} component", kind.name()),
            uses: &["property"],
            members,
        });
    }
    (classes, enums)
}

struct Describer<'a> {
    prefabs: &'a Prefabs,
    kind: &'a ComponentType,
    enums: &'a mut BTreeMap<String, Json>,
    members: Vec<Json>,
}

impl Describer<'_> {
    /// `sources` are what the prefab says of the field, and what the finished component has.
    fn field(&mut self, path: &[&str], sources: [Option<&Node>; 2]) {
        let value = sources[0].or(sources[1]).map(|node| &node.value);
        let is_optional = self.takes(path, "");
        let table = value.and_then(Value::as_table);
        let fields = match (self.wanted(path, false), table) {
            _ if path.len() == DEPTH => Vec::new(),
            (Some(Wanted::Fields(fields)), _) if table.is_some() || !is_optional => {
                let is_offered = |field: &&'static str| !self.kind.data.is_alias(path, field);
                fields.iter().copied().filter(is_offered).collect()
            }
            // serde does not list the fields of a map, or of a struct that is flattened.
            (None, Some(table)) => table.keys().map(String::as_str).collect(),
            _ => Vec::new(),
        };
        if fields.is_empty() {
            return self.leaf(path, value, is_optional);
        }
        for field in fields {
            let inner = sources.map(|node| node?.value.as_table()?.get(field));
            self.field(&[path, &[field]].concat(), inner);
        }
    }

    fn leaf(&mut self, path: &[&str], value: Option<&Value>, is_optional: bool) {
        let name = [&[self.kind.name()], path].concat().join(".");
        let wanted = self.wanted(path, false);
        let item = self
            .wanted(path, true)
            .filter(|_| wanted == Some(Wanted::List));
        let mut member = match (wanted, value) {
            // Tiled's way to list objects is not a member's to offer.
            _ if item == Some(Wanted::Plain("object")) => return,
            (Some(Wanted::Fields([])), _) => json!({ "type": "bool", "value": true }),
            (Some(Wanted::Plain("object")), _) => json!({ "type": "object", "value": 0 }),
            (Some(Wanted::Plain("bool")), _) | (None, Some(Value::Bool(_))) => {
                json!({ "type": "bool", "value": value.is_some_and(|value| *value != Value::Bool(false)) })
            }
            (Some(Wanted::Plain("int")), _) | (None, Some(Value::Int(_))) => number("int", value),
            (Some(Wanted::Plain("float")), _) | (None, Some(Value::Float(_))) => {
                number("float", value)
            }
            (_, Some(Value::Text(text))) => json!({ "type": "string", "value": &**text }),
            (Some(Wanted::Variants(_)), Some(Value::Table(table))) => {
                // Merging has kept the variants that the mixins chose too.
                let chosen = table.iter().max_by_key(|(_, node)| node.origin.layer);
                let chosen = chosen.map(|(name, node)| (name.clone(), node.clone()));
                json!({ "type": "string", "value": Value::Table(chosen.into_iter().collect()).spell() })
            }
            _ => json!({ "type": "string", "value": value.map(Value::spell).unwrap_or_default() }),
        };

        let choices = match (wanted, item) {
            (Some(Wanted::Prefab), _) => {
                Vec::from_iter(self.prefabs.iter().map(|p| p.name().as_str()))
            }
            (Some(Wanted::Variants(names)), _) => names.to_vec(),
            (_, Some(Wanted::Variants(names))) if names.len() <= FLAGS => names.to_vec(),
            _ => Vec::new(),
        };
        let has_flags = item.is_some();
        let ticked = if has_flags {
            flags(&choices, value)
        } else {
            None
        };
        let all_plain = choices.iter().all(|choice| self.takes(path, choice));
        if !choices.is_empty() && all_plain && has_flags == ticked.is_some() {
            let none = (is_optional && !has_flags).then_some("");
            let values = Vec::from_iter(none.into_iter().chain(choices));
            if let Some(ticked) = ticked {
                member["value"] = ticked.into();
            } else if value.is_none() {
                member["value"] = values[0].into();
            }
            let fields =
                json!({ "storageType": "string", "values": values, "valuesAsFlags": has_flags });
            self.enums.insert(name.clone(), fields);
            member["propertyType"] = name.as_str().into();
        }
        member["name"] = name.into();
        self.members.push(member);
    }

    /// What the field at `path`, or an item of it, has to be.
    fn wanted(&self, path: &[&str], of_item: bool) -> Option<Wanted> {
        let mut nothing = node(Value::Invalid(String::new()));
        if of_item {
            nothing = node(Value::List([nothing].into()));
        }
        self.kind.data.wanted(&nothing.under(path))
    }

    fn takes(&self, path: &[&str], text: &str) -> bool {
        let data = node(Value::Text(text.into())).under(path);
        self.kind.data.accepts(&data, &self.prefabs.names)
    }
}

fn node(value: Value) -> Node {
    Node {
        value,
        origin: Origin::OBJECT,
    }
}

/// Written as Tiled will write it again: with no point if it is whole.
fn number(kind: &str, value: Option<&Value>) -> Json {
    let number = match value {
        Some(Value::Int(int)) => *int as f64,
        Some(Value::Float(float)) => *float,
        _ => 0.0,
    };
    if f64::from(number as i32) == number {
        json!({ "type": kind, "value": number as i32 })
    } else {
        json!({ "type": "float", "value": number })
    }
}

/// A list as flags. `None` if they would lose its order, or a name that it has twice.
fn flags(choices: &[&str], value: Option<&Value>) -> Option<String> {
    let items = match value {
        Some(Value::List(items)) => &items[..],
        None => &[],
        Some(_) => return None,
    };
    let mut rest = choices.iter().copied();
    let names = items.iter().map(|item| match &item.value {
        Value::Text(name) => rest.find(|choice| *choice == name.trim()),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.join(","))
}

/// `None` for a null.
fn from_json(json: &Json) -> Option<Node> {
    Some(node(match json {
        Json::Null => return None,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => match number.as_i64() {
            Some(int) => Value::Int(int),
            // By way of its digits, so that an `f32` of 0.1 does not show as 0.10000000149.
            None => Value::Float((number.as_f64()? as f32).to_string().parse().ok()?),
        },
        Json::String(text) => Value::Text(text.as_str().into()),
        Json::Array(items) => {
            let cleared = || node(Value::Text("".into()));
            Value::List(
                items
                    .iter()
                    .map(|item| from_json(item).unwrap_or_else(cleared))
                    .collect(),
            )
        }
        Json::Object(fields) => {
            let fields = fields
                .iter()
                .filter_map(|(key, field)| Some((key.clone(), from_json(field)?)));
            Value::Table(fields.collect())
        }
    }))
}
