//! The deserializer: strict about names, types and ranges, easy about how a number is spelled.

use serde::de::value::StrDeserializer;
use serde::de::{Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};

use super::access::{Child, Entries, Fields, Items, Variant};
use super::fault::{Fault, Wanted};
use super::fields::Names;
use super::reader::{Reader, Visited};
use super::{Converter, Node, Value};
use crate::{hint, object_ref, path, prefab_name};

impl Reader<'_> {
    /// Reads a struct, or a variant with named fields.
    pub(super) fn fields<'de, V: Visitor<'de>>(
        self,
        owner: &str,
        all: Names,
        visitor: V,
    ) -> Visited<'de, V> {
        let fields = self.attempt.rules.withheld.offered(owner, all);
        let read = |reader: Reader<'_>| match &reader.node.value {
            Value::Table(table) => visitor.visit_map(Fields(Entries::new(reader, table), fields)),
            _ => Err(reader.expected_fields(fields)),
        };
        // In a component's place, text would replace the prefab's fields instead of merging.
        let read = if self.label == self.attempt.rules.name {
            read(self)
        } else {
            self.spelled_out(read)
        };
        read.map_err(|fault| explain_withheld(fault, all, fields))
    }

    #[cold]
    fn expected_fields(self, fields: Names) -> Fault {
        let fault = match fields.first() {
            Some(field) => self.expected(&format!("fields, such as `{}.{field}`", self.label), ""),
            None => self.expected("`true`", ""),
        };
        fault.wanting(Wanted::Fields(fields))
    }

    /// The list that an enum with flags stands for.
    fn flags(self) -> Option<Node> {
        Converter::flags(
            self.text().filter(|_| self.is_from_tiled())?,
            self.node.origin,
        )
    }

    /// `inner` is the fault of an item, if the value was taken for flags.
    #[cold]
    fn expected_list(self, inner: Option<Fault>) -> Fault {
        let takes_names = |fault: &Fault| {
            matches!(
                fault.wanted,
                None | Some(Wanted::Prefab | Wanted::Variants(_))
            )
        };
        if let Some(fault) = inner.filter(takes_names) {
            return fault;
        }
        let mut fault = self.expected("a list in square brackets", "");
        if self.is_from_tiled() && matches!(self.node.value, Value::Int(_)) {
            fault.message += "; if these are flags, their enum is not in a Tiled project beside or above the map";
        }
        fault.wanting(Wanted::List)
    }
}

/// If the fault is that a field is missing which designers cannot give, it is the programmer's.
#[cold]
fn explain_withheld(fault: Fault, all: Names, offered: Names) -> Fault {
    let is_withheld = |field: &&str| all.contains(field) && !offered.contains(field);
    match fault.missing.filter(is_withheld) {
        Some(field) if fault.place.is_none() => Fault::new(format!(
            "in the game's code, `{field}` is not for designers, so it needs `#[serde(default)]`"
        )),
        _ => fault,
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
            Value::Int(_) | Value::Numbered(..) => self.deserialize_i64(visitor),
            Value::Float(_) => self.deserialize_f64(visitor),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visitor.visit_seq(Items::new(self, items)),
            Value::Table(table) => visitor.visit_map(Entries::new(self, table)),
            Value::Object(target) => self.buffered(target, visitor),
            Value::Unset => visitor.visit_none(),
            Value::Invalid(why) => Err(Fault::custom(why)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match &self.node.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Text(key) if self.is_key && matches!(&**key, "true" | "false") => {
                visitor.visit_bool(&**key == "true")
            }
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
        visitor.visit_str(self.text().ok_or_else(|| self.expected("text", "string"))?)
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
                Fields(Entries::new(self, table), &[]).next_key::<String>()?;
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
            prefab_name::MARKER => self.prefab_name(visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.listed(|reader| {
            let flags = reader.flags();
            let Value::List(items) = &flags.as_ref().unwrap_or(reader.node).value else {
                return Err(reader.expected_list(None));
            };
            let list = visitor.visit_seq(Items::new(reader, items));
            list.map_err(|fault| {
                if flags.is_some() {
                    reader.expected_list(Some(fault))
                } else {
                    fault
                }
            })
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
            Value::Table(table) => visitor.visit_map(Entries::new(reader, table)),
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
        let variants = self.attempt.rules.withheld.offered(name, all);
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
            Value::Text(_) | Value::Numbered(..) => {
                let name = reader.text().unwrap_or_default().trim();
                check(name)?;
                let name: StrDeserializer<'_, Fault> = name.into_deserializer();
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
            Value::Invalid(why) => Err(Fault::custom(why).wanting(Wanted::Variants(variants))),
            other => Err(Fault::new(format!(
                "found {}; {}",
                other.describe(),
                choices()
            ))),
        })
    }

    serde::forward_to_deserialize_any! { i128 u128 char bytes byte_buf identifier ignored_any }
}
