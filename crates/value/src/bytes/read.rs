//! Reading the encoding. Nothing in it is trusted.
//!
//! A type may have changed since it was written. A marker can gain fields or lose them, a field can become
//! optional, and whatever the type no longer asks for is noted.

use serde::de::value::{
    BorrowedStrDeserializer, MapAccessDeserializer, MapDeserializer, SeqDeserializer,
};
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::tag::{self, MOST_DEPTH, TOO_DEEP};
use crate::error::Error;

/// More would tell the reader of a warning nothing new.
const MOST_UNREAD: usize = 64;

pub(crate) struct Read<T> {
    pub(crate) value: T,
    /// The paths of the fields that the type passed over.
    pub(crate) unread: Vec<String>,
    /// Whether it may have passed over others, in a copy of its own, as `flatten` and `untagged` make.
    pub(crate) may_hide_unread: bool,
}

/// It allocates only what the value owns, and for what is unread.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Read<T>, Error> {
    let mut reader = Reader {
        rest: bytes,
        depth: 0,
        unread: Vec::new(),
        is_skipping: false,
        may_hide_unread: false,
    };
    let value = T::deserialize(&mut reader)?;
    if !reader.rest.is_empty() {
        return Err(Error::new("there are bytes after its end"));
    }
    Ok(Read {
        value,
        unread: reader.unread,
        may_hide_unread: reader.may_hide_unread,
    })
}

struct Reader<'de> {
    rest: &'de [u8],
    depth: usize,
    /// Each path is from the innermost value that is still being read.
    unread: Vec<String>,
    is_skipping: bool,
    may_hide_unread: bool,
}

/// A value that holds no other.
enum Leaf<'de> {
    U64(u64),
    U128(u128),
    I64(i64),
    I128(i128),
    Bool(bool),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'de str),
    Bytes(&'de [u8]),
    Unit,
    None,
}

fn cut() -> Error {
    Error::new("it ends too soon")
}

fn invalid() -> Error {
    Error::new("its encoding is not valid")
}

impl<'de> Reader<'de> {
    fn peek(&self) -> Result<u8, Error> {
        self.rest.first().copied().ok_or_else(cut)
    }

    /// Takes the next byte if it is this tag.
    fn eat(&mut self, tag: u8) -> bool {
        self.rest.first() == Some(&tag) && self.rest.split_off_first().is_some()
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(cut)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn varint<T: TryFrom<u128>>(&mut self) -> Result<T, Error> {
        let mut number = 0;
        for shift in (0..128).step_by(7) {
            let [byte] = self.take()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().map_err(|_| invalid());
            }
        }
        Err(invalid())
    }

    fn bytes(&mut self) -> Result<&'de [u8], Error> {
        let len: usize = self.varint()?;
        self.rest.split_off(..len).ok_or_else(cut)
    }

    fn text(&mut self) -> Result<&'de str, Error> {
        str::from_utf8(self.bytes()?).map_err(|_| invalid())
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MOST_DEPTH {
            return Err(Error::new(TOO_DEEP));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads the next value as what it is.
    fn value<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(tag::SOME) {
            self.deeper(|reader| visitor.visit_some(reader))
        } else if self.eat(tag::LIST) {
            self.items(tag::LIST, |items| visitor.visit_seq(items))
        } else if self.eat(tag::MAP) {
            self.items(tag::MAP, |items| visitor.visit_map(items))
        } else {
            self.leaf(visitor)
        }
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

    /// It is not generic, so a game holds one copy of it, and not one for each type that it saves.
    fn take_leaf(&mut self) -> Result<Leaf<'de>, Error> {
        Ok(match self.take::<1>()?[0] {
            small @ ..tag::UNSIGNED => Leaf::U64(small.into()),
            tag::UNSIGNED => {
                let number = self.varint::<u128>()?;
                number.try_into().map_or(Leaf::U128(number), Leaf::U64)
            }
            tag::NEGATIVE => {
                let number = !self.varint::<i128>()?;
                number.try_into().map_or(Leaf::I128(number), Leaf::I64)
            }
            tag::FALSE => Leaf::Bool(false),
            tag::TRUE => Leaf::Bool(true),
            tag::F32 => Leaf::F32(f32::from_le_bytes(self.take()?)),
            tag::F64 => Leaf::F64(f64::from_le_bytes(self.take()?)),
            tag::CHAR => Leaf::Char(char::from_u32(self.varint()?).ok_or_else(invalid)?),
            tag::TEXT => Leaf::Text(self.text()?),
            tag::BYTES => Leaf::Bytes(self.bytes()?),
            tag::UNIT => Leaf::Unit,
            tag::NONE => Leaf::None,
            _ => return Err(invalid()),
        })
    }

    /// Reads a list or a map whose tag has been taken, and passes over what `read` leaves of it.
    fn items<T>(
        &mut self,
        tag: u8,
        read: impl FnOnce(&mut Items<'_, 'de>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.deeper(|reader| {
            let mut items = Items {
                first_unread: reader.unread.len(),
                reader,
                key: "",
            };
            let value = read(&mut items)?;
            items.finish(tag).map(|()| value)
        })
    }

    /// Takes a marker. The first format of saves wrote one as `None`.
    fn eat_unit(&mut self) -> bool {
        self.eat(tag::UNIT) || self.eat(tag::NONE)
    }
}

