//! The tree, and its fields.

use std::fmt;

/// Any serde value, with no type known. The [crate's front page](crate) has an example.
///
/// A struct is a [`Map`](Self::Map) with text keys, a tuple is a [`List`](Self::List), and a newtype is its
/// content. A unit variant is its name, and any other variant is a map from its name to its content.
///
/// Two values are equal whatever the order of their maps, and a NaN equals a NaN.
#[derive(Debug, Clone, Default)]
pub enum Value {
    /// `()`, or a struct with no fields.
    #[default]
    Unit,
    /// A flag.
    Bool(bool),
    /// A whole number of any type.
    Int(i128),
    /// A `u128` that is too large for `Int`.
    Huge(u128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A `char`.
    Char(char),
    /// A string, or a unit variant.
    Text(String),
    /// Bytes that asked to be written as such. A plain `Vec<u8>` is a list.
    Bytes(Vec<u8>),
    /// `None`.
    None,
    /// `Some`.
    Some(Box<Value>),
    /// A sequence or a tuple. That of a hash set is sorted.
    List(Vec<Value>),
    /// A struct, a map, or a variant that has content.
    Map(Vec<(Value, Value)>),
}

impl Value {
    /// The fields of a struct, in order. Any other kind of value has none.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Self)> {
        let entries = match self {
            Self::Map(entries) => &entries[..],
            _ => &[],
        };
        entries.iter().filter_map(|(key, value)| match key {
            Self::Text(name) => Some((name.as_str(), value)),
            _ => None,
        })
    }

    /// The field of this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.fields()
            .find_map(|(key, value)| (key == name).then_some(value))
    }

    /// The field of this name, to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        let (entries, index) = self.find(name)?;
        Some(&mut entries[index].1)
    }

    /// Sets a field, or adds it. A value that is no struct first becomes one with no fields.
    pub fn insert(&mut self, name: &str, value: impl Into<Self>) {
        match self.find(name) {
            Some((entries, index)) => entries[index].1 = value.into(),
            None => match self {
                Self::Map(entries) => entries.push((name.into(), value.into())),
                _ => *self = Self::Map(vec![(name.into(), value.into())]),
            },
        }
    }

    /// Takes a field out.
    pub fn remove(&mut self, name: &str) -> Option<Self> {
        self.find(name)
            .map(|(entries, index)| entries.remove(index).1)
    }

    /// Gives a field another name, if it is there.
    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(value) = self.remove(old) {
            self.insert(new, value);
        }
    }

    fn find(&mut self, name: &str) -> Option<(&mut Vec<(Self, Self)>, usize)> {
        let Self::Map(entries) = self else {
            return None;
        };
        let is_it = |(key, _): &(Self, Self)| matches!(key, Self::Text(key) if key == name);
        let index = entries.iter().position(is_it)?;
        Some((entries, index))
    }
}

macro_rules! from {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

from! {
    Bool: bool;
    Int: u8, u16, u32, u64, i8, i16, i32, i64, i128;
    F32: f32;
    F64: f64;
    Text: &str, String;
}

/// As in Rust, but with no quotes and no names of types.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Shown<'a>(&'a Value);

        impl fmt::Debug for Shown<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self.0, f)
            }
        }

        match self {
            Self::Unit => f.write_str("()"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Huge(number) => number.fmt(f),
            Self::F32(number) => write!(f, "{number:?}"),
            Self::F64(number) => write!(f, "{number:?}"),
            Self::Char(letter) => letter.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Bytes(bytes) => write!(f, "{bytes:?}"),
            Self::None => f.write_str("None"),
            Self::Some(value) => write!(f, "Some({value})"),
            Self::List(items) => f.debug_list().entries(items.iter().map(Shown)).finish(),
            Self::Map(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| (Shown(key), Shown(value)));
                f.debug_map().entries(entries).finish()
            }
        }
    }
}
