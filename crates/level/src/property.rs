//! Tiled's custom properties.

use std::collections::BTreeMap;

/// Custom properties by name, in order of name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`. It is finite, and has the precision of an `f32`.
    Float(f64),
    /// A `string`, a `color` as `#aarrggbb`, or a `file` by its path from the map's folder.
    Text(String),
    /// The id of an object, or `None` if the reference is not set.
    Object(Option<u32>),
    /// A `list`.
    List(Vec<Property>),
    /// The members of a class-typed property. Tiled saves only those that have been set.
    Class(Properties),
}

impl Property {
    /// The number, whether the property is an `int` or a `float`.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                Self::Class(members) => weight(members),
                _ => 0,
            }
    }
}

/// About how many bytes a copy takes.
pub(crate) fn weight(properties: &Properties) -> usize {
    (properties.iter())
        .map(|(name, property)| name.len() + property.weight())
        .sum()
}
