//! Steps into lists, tables and enums, passing over values that have been set aside.

use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};

use super::fault::Fault;
use super::fields::Names;
use super::reader::Reader;
use super::{Node, Origin, Table, Value};

/// A value inside another, with its label.
pub(super) struct Child<'a> {
    parent: Reader<'a>,
    node: &'a Node,
    label: String,
}

impl<'a> Child<'a> {
    pub(super) fn field(parent: Reader<'a>, key: &str, node: &'a Node) -> Self {
        Self {
            parent,
            node,
            label: (parent.attempt).label(format_args!("{}.{key}", parent.label)),
        }
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.parent.attempt.set_aside.contains(&self.label)
    }

    pub(super) fn read<T>(
        &self,
        read: impl FnOnce(Reader<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let reader = Reader {
            node: self.node,
            label: &self.label,
            ..self.parent
        };
        read(reader).map_err(|fault| reader.blame(fault))
    }
}

pub(super) struct Items<'a> {
    parent: Reader<'a>,
    rest: std::iter::Enumerate<std::slice::Iter<'a, Node>>,
}

impl<'a> Items<'a> {
    pub(super) fn new(parent: Reader<'a>, items: &'a [Node]) -> Self {
        Self {
            parent,
            rest: items.iter().enumerate(),
        }
    }

    fn advance(&mut self) -> Option<Child<'a>> {
        let parent = self.parent;
        (self.rest.by_ref())
            .map(|(index, node)| Child {
                parent,
                node,
                label: (parent.attempt).label(format_args!("{}[{index}]", parent.label)),
            })
            .find(|item| !item.is_set_aside())
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        match self.advance() {
            Some(item) => item.read(|reader| seed.deserialize(reader)).map(Some),
            None => Ok(None),
        }
    }
}

/// Gives some value of whatever type is asked for. The result is never used.
#[derive(Clone, Copy)]
pub(super) struct StandIn<'a>(pub(super) Reader<'a>);

/// The entries of a table that is for a map.
pub(super) struct Entries<'a> {
    parent: Reader<'a>,
    rest: std::collections::btree_map::Iter<'a, String, Node>,
    missing: std::slice::Iter<'a, (String, &'static str)>,
    /// The fields of a struct that is itself a stand-in.
    made_up: std::slice::Iter<'static, &'static str>,
    /// `None` for a field that is missing.
    current: Option<Child<'a>>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(parent: Reader<'a>, table: &'a Table) -> Self {
        Self {
            parent,
            rest: table.iter(),
            missing: parent.attempt.missing.iter(),
            made_up: [].iter(),
            current: None,
        }
    }

    /// A stand-in for each of these fields.
    pub(super) fn made_up(parent: Reader<'a>, fields: Names) -> Self {
        Self {
            parent,
            rest: Default::default(),
            missing: [].iter(),
            made_up: fields.iter(),
            current: None,
        }
    }

    /// Moves on to the next entry, or after them to the next missing field, and gives its key.
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        for (key, node) in self.rest.by_ref() {
            let entry = Child::field(self.parent, key, node);
            if !entry.is_set_aside() {
                self.current = Some(entry);
                return Some(key);
            }
        }
        self.current = None;
        let lack = self.missing.find(|(label, _)| label == self.parent.label);
        lack.map(|(_, field)| field)
            .or_else(|| self.made_up.next())
            .copied()
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let key = self.advance().map(|key| match &self.current {
            Some(entry) => entry.read(|reader| {
                let node = &text(key, reader.node.origin);
                seed.deserialize(Reader {
                    node,
                    is_key: true,
                    ..reader
                })
            }),
            None => seed.deserialize(de::value::StrDeserializer::new(key)),
        });
        key.transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        match self.current.take() {
            Some(entry) => entry.read(|reader| seed.deserialize(reader)),
            None => seed.deserialize(StandIn(self.parent)),
        }
    }
}

/// The entries of a table that is for a struct, and the only keys allowed. Its generic methods are
/// compiled for each of a game's structs, so they do as little as they can.
pub(super) struct Fields<'a>(pub(super) Entries<'a>, pub(super) Names);

impl<'a> Fields<'a> {
    #[inline(never)]
    fn advance(&mut self) -> Result<Option<&'a str>, Fault> {
        let Self(entries, fields) = self;
        match (entries.advance(), &entries.current) {
            (Some(key), Some(entry)) if !fields.contains(&key) => {
                entry.read(|_| Err(Fault::unknown_field(key, fields)))
            }
            (key, _) => Ok(key),
        }
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let key = self.advance()?.map(de::value::StrDeserializer::new);
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.0.next_value_seed(seed)
    }
}

/// Keys go through a [`Reader`] too, so that a map can be keyed by a prefab name or an enum.
fn text(key: &str, origin: Origin) -> Node {
    Node {
        value: Value::Text(key.into()),
        origin,
    }
}

/// A variant with data, written `{ circle = 4 }`.
pub(super) struct Variant<'a> {
    pub(super) name: &'a str,
    pub(super) data: Child<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((
            seed.deserialize(de::value::StrDeserializer::<Fault>::new(self.name))?,
            self,
        ))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        self.data
            .read(|reader| de::Deserialize::deserialize(reader))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        self.data.read(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.data
            .read(|reader| reader.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.data
            .read(|reader| reader.fields(self.name, fields, visitor))
    }
}
