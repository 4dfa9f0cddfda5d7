//! Fills a tree from any value that serializes.

use std::fmt::Error;

use serde::{Serialize, Serializer, ser};

use super::tree::{Key, Kind, Tree};

impl Tree {
    /// Replaces what it holds. A value that refuses to serialize is shown as far as it got.
    pub(crate) fn fill(&mut self, name: &'static str, value: &impl Serialize) {
        self.clear();
        let key = Key::Name(name);
        if value
            .serialize(Slot {
                tree: self,
                key,
                depth: 0,
            })
            .is_err()
        {
            self.push(key, 0, Kind::Word("cannot be shown"));
        }
    }
}

/// Where the next value goes.
struct Slot<'a> {
    tree: &'a mut Tree,
    key: Key,
    depth: usize,
}

/// The values inside a branch.
struct Branch<'a> {
    tree: &'a mut Tree,
    depth: usize,
    count: usize,
}

type Done = Result<(), Error>;

impl<'a> Slot<'a> {
    fn put(self, kind: Kind) -> Done {
        self.tree.push(self.key, self.depth, kind);
        Ok(())
    }

    fn branch(self) -> Branch<'a> {
        self.tree.push(self.key, self.depth, Kind::Branch);
        Branch {
            tree: self.tree,
            depth: self.depth + 1,
            count: 0,
        }
    }

    fn variant(self, name: &'static str) -> Self {
        let Branch { tree, depth, .. } = self.branch();
        Self {
            tree,
            key: Key::Name(name),
            depth,
        }
    }
}

impl Branch<'_> {
    fn add<T: Serialize + ?Sized>(&mut self, name: Option<&'static str>, value: &T) -> Done {
        let key = name.map_or(Key::Index(self.count), Key::Name);
        self.count += 1;
        value.serialize(Slot {
            tree: self.tree,
            key,
            depth: self.depth,
        })
    }
}

macro_rules! leaves {
    ($($method:ident($($name:ident: $type:ty),*) => $kind:expr;)*) => {$(
        fn $method(self, $($name: $type),*) -> Done {
            self.put($kind)
        }
    )*};
}

macro_rules! branches {
    ($($kind:ident: $method:ident($($type:ty),*);)*) => {$(
        type $kind = Branch<'a>;

        fn $method(self, $(_: $type),*) -> Result<Branch<'a>, Error> {
            Ok(self.branch())
        }
    )*};
}

impl<'a> Serializer for Slot<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeTupleVariant = Branch<'a>;
    type SerializeStructVariant = Branch<'a>;

    leaves! {
        serialize_bool(flag: bool) => Kind::Flag(flag);
        serialize_i8(number: i8) => Kind::Whole(number.into());
        serialize_i16(number: i16) => Kind::Whole(number.into());
        serialize_i32(number: i32) => Kind::Whole(number.into());
        serialize_i64(number: i64) => Kind::Whole(number.into());
        serialize_i128(number: i128) => Kind::Whole(number);
        serialize_u8(number: u8) => Kind::Whole(number.into());
        serialize_u16(number: u16) => Kind::Whole(number.into());
        serialize_u32(number: u32) => Kind::Whole(number.into());
        serialize_u64(number: u64) => Kind::Whole(number.into());
        serialize_f32(number: f32) => Kind::Single(number.to_bits());
        serialize_f64(number: f64) => Kind::Double(number.to_bits());
        serialize_bytes(_bytes: &[u8]) => Kind::Word("bytes");
        serialize_none() => Kind::Word("none");
        serialize_unit() => Kind::Word("");
        serialize_unit_struct(_name: &str) => Kind::Word("");
        serialize_unit_variant(_name: &str, _index: u32, variant: &'static str) => Kind::Word(variant);
    }
    branches! {
        SerializeSeq: serialize_seq(Option<usize>);
        SerializeTuple: serialize_tuple(usize);
        SerializeTupleStruct: serialize_tuple_struct(&str, usize);
        SerializeMap: serialize_map(Option<usize>);
        SerializeStruct: serialize_struct(&str, usize);
    }

    fn serialize_char(self, letter: char) -> Done {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Done {
        let start = self.tree.text.len();
        self.tree.text.push_str(text);
        self.put(Kind::Text(start, start + text.len()))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        value.serialize(self.variant(variant))
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Branch<'a>, Error> {
        Ok(self.variant(variant).branch())
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Branch<'a>, Error> {
        Ok(self.variant(variant).branch())
    }

    /// As for a `Value`, so that an edit finds the same fields.
    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! contents {
    ($($kind:ident { $($method:ident($($key:ident)?) => $name:expr;)* })*) => {$(
        impl ser::$kind for Branch<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Done {
                self.add($name, value)
            })*

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

contents! {
    SerializeSeq { serialize_element() => None; }
    SerializeTuple { serialize_element() => None; }
    SerializeTupleStruct { serialize_field() => None; }
    SerializeTupleVariant { serialize_field() => None; }
    SerializeMap { serialize_key() => Some("key"); serialize_value() => Some("value"); }
    SerializeStruct { serialize_field(key) => Some(key); }
    SerializeStructVariant { serialize_field(key) => Some(key); }
}
