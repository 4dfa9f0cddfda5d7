//! Custom properties, as a level editor gives them. The loader and the tile map share them.

use std::collections::BTreeMap;

/// Custom properties by name, in order of name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property of a map, layer, object, tileset, tile or collision shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`, a `color` as `#aarrggbb`, or a `file` by its path from the map's folder.
    Text(String),
    /// The id of an object, or `None` if the reference is not set.
    Object(Option<u32>),
    /// A `list`.
    List(Vec<Property>),
    /// The members of a class-typed property.
    Class(Properties),
}

impl Property {
    /// The flag, if it is a `bool`.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    /// The number, whether the property is an `int` or a `float`.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    /// The text, if it is text.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}
