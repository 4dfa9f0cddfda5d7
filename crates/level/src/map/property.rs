//! Tiled's custom properties.

use std::collections::BTreeMap;

use tiled::PropertyValue;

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
    /// A `string`, a `file`, or a `color` as `#aarrggbb`.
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

    /// Adds to `bytes` about as much memory as the result takes.
    fn convert(value: &PropertyValue, bytes: &mut usize) -> Self {
        *bytes += size_of::<Self>();
        match value {
            PropertyValue::BoolValue(flag) => Self::Bool(*flag),
            PropertyValue::IntValue(int) => Self::Int((*int).into()),
            // By way of its digits, so that 0.1 is the same number here as in a prefab file.
            PropertyValue::FloatValue(float) => {
                Self::Float(float.to_string().parse().unwrap_or((*float).into()))
            }
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                *bytes += text.len();
                Self::Text(text.clone())
            }
            PropertyValue::ColorValue(tiled::Color {
                alpha,
                red,
                green,
                blue,
            }) => Self::Text(format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")),
            PropertyValue::ObjectValue(id) => Self::Object(Some(*id).filter(|&id| id != 0)),
            PropertyValue::ListValue(items) => Self::List(
                items
                    .iter()
                    .map(|item| Self::convert(item, bytes))
                    .collect(),
            ),
            PropertyValue::ClassValue { properties, .. } => Self::Class(convert(properties, bytes)),
        }
    }
}

/// Adds to `bytes` about as much memory as the result takes.
pub(super) fn convert(properties: &tiled::Properties, bytes: &mut usize) -> Properties {
    let convert = |(name, value): (&String, _)| {
        *bytes += name.len();
        (name.clone(), Property::convert(value, bytes))
    };
    properties.iter().map(convert).collect()
}
