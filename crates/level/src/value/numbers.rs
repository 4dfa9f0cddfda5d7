//! Checks the numbers in a value that has come from somewhere other than a prefab or a level.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer, ser};

/// Names the first number that is not finite, or is outside the range of its field.
pub(crate) fn check_numbers(
    value: &impl Serialize,
    ranges: &BTreeMap<&'static str, RangeInclusive<f64>>,
) -> Result<(), String> {
    let mut numbers = Numbers {
        ranges,
        field: String::new(),
    };
    value
        .serialize(&mut numbers)
        .map_err(|Wrong(why)| match &*numbers.field {
            "" => format!(": {why}"),
            field => format!("{field}: {why}"),
        })
}

struct Numbers<'a> {
    ranges: &'a BTreeMap<&'static str, RangeInclusive<f64>>,
    /// The fields that lead to the present value, each with a dot before it.
    field: String,
}

#[derive(Debug)]
struct Wrong(String);

impl Display for Wrong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Wrong {}

impl ser::Error for Wrong {
    fn custom<T: Display>(why: T) -> Self {
        Self(why.to_string())
    }
}

type Checked = Result<(), Wrong>;

impl Numbers<'_> {
    /// `slack` is the share by which the number's type may have rounded a value at an end of the range.
    fn number(&self, number: f64, slack: f64) -> Checked {
        let slack = number.abs() * slack;
        match self.ranges.get(self.field.trim_start_matches('.')) {
            _ if !number.is_finite() => Err(Wrong(format!("{number} is not a finite number"))),
            Some(range) if number + slack < *range.start() || number - slack > *range.end() => {
                let (least, most) = (range.start(), range.end());
                Err(Wrong(format!(
                    "{number} is out of range; it must be from {least} to {most}"
                )))
            }
            _ => Ok(()),
        }
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Checked {
        let outer = self.field.len();
        self.field.extend([".", name]);
        value.serialize(&mut *self)?;
        self.field.truncate(outer);
        Ok(())
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, number: $type) -> Checked {
            self.number(number as f64, 0.0)
        }
    )*};
}

macro_rules! no_number {
    ($($method:ident($($type:ty),*))*) => {$(
        fn $method(self, $(_: $type),*) -> Checked {
            Ok(())
        }
    )*};
}

macro_rules! containers {
    ($($method:ident($($type:ty),*) -> $kind:ident)*) => {$(
        type $kind = Self;

        fn $method(self, $(_: $type),*) -> Result<Self, Wrong> {
            Ok(self)
        }
    )*};
}

impl Serializer for &mut Numbers<'_> {
    type Ok = ();
    type Error = Wrong;

    numbers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_f64(f64)
    }
    no_number! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_none() serialize_unit() serialize_unit_struct(&str) serialize_unit_variant(&str, u32, &str)
    }
    containers! {
        serialize_seq(Option<usize>) -> SerializeSeq
        serialize_tuple(usize) -> SerializeTuple
        serialize_tuple_struct(&str, usize) -> SerializeTupleStruct
        serialize_tuple_variant(&str, u32, &str, usize) -> SerializeTupleVariant
        serialize_map(Option<usize>) -> SerializeMap
        serialize_struct(&str, usize) -> SerializeStruct
        serialize_struct_variant(&str, u32, &str, usize) -> SerializeStructVariant
    }

    fn serialize_f32(self, number: f32) -> Checked {
        self.number(number.into(), f32::EPSILON.into())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Checked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Checked {
        self.field(variant, value)
    }
}

macro_rules! parts {
    ($($kind:ident { $($method:ident($($name:ident)?))* })*) => {$(
        impl ser::$kind for &mut Numbers<'_> {
            type Ok = ();
            type Error = Wrong;

            $(parts!(@ $method $($name)?);)*

            fn end(self) -> Checked {
                Ok(())
            }
        }
    )*};
    (@ $method:ident) => {
        fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Checked {
            value.serialize(&mut **self)
        }
    };
    (@ $method:ident $name:ident) => {
        fn $method<T: Serialize + ?Sized>(&mut self, $name: &'static str, value: &T) -> Checked {
            self.field($name, value)
        }
    };
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
