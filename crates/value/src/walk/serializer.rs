//! From serde's calls to a sink's.

use std::any::type_name;
use std::fmt::{self, Display, Write};

use serde::ser::{self, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::order::Order;
use super::sink::{Leaf, Shape, Sink};
use crate::error::Error;

type Done = Result<(), Error>;

#[inline]
pub(crate) fn walk<S: Sink, T: Serialize + ?Sized>(sink: &mut S, value: &T) -> Done {
    let path = type_name::<T>();
    sink.part(value, |sink| value.serialize(Walk { sink, path }))
}

struct Walk<'a, S> {
    sink: &'a mut S,
    /// The type of the value.
    path: &'static str,
}

struct Open<'a, S: Sink> {
    sink: &'a mut S,
    group: S::Group,
    is_variant: bool,
}

impl<'a, S: Sink> Walk<'a, S> {
    #[inline]
    fn open(self, shape: Shape, is_variant: bool) -> Open<'a, S> {
        Open {
            group: self.sink.open(shape),
            sink: self.sink,
            is_variant,
        }
    }
}

impl<S: Sink> Open<'_, S> {
    #[inline]
    fn element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.sink.item(&mut self.group);
        walk(self.sink, value)
    }

    #[inline]
    fn field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
        self.sink.item(&mut self.group);
        self.sink.field(name);
        walk(self.sink, value).map_err(|error| error.within(name))
    }

    #[inline]
    fn rest_of_entry<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        walk(self.sink, value)
    }
}

macro_rules! leaves {
    ($($method:ident($type:ty) => $leaf:expr;)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.sink.leaf($leaf(value));
            Ok(())
        }
    )*};
}

#[inline]
fn unsigned<T: Into<u128>>(number: T) -> Leaf {
    Leaf::Unsigned(number.into(), size_of::<T>())
}

#[inline]
fn signed<T: Into<i128>>(number: T) -> Leaf {
    Leaf::Signed(number.into(), size_of::<T>())
}

