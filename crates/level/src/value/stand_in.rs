//! Stands in for a missing field, so that serde goes on to name the next one.

use serde::de::value::SeqDeserializer;
use serde::de::{Deserializer, IntoDeserializer, Visitor};

use super::access::{Entries, Fields, StandIn};
use super::fault::Fault;
use super::fields::Names;
use crate::{Path, path};

impl IntoDeserializer<'_, Fault> for StandIn<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! answers {
    ($self:ident; $($method:ident($($name:ident: $type:ty),*) => $visit:ident($($value:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>($self, $($name: $type,)* visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for StandIn<'_> {
    type Error = Fault;

    answers! {
        self;
        deserialize_any() => visit_u8(1),
        deserialize_bool() => visit_bool(false),
        deserialize_str() => visit_str(""),
        deserialize_string() => visit_str(""),
        deserialize_option() => visit_none(),
        deserialize_seq() => visit_seq(self.several(0)),
        deserialize_tuple(length: usize) => visit_seq(self.several(length)),
        deserialize_tuple_struct(_name: &str, length: usize) => visit_seq(self.several(length)),
        deserialize_struct(name: &str, fields: Names) =>
            visit_map(Fields(Entries::made_up(self.0, self.offered(name, fields)), fields)),
        deserialize_enum(name: &str, variants: Names) =>
            visit_enum(self.offered(name, variants).first().unwrap_or(&"").into_deserializer()),
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match name {
            path::MARKER => Path::polyline([[0.0; 2]]).lend(visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char bytes byte_buf unit unit_struct map
        identifier ignored_any
    }
}

impl StandIn<'_> {
    fn offered(self, owner: &str, all: Names) -> Names {
        self.0.attempt.rules.withheld.offered(owner, all)
    }

    fn several(self, length: usize) -> SeqDeserializer<std::iter::RepeatN<Self>, Fault> {
        SeqDeserializer::new(std::iter::repeat_n(self, length))
    }
}
