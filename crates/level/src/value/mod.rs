//! Data from a prefab file or a Tiled property, on its way to becoming a component.

mod access;
mod attempt;
mod deserializer;
mod fault;
mod fields;
mod from_toml;
mod kind;
mod numbers;
mod reader;
mod references;
mod stand_in;
mod withheld;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Path;
use crate::hint::excerpt;

pub(crate) use attempt::{Part, References};
pub(crate) use fault::Wanted;
pub(crate) use fields::{Members, members, variant_members};
pub(crate) use from_toml::{Converter, spells_data};
pub(crate) use kind::{Kind, Scope};
pub(crate) use numbers::check_numbers;
pub(crate) use withheld::Withheld;

pub(crate) type Table = BTreeMap<String, Node>;

/// Who gave a value. Later layers override earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Mixin,
    Prefab,
    /// A default from the Tiled project.
    Class,
    Object,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) layer: Layer,
    /// An index into the prefab files.
    pub(crate) file: usize,
    pub(crate) line: u32,
}

impl Origin {
    /// A problem with an object's property is placed by the object.
    pub(crate) const OBJECT: Self = Self {
        layer: Layer::Object,
        file: 0,
        line: 0,
    };
    pub(crate) const CLASS: Self = Self {
        layer: Layer::Class,
        ..Self::OBJECT
    };
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) value: Value,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    /// An enum that Tiled saved as a number, and its names. The field takes whichever suits it.
    Numbered(i64, Arc<str>),
    List(Arc<[Node]>),
    Table(Table),
    Object(Target),
    /// An object reference that has not been set.
    Unset,
    /// Something that no field can take, and why not.
    Invalid(String),
}

/// The object that a property refers to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) id: u32,
    pub(crate) path: Option<Path>,
    pub(crate) has_class: bool,
    pub(crate) visible: bool,
}

/// Whether two mixins agree: wherever they say it, and with `60` equal to `60.0`.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Int(int), Value::Float(float)) | (Value::Float(float), Value::Int(int)) => {
                *int as f64 == *float
            }
            (ours, theirs) => ours == theirs,
        }
    }
}

impl Node {
    /// Lays `over` on top: tables merge key by key, and anything else replaces what was there,
    /// unless that is from a later layer.
    pub(crate) fn merge(&mut self, over: Node) {
        let prevails = over.origin.layer >= self.origin.layer;
        if prevails {
            self.origin = over.origin;
        }
        match (&mut self.value, over.value) {
            (Value::Table(ours), Value::Table(theirs)) => {
                theirs
                    .into_iter()
                    .for_each(|(key, node)| merge_into(ours, key, node));
            }
            (ours, theirs) if prevails => *ours = theirs,
            _ => {}
        }
    }

    /// The tables in which this value is at `path`.
    pub(crate) fn under(self, path: &[&str]) -> Self {
        path.iter().rfold(self, |inner, key| Self {
            origin: inner.origin,
            value: Value::Table([(key.to_string(), inner)].into()),
        })
    }

    /// Whether it is `other`, or spells it in one of the ways that Tiled has.
    pub(crate) fn means(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Numbered(number, _), Value::Int(int)) => number == int,
            (Value::Numbered(_, names), Value::Text(text)) => names == text,
            (Value::Text(text) | Value::Numbered(_, text), Value::List(_) | Value::Table(_)) => {
                let spelled = Converter::inline(text, self.origin);
                spelled
                    .or_else(|| Converter::flags(text, self.origin))
                    .as_ref()
                    == Some(other)
            }
            _ => self == other,
        }
    }

    /// About how many bytes it takes to write out.
    pub(crate) fn weight(&self) -> usize {
        8 + match &self.value {
            Value::Text(text) => text.len(),
            Value::Invalid(why) => why.len(),
            Value::List(items) => items.iter().map(Self::weight).sum(),
            Value::Table(table) => table
                .iter()
                .map(|(key, node)| key.len() + node.weight())
                .sum(),
            _ => 0,
        }
    }
}

pub(crate) fn merge_into(table: &mut Table, key: String, node: Node) {
    match table.get_mut(&key) {
        Some(under) => under.merge(node),
        None => _ = table.insert(key, node),
    }
}

impl Value {
    pub(crate) fn as_table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    /// As it is written in TOML, on one line.
    pub(crate) fn spell(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Int(int) | Self::Numbered(int, _) => int.to_string(),
            Self::Float(float) => float.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                let items = Vec::from_iter(items.iter().map(|item| item.value.spell()));
                format!("[{}]", items.join(", "))
            }
            Self::Table(table) => {
                let entries = table.iter().map(|(key, node)| {
                    let is_bare = !key.is_empty()
                        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                    let key = if is_bare { key.clone() } else { quoted(key) };
                    format!("{key} = {}", node.value.spell())
                });
                format!("{{ {} }}", Vec::from_iter(entries).join(", "))
            }
            Self::Object(target) => target.id.to_string(),
            Self::Unset | Self::Invalid(_) => quoted(""),
        }
    }

    /// Completes "expected ..., found".
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Bool(flag) => format!("`{flag}`"),
            Self::Int(int) | Self::Numbered(int, _) => format!("{int}"),
            Self::Float(float) => format!("{float:?}"),
            Self::Text(text) => format!("the text \"{}\"", excerpt(text)),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Table(_) => "a table".to_owned(),
            Self::Object(Target { path: Some(_), .. }) => "a reference to a path".to_owned(),
            Self::Object(Target { id, .. }) => format!("a reference to object {id}"),
            Self::Unset => "an object reference that is not set".to_owned(),
            Self::Invalid(_) => "an invalid value".to_owned(),
        }
    }
}