impl<'a, S: Sink> Serializer for Walk<'a, S> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a, S>;
    type SerializeTuple = Open<'a, S>;
    type SerializeTupleStruct = Open<'a, S>;
    type SerializeTupleVariant = Open<'a, S>;
    type SerializeMap = Open<'a, S>;
    type SerializeStruct = Open<'a, S>;
    type SerializeStructVariant = Open<'a, S>;

    leaves! {
        serialize_bool(bool) => Leaf::Bool;
        serialize_u8(u8) => unsigned;
        serialize_u16(u16) => unsigned;
        serialize_u32(u32) => unsigned;
        serialize_u64(u64) => unsigned;
        serialize_u128(u128) => unsigned;
        serialize_i8(i8) => signed;
        serialize_i16(i16) => signed;
        serialize_i32(i32) => signed;
        serialize_i64(i64) => signed;
        serialize_i128(i128) => signed;
        serialize_f32(f32) => Leaf::F32;
        serialize_f64(f64) => Leaf::F64;
        serialize_char(char) => Leaf::Char;
    }

    fn serialize_str(self, text: &str) -> Done {
        self.sink.leaf(Leaf::Text(text.len()));
        self.sink.raw(text.as_bytes());
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.sink.leaf(Leaf::Bytes(bytes.len()));
        self.sink.raw(bytes);
        Ok(())
    }

    fn serialize_none(self) -> Done {
        self.sink.leaf(Leaf::None);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.sink.some();
        walk(self.sink, value)
    }

    fn serialize_unit(self) -> Done {
        self.sink.leaf(Leaf::Unit);
        Ok(())
    }

    fn serialize_unit_struct(self, name: &'static str) -> Done {
        self.sink.named(name);
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, name: &'static str, index: u32, variant: &'static str) -> Done {
        self.sink.named(name);
        self.sink.variant(index, variant, true);
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Done {
        if !self.sink.enters(name) {
            return Ok(());
        }
        self.sink.named(name);
        walk(self.sink, value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        self.sink.named(name);
        self.sink.variant(index, variant, false);
        walk(self.sink, value)?;
        self.sink.end_variant();
        Ok(())
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Open<'a, S>, Error> {
        Ok(self.open(Shape::Sequence(len, Order::Unknown), false))
    }

    fn serialize_tuple(self, _: usize) -> Result<Open<'a, S>, Error> {
        Ok(self.open(Shape::Tuple, false))
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Open<'a, S>, Error> {
        self.sink.named(name);
        Ok(self.open(Shape::Tuple, false))
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Open<'a, S>, Error> {
        self.sink.named(name);
        self.sink.variant(index, variant, false);
        Ok(self.open(Shape::Tuple, true))
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Open<'a, S>, Error> {
        Ok(self.open(Shape::Map(len, Order::Unknown), false))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Open<'a, S>, Error> {
        self.sink.named(name);
        Ok(self.open(Shape::Struct, false))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Open<'a, S>, Error> {
        self.sink.named(name);
        self.sink.variant(index, variant, false);
        Ok(self.open(Shape::Struct, true))
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        let (order, mut items) = (Order::of(self.path, type_name::<I>()), items.into_iter());
        let mut open = self.open(Shape::Sequence(exact_len(&items), order), false);
        if let Some(first) = items.next() {
            open.element(&first)?;
            let alike = exact_len(&items).filter(|_| is_plain(type_name::<I::Item>()));
            if !alike.is_some_and(|count| open.sink.skips_alike(&mut open.group, count)) {
                items.try_for_each(|item| open.element(&item))?;
            }
        }
        SerializeSeq::end(open)
    }

    fn collect_map<K, V, I>(self, entries: I) -> Done
    where
        K: Serialize,
        V: Serialize,
        I: IntoIterator<Item = (K, V)>,
    {
        let (order, mut entries) = (Order::of(self.path, type_name::<I>()), entries.into_iter());
        let mut open = self.open(Shape::Map(exact_len(&entries), order), false);
        entries.try_for_each(|(key, value)| open.serialize_entry(&key, &value))?;
        SerializeMap::end(open)
    }

    /// Formats twice, first for the length, so as not to allocate.
    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Done {
        let mut len = 0;
        write!(Pieces(|piece: &str| len += piece.len()), "{value}").map_err(Error::new)?;
        self.sink.leaf(Leaf::Text(len));
        let mut pieces = Pieces(|piece: &str| self.sink.raw(piece.as_bytes()));
        write!(pieces, "{value}").map_err(Error::new)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

fn exact_len(items: &impl Iterator) -> Option<usize> {
    let (least, most) = items.size_hint();
    most.filter(|&most| most == least)
}

/// Whether the type is made of numbers, tuples and arrays alone.
#[inline]
fn is_plain(path: &str) -> bool {
    let has_slice = path.matches('[').count() > path.matches(';').count();
    !path.contains("::") && !path.contains("str") && !has_slice
}

struct Pieces<F>(F);

impl<F: FnMut(&str)> Write for Pieces<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0(piece);
        Ok(())
    }
}

macro_rules! contents {
    ($($kind:ident { $($method:ident($($key:ident)?) => $call:ident;)* })*) => {$(
        impl<S: Sink> ser::$kind for Open<'_, S> {
            type Ok = ();
            type Error = Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Done {
                self.$call($($key,)? value)
            })*

            #[inline]
            fn end(self) -> Done {
                self.sink.close(self.group);
                if self.is_variant {
                    self.sink.end_variant();
                }
                Ok(())
            }
        }
    )*};
}

contents! {
    SerializeSeq { serialize_element() => element; }
    SerializeTuple { serialize_element() => element; }
    SerializeTupleStruct { serialize_field() => element; }
    SerializeTupleVariant { serialize_field() => element; }
    SerializeMap { serialize_key() => element; serialize_value() => rest_of_entry; }
    SerializeStruct { serialize_field(key) => field; }
    SerializeStructVariant { serialize_field(key) => field; }
}
