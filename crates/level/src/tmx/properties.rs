//! Reads custom properties.

use super::attribute::{flag, whole};
use super::file::File;
use super::xml::Element;
use crate::{Problem, Properties, Property, hint};

const TYPES: [&str; 9] = [
    "string", "int", "float", "bool", "color", "file", "object", "class", "list",
];

/// Reads the inside of a `<properties>`.
pub(super) fn properties(file: &mut File<'_, '_, '_>) -> Result<Properties, Problem> {
    let mut all = Properties::new();
    file.each("property", |file, element| {
        let name = element.trimmed("name").unwrap_or_default();
        if !name.is_empty() && all.contains_key(name) {
            file.report(
                &element,
                format!("{}: it is given twice", hint::excerpt(name)),
            );
        }
        all.extend(property(file, &element)?.map(|value| (name.to_owned(), value)));
        Ok(())
    })?;
    Ok(all)
}

/// Reads a `<property>`, or an `<item>` of a list. `None` if it has been reported.
fn property(file: &mut File<'_, '_, '_>, element: &Element) -> Result<Option<Property>, Problem> {
    let kind = element.trimmed("type").unwrap_or("string");
    if kind == "class" {
        let mut members = Properties::new();
        file.each("properties", |file, _| {
            properties(file).map(|read| members = read)
        })?;
        return Ok(Some(Property::Class(members)));
    }
    if kind == "list" {
        let mut items = Vec::new();
        file.each("item", |file, item| {
            property(file, &item).map(|read| items.extend(read))
        })?;
        return Ok(Some(Property::List(items)));
    }
    // Text of several lines is saved inside the element.
    let inside = file.input.text()?;
    let text = element.get("value").unwrap_or(&inside);
    if kind == "file" {
        return Ok(Some(Property::Text(file.location.rebase(text))));
    }
    let report = |why| {
        let label = element.trimmed("name").unwrap_or(&element.name);
        file.report(element, format!("{}: {why}", hint::excerpt(label)));
    };
    Ok(scalar(kind, text).map_err(report).ok())
}

fn scalar(kind: &str, text: &str) -> Result<Property, String> {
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
