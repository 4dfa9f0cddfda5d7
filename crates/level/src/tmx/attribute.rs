//! The kinds of value that Tiled's attributes hold.

use super::xml::Element;
use crate::{Property, hint, limits};

/// How to read an attribute, and what to call a good one.
#[derive(Clone, Copy)]
pub(crate) struct Kind<T> {
    pub(crate) parse: fn(&str) -> Option<T>,
    pub(crate) expected: &'static str,
}

pub(crate) const COUNT: Kind<u32> = Kind {
    parse: whole,
    expected: "a whole number from 0 to 4294967295",
};

pub(crate) const OFFSET: Kind<i32> = Kind {
    parse: |text| number(text).and(whole(text)),
    expected: "a whole number from -10000000 to 10000000",
};

pub(crate) const NUMBER: Kind<f32> = Kind {
    parse: number,
    expected: "a number from -10000000 to 10000000",
};

pub(crate) const OPACITY: Kind<f32> = Kind {
    parse: |text| number(text).map(|opacity| opacity.clamp(0.0, 1.0)),
    expected: NUMBER.expected,
};

pub(crate) const FLAG: Kind<bool> = Kind {
    parse: flag,
    expected: "0 or 1",
};

pub(super) const POINTS: Kind<Vec<[f32; 2]>> = Kind {
    parse: |text| {
        let point = |point: &str| {
            let (x, y) = point.split_once(',')?;
            Some([number(x)?, number(y)?])
        };
        let points: Option<Vec<_>> = text.split_whitespace().map(point).collect();
        points.filter(|points| !points.is_empty())
    },
    expected: "one or more points such as 3,4, each from -10000000 to 10000000",
};

impl<T> Kind<T> {
    /// The value of an attribute if it is there, or what is wrong with it.
    pub(crate) fn read(&self, element: &Element, key: &str) -> Result<Option<T>, String> {
        let parse = |text: &str| {
            (self.parse)(text.trim()).ok_or_else(|| {
                let (name, expected, text) = (&element.name, self.expected, hint::excerpt(text));
                format!("`{key}` of <{name}> must be {expected}, not \"{text}\"")
            })
        };
        element.get(key).map(parse).transpose()
    }

    /// As [`read`](Self::read), for an attribute that must be there.
    pub(crate) fn require(&self, element: &Element, key: &str) -> Result<T, String> {
        self.read(element, key)?
            .ok_or_else(|| format!("<{}> has no `{key}`", element.name))
    }
}

/// A whole number, also if it is written `60.0`.
pub(crate) fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let number: f64 = text.trim().parse().ok()?;
    T::try_from(number as i64)
        .ok()
        .filter(|_| number.fract() == 0.0)
}

fn number(text: &str) -> Option<f32> {
    let number: f32 = text.parse().ok()?;
    (f64::from(number.abs()) <= limits::COORDINATE).then_some(number)
}

fn flag(text: &str) -> Option<bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    is(["1", "true"])
        .then_some(true)
        .or(is(["0", "false"]).then_some(false))
}

const TYPES: [&str; 9] = [
    "string", "int", "float", "bool", "color", "file", "object", "class", "list",
];

/// The value of a custom property that is not a file, a class or a list.
pub(super) fn scalar(kind: &str, text: &str) -> Result<Property, String> {
    let plain = text.trim();
    let (value, expected) = match kind {
        "string" | "color" => return Ok(Property::Text(text.to_owned())),
        "bool" => (flag(plain).map(Property::Bool), "true or false"),
        "int" => (
            whole::<i32>(plain).map(|int| Property::Int(int.into())),
            "a whole number from -2147483648 to 2147483647",
        ),
        "float" => (
            float(plain).map(Property::Float),
            "a finite number from -3.4e38 to 3.4e38",
        ),
        "object" if plain.is_empty() => return Ok(Property::Object(None)),
        "object" => (
            whole(plain).map(|id: u32| Property::Object((id != 0).then_some(id))),
            "the id of an object",
        ),
        other => return Err(hint::unknown("type", other, TYPES.into_iter())),
    };
    value.ok_or_else(|| format!("expected {expected}, found \"{}\"", hint::excerpt(text)))
}

/// Rounded to an `f32`, and widened by way of its digits, so that 0.1 is the same number here as
/// in a prefab file.
fn float(text: &str) -> Option<f64> {
    let narrow = text
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())?;
    narrow.to_string().parse().ok()
}
