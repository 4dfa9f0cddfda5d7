//! Reading the encoding as a type.
//!
//! A type may have changed since it was written. A marker can gain fields or lose them, a field can become
//! optional, and whatever the type no longer asks for is noted.
//!
//! What is generic here is compiled for each type that a game saves. So a struct, an enum or a collection is
//! offered only the shapes that it can take, and each in one way.

use std::convert::Infallible;
use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeOwned, Expected, IgnoredAny, Visitor};

use super::access::{Fields, Items, Variant, next_name};
use super::reader::{Group, Kind, Leaf, Reader};
use super::tag;
use crate::error::Error;

pub(crate) struct Read<T> {
    pub(crate) value: T,
    /// The paths of the fields that the type passed over.
    pub(crate) unread: Vec<String>,
    /// Whether it may have passed over others, in a copy of its own, as `flatten` and `untagged` make.
    pub(crate) may_hide_unread: bool,
}

/// It allocates only what the value owns, and for what is unread.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Read<T>, Error> {
    let mut reader = Reader::new(bytes);
    let value = T::deserialize(&mut reader)?;
    reader.expect_end()?;
    Ok(Read {
        value,
        unread: reader.unread,
        may_hide_unread: reader.may_hide_unread,
    })
}

/// Takes no value, and so has serde say what came in place of the expected one.
struct Refuser<'a>(&'a dyn Expected);

impl Visitor<'_> for Refuser<'_> {
    type Value = Infallible;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Expected::fmt(self.0, f)
    }
}

impl<'de> Reader<'de> {
    /// Reads the next value as what it is.
    fn value<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(tag::SOME) {
            return self.some(visitor);
        }
        let Some(kind) = self.eat_any(&[Kind::List, Kind::Map]) else {
            return self.leaf(visitor);
        };
        let outer = self.open(kind)?;
        let read = match kind {
            Kind::List => visitor.visit_seq(Items(self)),
            _ => visitor.visit_map(Items(self)),
        };
        self.close(outer, read)
    }

    /// It is apart from [`value`](Self::value) so that its large frame is not on the stack at every depth.
    fn leaf<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        match self.take_leaf()? {
            Leaf::U64(number) => visitor.visit_u64(number),
            Leaf::U128(number) => visitor.visit_u128(number),
            Leaf::I64(number) => visitor.visit_i64(number),
            Leaf::I128(number) => visitor.visit_i128(number),
            Leaf::Bool(truth) => visitor.visit_bool(truth),
            Leaf::F32(number) => visitor.visit_f32(number),
            Leaf::F64(number) => visitor.visit_f64(number),
            Leaf::Char(letter) => visitor.visit_char(letter),
            Leaf::Text(text) => visitor.visit_borrowed_str(text),
            Leaf::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Leaf::Unit => visitor.visit_unit(),
            Leaf::None => visitor.visit_none(),
        }
    }

    fn some<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        self.go_down()?;
        let read = visitor.visit_some(&mut *self);
        self.go_up();
        read
    }

    /// Takes the tag of the next value, which must be of one of these kinds.
    fn expect(&mut self, kinds: &[Kind], expected: &dyn Expected) -> Result<Kind, Error> {
        self.eat_any(kinds).ok_or_else(|| self.refuse(expected))
    }

    fn refuse(&mut self, expected: &dyn Expected) -> Error {
        let Err(error) = self.value(Refuser(expected));
        error
    }

    fn open_expected(
        &mut self,
        kinds: &[Kind],
        expected: &dyn Expected,
    ) -> Result<Group<'de>, Error> {
        let kind = self.expect(kinds, expected)?;
        self.open(kind)
    }

    fn close<T>(&mut self, outer: Group<'de>, read: Result<T, Error>) -> Result<T, Error> {
        match read {
            Ok(value) => {
                self.finish(outer)?;
                Ok(value)
            }
            Err(error) => Err(self.abandon(outer, error)),
        }
    }

    fn list<V: Visitor<'de>>(&mut self, kinds: &[Kind], visitor: V) -> Result<V::Value, Error> {
        let outer = self.open_expected(kinds, &visitor)?;
        let read = visitor.visit_seq(Items(self));
        self.close(outer, read)
    }

    /// Gives the name of a variant, and the group to go back to if content follows.
    fn open_variant(
        &mut self,
        expected: &dyn Expected,
    ) -> Result<(&'de str, Option<Group<'de>>), Error> {
        if self.eat(tag::TEXT) {
            return Ok((self.text()?, None));
        }
        let outer = self.open_expected(&[Kind::Map], expected)?;
        let name =
            next_name(self).and_then(|name| name.ok_or_else(|| Error::new("it names no variant")));
        match name {
            Ok(name) => Ok((name, Some(outer))),
            Err(error) => Err(self.abandon(outer, error)),
        }
    }

    /// Passes over the next value, and notes that.
    fn skip(&mut self) -> Result<(), Error> {
        let was_skipping = std::mem::replace(&mut self.is_skipping, true);
        let skipped = self.value(IgnoredAny);
        self.is_skipping = was_skipping;
        if !was_skipping {
            self.unread.push(String::new());
        }
        skipped.map(drop)
    }

    /// Takes any value for a marker.
    fn unit(&mut self) -> Result<(), Error> {
        let Some(kind) = self.eat_any(&[Kind::Marker, Kind::Map]) else {
            return self.skip();
        };
        let outer = self.open(kind)?;
        self.finish(outer)
    }
}

macro_rules! as_they_are {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.value(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = Error;

    as_they_are! {
        deserialize_bool deserialize_char deserialize_f32 deserialize_f64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
        deserialize_identifier
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.may_hide_unread = true;
        self.value(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(tag::NONE) {
            return visitor.visit_none();
        }
        self.eat(tag::SOME);
        self.some(visitor)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.unit()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.list(&[Kind::List], visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.list(&[Kind::List], visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.list(&[Kind::List, Kind::Marker], visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let outer = self.open_expected(&[Kind::Map, Kind::Marker], &visitor)?;
        let read = visitor.visit_map(Items(self));
        self.close(outer, read)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let kind = self.expect(&[Kind::Map, Kind::Marker, Kind::List], &visitor)?;
        let outer = self.open(kind)?;
        let read = match kind {
            Kind::List => visitor.visit_seq(Items(self)),
            _ => visitor.visit_map(Fields(self)),
        };
        self.close(outer, read)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (name, outer) = self.open_variant(&visitor)?;
        let content = outer.is_some().then_some(&mut *self);
        let read = visitor.visit_enum(Variant { name, content });
        match outer {
            Some(outer) => self.close(outer, read),
            None => read,
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}
