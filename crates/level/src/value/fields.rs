//! Asks a type for the names of its fields or variants, by starting to deserialize it.

use serde::de::value::{Error, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, VariantAccess, Visitor,
};

pub(crate) type Names = &'static [&'static str];

/// A struct, an enum or a struct variant, as far as serde tells one from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Members {
    pub(crate) owner: &'static str,
    pub(crate) names: Names,
    pub(crate) is_enum: bool,
}

/// `None` if `T` is not an enum, or a struct with named fields or with none.
pub(crate) fn members<T: DeserializeOwned>() -> Option<Members> {
    probe::<T>(None)
}

/// `None` unless `T` is an enum whose `variant` has named fields.
pub(crate) fn variant_members<T: DeserializeOwned>(variant: &'static str) -> Option<Members> {
    probe::<T>(Some(variant)).filter(|found| found.owner == variant)
}

fn probe<T: DeserializeOwned>(variant: Option<&'static str>) -> Option<Members> {
    let mut found = None;
    // The probe always fails; its answer is what it saw on the way.
    let _ = T::deserialize(Probe {
        found: &mut found,
        variant,
    });
    found
}

struct Probe<'a> {
    found: &'a mut Option<Members>,
    /// The variant to look into.
    variant: Option<&'static str>,
}

fn stop<T>() -> Result<T, Error> {
    Err(Error::custom("probed"))
}

impl Probe<'_> {
    fn saw<T>(self, owner: &'static str, names: Names, is_enum: bool) -> Result<T, Error> {
        *self.found = Some(Members {
            owner,
            names,
            is_enum,
        });
        stop()
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        stop()
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        _: V,
    ) -> Result<V::Value, Error> {
        self.saw(name, fields, false)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: V,
    ) -> Result<V::Value, Error> {
        self.saw(name, &[], false)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.variant {
            Some(_) => visitor.visit_enum(self),
            None => self.saw(name, variants, true),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> EnumAccess<'de> for Probe<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let name = StrDeserializer::<Error>::new(self.variant.unwrap_or_default());
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        stop()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, _: S) -> Result<S::Value, Error> {
        stop()
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, Error> {
        stop()
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, _: V) -> Result<V::Value, Error> {
        let variant = self.variant.unwrap_or_default();
        self.saw(variant, fields, false)
    }
}