struct Items<'a, 'de> {
    reader: &'a mut Reader<'de>,
    /// Of the entry that is being read, if it is text.
    key: &'de str,
    /// Where the notes on these items start.
    first_unread: usize,
}

impl<'de> Items<'_, 'de> {
    fn item<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let noted = self.reader.unread.len();
        let value = seed.deserialize(&mut *self.reader);
        self.place_notes(noted);
        value.map_err(|error| error.within(self.key))
    }

    /// Notes the next key, and leaves it to be read. Gives false at the end of the map.
    fn note_key(&mut self) -> Result<bool, Error> {
        self.key = "";
        let start = self.reader.rest;
        if self.reader.eat(tag::TEXT) {
            self.key = self.reader.text()?;
            self.reader.rest = start;
        }
        Ok(self.reader.peek()? != tag::END)
    }

    /// Puts the key before the paths from `noted` on, and drops those that another item has given.
    fn place_notes(&mut self, noted: usize) {
        let unread = &mut self.reader.unread;
        if unread.len() <= noted {
            return;
        }
        for inner in unread.split_off(noted) {
            let path = crate::reading::join(self.key, &inner);
            if unread.len() < MOST_UNREAD && !unread[self.first_unread..].contains(&path) {
                unread.push(path);
            }
        }
    }

    fn finish(&mut self, tag: u8) -> Result<(), Error> {
        while !self.reader.eat(tag::END) {
            match tag {
                tag::MAP => _ = self.next_entry::<IgnoredAny, IgnoredAny>()?,
                _ => _ = self.next_element::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

impl<'de> SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.reader.peek()? {
            tag::END => Ok(None),
            _ => self.item(seed).map(Some),
        }
    }
}

impl<'de> MapAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.note_key()? {
            true => self.item(seed).map(Some),
            false => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.item(seed)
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
        deserialize_seq deserialize_identifier
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.may_hide_unread = true;
        self.value(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let was_skipping = std::mem::replace(&mut self.is_skipping, true);
        let skipped = self.value(IgnoredAny);
        self.is_skipping = was_skipping;
        if !was_skipping {
            self.unread.push(String::new());
        }
        skipped.and_then(|_| visitor.visit_unit())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(tag::NONE) {
            return visitor.visit_none();
        }
        self.eat(tag::SOME);
        self.deeper(|reader| visitor.visit_some(reader))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(tag::MAP) {
            self.items(tag::MAP, |_| Ok(()))?;
        } else if !self.eat_unit() {
            IgnoredAny::deserialize(self)?;
        }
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

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.value(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.eat_unit() {
            true => visitor.visit_seq(SeqDeserializer::new(std::iter::empty::<()>())),
            false => self.value(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.eat_unit() {
            true => visitor.visit_map(MapDeserializer::new(std::iter::empty::<((), ())>())),
            false => self.value(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.eat(tag::TEXT) {
            visitor.visit_enum(BorrowedStrDeserializer::new(self.text()?))
        } else if self.eat(tag::MAP) {
            self.items(tag::MAP, |items| {
                visitor.visit_enum(MapAccessDeserializer::new(items))
            })
        } else {
            self.value(visitor)
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}
