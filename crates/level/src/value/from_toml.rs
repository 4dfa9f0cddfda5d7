//! TOML's values as ours, each with its line.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Node, Origin, Table, Value};
use crate::hint::excerpt;
use crate::problem::Lines;

pub(crate) struct Converter<'a> {
    pub(crate) lines: &'a Lines,
    pub(crate) origin: Origin,
}

impl Converter<'_> {
    /// Reads a list or table that is written out as text, which is all that Tiled has for some.
    pub(super) fn inline(text: &str, origin: Origin) -> Option<Node> {
        let text = text.trim();
        if !text.starts_with(['[', '{']) || text.len() > crate::limits::PREFAB_FILE_BYTES {
            return None;
        }
        let value = DeValue::parse(text).ok()?;
        Some(
            Converter {
                lines: &Lines::new(""),
                origin,
            }
            .node(&value, 0),
        )
    }

    /// Reads names with commas between them, which is how Tiled saves an enum with flags.
    pub(super) fn flags(text: &str, origin: Origin) -> Option<Node> {
        let node = |value| Node { value, origin };
        let names = text
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let is_names = !text.contains(['[', '{']) && text.len() <= crate::limits::PREFAB_FILE_BYTES;
        is_names.then(|| {
            node(Value::List(
                names.map(|name| node(Value::Text(name.into()))).collect(),
            ))
        })
    }

    /// Lines count on from that of `origin`.
    fn origin_at(&self, offset: usize) -> Origin {
        Origin {
            line: self.origin.line + self.lines.at(offset) - 1,
            ..self.origin
        }
    }

    pub(crate) fn node(&self, toml: &Spanned<DeValue<'_>>, depth: usize) -> Node {
        let out_of_range = |digits| Value::Invalid(format!("{} is out of range", excerpt(digits)));
        let value = match toml.get_ref() {
            _ if depth > crate::limits::NESTING => Value::Invalid(format!(
                "nesting is limited to {} levels",
                crate::limits::NESTING
            )),
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Integer(int) => i64::from_str_radix(int.as_str(), int.radix())
                .map_or_else(|_| out_of_range(int.as_str()), Value::Int),
            DeValue::Float(float) => match float.as_str().parse() {
                Ok(number) if f64::is_finite(number) => Value::Float(number),
                _ => Value::Invalid(format!(
                    "{} is not a finite number",
                    excerpt(float.as_str())
                )),
            },
            DeValue::String(text) => Value::Text(text.as_ref().into()),
            DeValue::Datetime(_) => Value::Invalid("put a date or time in quotes".to_owned()),
            DeValue::Array(items) => Value::List(
                items
                    .iter()
                    .map(|item| self.node(item, depth + 1))
                    .collect(),
            ),
            DeValue::Table(table) => Value::Table(self.table(table, depth + 1)),
        };
        Node {
            value,
            origin: self.origin_at(toml.span().start),
        }
    }

    pub(crate) fn table(&self, toml: &DeTable<'_>, depth: usize) -> Table {
        let mut table = Table::new();
        for (key, value) in toml {
            let node = Node {
                origin: self.origin_at(key.span().start),
                ..self.node(value, depth)
            };
            table
                .entry(key.get_ref().trim().to_owned())
                .and_modify(|twin| twin.value = Value::Invalid("it is given twice".to_owned()))
                .or_insert(node);
        }
        table
    }
}

/// Whether `text` is a number, a flag, a list or a table.
pub(crate) fn spells_data(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_finite)
        || text.parse::<bool>().is_ok()
        || Converter::inline(text, Origin::OBJECT).is_some()
}
