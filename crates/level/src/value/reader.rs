//! A value that is being read: its place, and the checks and spellings that any type may need.

use serde::de::Visitor;

use super::attempt::{Attempt, Purpose};
use super::fault::{Fault, Place, Wanted};
use super::{Converter, Layer, Node, Value};
use crate::hint;

pub(super) type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Fault>;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) node: &'a Node,
    /// The way to this value, such as `weapon.shots[2].angle`.
    pub(super) label: &'a str,
    pub(super) attempt: &'a Attempt<'a>,
    /// Whether it is the key of a table, which is text even if it stands for a number.
    pub(super) is_key: bool,
}

impl<'a> Reader<'a> {
    /// At the root of a component's data.
    pub(super) fn new(attempt: &'a Attempt<'a>, node: &'a Node) -> Self {
        Self {
            node,
            label: attempt.rules.name,
            attempt,
            is_key: false,
        }
    }

    /// Where a fault in this value is. `missing` is the field that it lacks, if that is the fault.
    pub(super) fn place(self, missing: Option<&str>) -> Place {
        let Attempt {
            set_aside,
            missing: lacks,
            ..
        } = self.attempt;
        let mut inner = (set_aside.iter())
            .filter_map(|label| label.strip_prefix(self.label)?.strip_prefix(['.', '[']));
        let follows = match missing {
            Some(field) => {
                inner.any(|key| key == field || hint::nearest_name(key, [field]).is_some())
            }
            None => {
                inner.next().is_some()
                    || lacks.iter().any(|(label, _)| label.starts_with(self.label))
            }
        };
        Place {
            label: self.label.to_owned(),
            origin: self.node.origin,
            follows,
        }
    }

    /// Blames this value, unless one inside it has the blame already.
    pub(super) fn blame(self, mut fault: Fault) -> Fault {
        let missing = fault.missing;
        fault.place.get_or_insert_with(|| self.place(missing));
        fault
    }

    /// `tiled_type` is the type of Tiled property that would have done.
    pub(super) fn expected(self, what: &str, tiled_type: &'static str) -> Fault {
        let mut message = format!("expected {what}, found {}", self.node.value.describe());
        let is_set = self.node.value != Value::Unset || tiled_type != "object";
        if let Value::Invalid(why) = &self.node.value {
            message.clone_from(why);
        } else if self.is_from_tiled() && !tiled_type.is_empty() && is_set && !self.is_key {
            message += &format!("; use a property of type {tiled_type}");
        }
        let mut fault = Fault::new(message);
        fault.wanted = (!tiled_type.is_empty()).then_some(Wanted::Plain(tiled_type));
        fault
    }

    pub(super) fn is_from_tiled(self) -> bool {
        self.node.origin.layer >= Layer::Class
    }

    /// The text of a value, or the names of an enum that Tiled saved as a number.
    pub(super) fn text(self) -> Option<&'a str> {
        match &self.node.value {
            Value::Text(text) => Some(text),
            Value::Numbered(_, names) => {
                if let Purpose::Check(_) = self.attempt.purpose {
                    self.attempt
                        .references
                        .borrow_mut()
                        .enum_names
                        .push(names.clone());
                }
                Some(names)
            }
            _ => None,
        }
    }

    /// A number within the range that the game gave this field.
    pub(super) fn number(self, what: &str, tiled_type: &'static str) -> Result<f64, Fault> {
        let number = match self.node.value {
            Value::Int(int) | Value::Numbered(int, _) => int as f64,
            Value::Float(float) => float,
            _ => return Err(self.expected(what, tiled_type)),
        };
        if let Purpose::Link(_) = self.attempt.purpose {
            return Ok(number);
        }
        let steps = self.label.split('.').skip(1);
        let field: Vec<_> = steps.filter_map(|step| step.split('[').next()).collect();
        match self.attempt.rules.ranges.get(&*field.join(".")) {
            Some(range) if !range.contains(&number) => {
                Err(self.out_of_range(range.start(), range.end()))
            }
            _ => Ok(number),
        }
    }

    pub(super) fn out_of_range(
        self,
        least: impl std::fmt::Display,
        most: impl std::fmt::Display,
    ) -> Fault {
        let found = self.node.value.describe();
        Fault::new(format!(
            "{found} is out of range; it must be from {least} to {most}"
        ))
    }

    pub(super) fn whole(self) -> Result<i128, Fault> {
        if self.is_key
            && let Some(key) = self.text().and_then(|key| key.parse().ok())
        {
            return Ok(key);
        }
        let number = self.number("a whole number", "int")?;
        match self.node.value {
            Value::Int(int) => Ok(int.into()),
            _ if number.fract() == 0.0 => Ok(number as i128),
            _ => Err(self.expected("a whole number", "")),
        }
    }

    /// Runs `read` on this value or, if it is text that spells a list or table, on that.
    pub(super) fn spelled_out<T>(
        self,
        read: impl FnOnce(Reader<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        read(self.or_at(self.inline().as_ref()))
    }

    /// As [`spelled_out`](Self::spelled_out), and also takes numbered references for a list, which
    /// is the only way to make one in a Tiled that has no type for lists.
    pub(super) fn listed<T>(
        self,
        read: impl FnOnce(Reader<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        read(self.or_at(self.numbered_or_inline().as_ref()))
    }

    fn or_at(self, other: Option<&'a Node>) -> Self {
        Self {
            node: other.unwrap_or(self.node),
            ..self
        }
    }

    fn inline(self) -> Option<Node> {
        match &self.node.value {
            Value::Text(text) => Converter::inline(text, self.node.origin),
            _ => None,
        }
    }

    fn numbered_or_inline(self) -> Option<Node> {
        let Value::Table(table) = &self.node.value else {
            return self.inline();
        };
        let numbered = table.iter().map(|(key, node)| match node.value {
            Value::Object(_) | Value::Unset | Value::Invalid(_) => {
                Some((key.parse::<u32>().ok()?, node))
            }
            _ => None,
        });
        let items: Option<Vec<_>> = numbered.collect();
        let mut items = items.filter(|items| !items.is_empty())?;
        items.sort_by_cached_key(|(number, _)| *number);
        let value = Value::List(items.into_iter().map(|(_, node)| node.clone()).collect());
        Some(Node {
            value,
            ..*self.node
        })
    }
}
