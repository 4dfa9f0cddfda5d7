//! The deserializer: strict about names, types and ranges, easy about how a number is spelled.

use serde::de::value::StrDeserializer;
use serde::de::{Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};

use super::access::{Child, Entries, Items, Variant};
use super::attempt::{Attempt, Purpose};
use super::fields::Names;
use super::{Converter, Fault, Layer, Node, Value};
use crate::{hint, object_ref, path, prefab};

pub(super) type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Fault>;

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(super) node: &'a Node,
    /// The way to this value, such as `weapon.shots[2].angle`.
    pub(super) label: &'a str,
    pub(super) attempt: &'a Attempt<'a>,
}

impl Reader<'_> {
    /// `tiled_type` is the type of Tiled property that would have done.
    pub(super) fn expected(self, what: &str, tiled_type: &str) -> Fault {
        if let Value::Invalid(why) = &self.node.value {
            return Fault::custom(why);
        }
        let mut message = format!("expected {what}, found {}", self.node.value.describe());
        let is_set = self.node.value != Value::Unset || tiled_type != "object";
        if self.node.origin.layer == Layer::Object && !tiled_type.is_empty() && is_set {
            message += &format!("; use a property of type {tiled_type}");
        }
        Fault::new(message)
    }

    /// A number within the range that the game gave this field.
    fn number(self, what: &str, tiled_type: &str) -> Result<f64, Fault> {
        let number = match self.node.value {
            Value::Int(int) => int as f64,
            Value::Float(float) => float,
            _ => return Err(self.expected(what, tiled_type)),
        };
        if let Purpose::Link(_) = self.attempt.purpose {
            return Ok(number);
        }
        let steps = self.label.split('.').skip(1);
        let field: Vec<_> = steps.filter_map(|step| step.split('[').next()).collect();
        match self.attempt.kind.range_of(&field.join(".")) {
            Some(range) if !range.contains(&number) => {
                Err(self.out_of_range(range.start(), range.end()))
            }
            _ => Ok(number),
        }
    }

    fn out_of_range(self, least: impl std::fmt::Display, most: impl std::fmt::Display) -> Fault {
        let found = self.node.value.describe();
        Fault::new(format!(
            "{found} is out of range; it must be from {least} to {most}"
        ))
    }

    fn whole(self) -> Result<i128, Fault> {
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
        let inline = match &self.node.value {
            Value::Text(text) => Converter::inline(text, self.node.origin),
            _ => None,
        };
        read(Reader {
            node: inline.as_ref().unwrap_or(self.node),
            ..self
        })
    }

    /// As [`spelled_out`](Self::spelled_out), and also takes numbered references for a list, which
    /// is the only way to make one in a Tiled that has no type for lists.
    fn listed<T>(self, read: impl FnOnce(Reader<'_>) -> Result<T, Fault>) -> Result<T, Fault> {
        let Value::Table(table) = &self.node.value else {
            return self.spelled_out(read);
        };
        let numbered = table.iter().map(|(key, node)| match node.value {
            Value::Object(_) | Value::Unset | Value::Invalid(_) => {
                Some((key.parse::<u32>().ok()?, node))
            }
            _ => None,
        });
        let items: Option<Vec<_>> = numbered.collect();
        let Some(mut items) = items.filter(|items| !items.is_empty()) else {
            return read(self);
        };
        items.sort_by_key(|(number, _)| *number);
        let value = Value::List(items.into_iter().map(|(_, node)| node.clone()).collect());
        read(Reader {
            node: &Node {
                value,
                ..*self.node
            },
            ..self
        })
    }

    /// Reads a struct, or a variant with named fields.
    pub(super) fn fields<'de, V: Visitor<'de>>(
        self,
        owner: &str,
        all: Names,
        visitor: V,
    ) -> Visited<'de, V> {
        let fields = self.attempt.kind.withheld.offered(owner, all);
        let read = |reader: Reader<'_>| match &reader.node.value {
            Value::Table(table) => visitor.visit_map(Entries::new(reader, table, Some(fields))),
            _ => Err(match fields.first() {
                Some(field) => {
                    reader.expected(&format!("fields, such as `{}.{field}`", self.label), "")
                }
                None => reader.expected("`true`", ""),
            }),
        };
        // In a component's place, text would replace the prefab's fields instead of merging.
        let read = if self.label == self.attempt.kind.name() {
            read(self)
        } else {
            self.spelled_out(read)
        };
        read.map_err(|fault| match fault.missing() {
            Some(field) if !fault.is_placed() && all.contains(&field) && !fields.contains(&field) => Fault::new(format!(
                "in the game's code, `{field}` is not for designers, so it needs `#[serde(default)]`"
            )),
            _ => fault,
        })
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
            let number = <$type>::try_from(self.whole()?);
            visitor.$visit(number.map_err(|_| self.out_of_range(<$type>::MIN, <$type>::MAX))?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match &self.node.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Int(_) => self.deserialize_i64(visitor),
            Value::Float(_) => self.deserialize_f64(visitor),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visitor.visit_seq(Items::new(self, items)),
            Value::Table(table) => visitor.visit_map(Entries::new(self, table, None)),
            Value::Object(target) => self.buffered(target, visitor),
            Value::Unset => visitor.visit_none(),
            Value::Invalid(why) => Err(Fault::custom(why)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match self.node.value {
            Value::Bool(flag) => visitor.visit_bool(flag),
            _ => Err(self.expected("`true` or `false`", "bool")),
        }
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let number = self.number("a number", "float")? as f32;
        if !number.is_finite() {
            return Err(self.out_of_range("-3.4e38", "3.4e38"));
        }
        visitor.visit_f32(number)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_f64(self.number("a number", "float")?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            _ => Err(self.expected("text", "string")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match &self.node.value {
            Value::Unset => visitor.visit_none(),
            // Neither TOML nor Tiled has a null with which to clear an inherited value.
            Value::Text(text) if text.trim().is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match &self.node.value {
            Value::Bool(true) => {}
            Value::Table(table) => {
                Entries::new(self, table, Some(&[])).next_key::<String>()?;
            }
            _ => return Err(self.expected("`true`", "bool")),
        }
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Visited<'de, V> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Visited<'de, V> {
        match name {
            path::MARKER => self.path(visitor),
            object_ref::MARKER => self.object_ref(visitor),
            prefab::MARKER => self.prefab_name(visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.listed(|reader| match &reader.node.value {
            Value::List(items) => visitor.visit_seq(Items::new(reader, items)),
            _ => Err(reader.expected("a list in square brackets", "")),
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Visited<'de, V> {
        self.listed(|reader| match &reader.node.value {
            Value::List(items) if items.len() == length => reader.deserialize_seq(visitor),
            _ => Err(reader.expected(&format!("a list of {length} in square brackets"), "")),
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Visited<'de, V> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.spelled_out(|reader| match &reader.node.value {
            Value::Table(table) => visitor.visit_map(Entries::new(reader, table, None)),
            _ => Err(reader.expected("a table", "")),
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: Names,
        visitor: V,
    ) -> Visited<'de, V> {
        self.fields(name, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &str,
        all: Names,
        visitor: V,
    ) -> Visited<'de, V> {
        let variants = self.attempt.kind.withheld.offered(name, all);
        // Left to itself, serde would take a withheld variant, and name it in its hints.
        let check = |name: &str| {
            let refused = variants.len() < all.len() && !variants.contains(&name);
            if refused {
                Err(Fault::unknown_variant(name, variants))
            } else {
                Ok(())
            }
        };
        let choices = || hint::choices(variants.iter().copied());
        self.spelled_out(|reader| match &reader.node.value {
            Value::Text(name) => {
                check(name.trim())?;
                let name: StrDeserializer<'_, Fault> = name.trim().into_deserializer();
                visitor.visit_enum(name)
            }
            Value::Table(table) => {
                // Merging keeps the variants of lower layers; the top layer's choice stands.
                let top = table.values().map(|node| node.origin.layer).max();
                let mut chosen = table
                    .iter()
                    .filter(|(_, node)| Some(node.origin.layer) == top);
                match (chosen.next(), chosen.next()) {
                    (Some((name, node)), None) => {
                        check(name)?;
                        let data = Child::field(reader, name, node);
                        if data.is_set_aside() {
                            return Err(Fault::custom("its data is at fault"));
                        }
                        visitor.visit_enum(Variant { name, data })
                    }
                    (Some((first, _)), Some((second, _))) => Err(Fault::clash(first, second)),
                    _ => Err(Fault::new(format!("it is empty; {}", choices()))),
                }
            }
            Value::Invalid(why) => Err(Fault::custom(why)),
            other => Err(Fault::new(format!(
                "found {}; {}",
                other.describe(),
                choices()
            ))),
        })
    }

    serde::forward_to_deserialize_any! { i128 u128 char bytes byte_buf identifier ignored_any }
}
