//! One component or message, as a save holds it.

use std::fmt;

use kumiki_value::{Error, Value};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value in `kumiki-value`'s encoding. It is exact whichever format carries the bytes.
#[derive(Clone, Debug)]
pub(crate) struct Encoded(pub(super) Vec<u8>);

impl Encoded {
    pub(crate) fn of(value: &Value) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        kumiki_value::encode(value, &mut bytes).map(|()| Self(bytes))
    }

    pub(crate) fn value(&self) -> Result<Value, Error> {
        kumiki_value::decode(&self.0, "")
    }
}

impl Serialize for Encoded {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Encoded {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_byte_buf(Bytes).map(Self)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a component or a message")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.into())
    }

    /// JSON has no other way to hold bytes.
    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Vec<u8>, A::Error> {
        std::iter::from_fn(|| bytes.next_element().transpose()).collect()
    }
}
