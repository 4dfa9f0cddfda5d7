//! A value through serde.

use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tree::Value;
use crate::bytes::{encode, read};
use crate::error::Error;

impl Value {
    /// The tree of any value.
    ///
    /// # Errors
    /// If it refuses to serialize, or is nested too deep.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        encode(value, &mut bytes)?;
        Self::of_encoding(&bytes)
    }

    pub(crate) fn of_encoding(bytes: &[u8]) -> Result<Self, Error> {
        Ok(read(bytes)?.value)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unit => to.serialize_unit(),
            Self::Bool(flag) => to.serialize_bool(*flag),
            // Many formats have no numbers of 128 bits.
            Self::Int(number) => match (u64::try_from(*number), i64::try_from(*number)) {
                (Ok(number), _) => to.serialize_u64(number),
                (_, Ok(number)) => to.serialize_i64(number),
                _ => to.serialize_i128(*number),
            },
            Self::Huge(number) => to.serialize_u128(*number),
            Self::F32(number) => to.serialize_f32(*number),
            Self::F64(number) => to.serialize_f64(*number),
            Self::Char(letter) => to.serialize_char(*letter),
            Self::Text(text) => to.serialize_str(text),
            Self::Bytes(bytes) => to.serialize_bytes(bytes),
            Self::None => to.serialize_none(),
            Self::Some(value) => to.serialize_some(value),
            Self::List(items) => to.collect_seq(items),
            Self::Map(entries) => to.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

/// From any format that describes itself.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Builder)
    }
}

struct Builder;

macro_rules! leaves {
    ($($method:ident($($name:ident: $type:ty)?) => $value:expr;)*) => {$(
        fn $method<E: de::Error>(self, $($name: $type)?) -> Result<Value, E> {
            Ok($value)
        }
    )*};
}

impl<'de> Visitor<'de> for Builder {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    leaves! {
        visit_unit() => Value::Unit;
        visit_none() => Value::None;
        visit_bool(flag: bool) => flag.into();
        visit_u64(number: u64) => number.into();
        visit_i64(number: i64) => number.into();
        visit_i128(number: i128) => number.into();
        visit_u128(number: u128) => number.try_into().map_or(Value::Huge(number), Value::Int);
        visit_f32(number: f32) => number.into();
        visit_f64(number: f64) => number.into();
        visit_char(letter: char) => Value::Char(letter);
        visit_str(text: &str) => text.into();
        visit_bytes(bytes: &[u8]) => Value::Bytes(bytes.into());
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        Deserialize::deserialize(from).map(Value::Some)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        Value::deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = from.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut from: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = from.next_key()? {
            entries.push((key, from.next_value()?));
        }
        Ok(Value::Map(entries))
    }
}
