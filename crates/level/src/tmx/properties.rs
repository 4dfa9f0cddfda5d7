//! Reads custom properties.

use super::attribute::scalar;
use super::file::File;
use super::xml::Element;
use crate::setting::{Form, Setting, Settings};
use crate::{Problem, Property, hint};

/// Reads the inside of a `<properties>`.
pub(super) fn properties(file: &mut File<'_, '_, '_>) -> Result<Settings, Problem> {
    let mut all = Settings::new();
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
fn property(file: &mut File<'_, '_, '_>, element: &Element) -> Result<Option<Setting>, Problem> {
    let type_name = element.trimmed("propertytype").unwrap_or_default();
    let form = match element.trimmed("type").unwrap_or("string") {
        "class" => {
            let mut members = Settings::new();
            file.each("properties", |file, _| {
                properties(file).map(|read| members = read)
            })?;
            file.files.fill_in("property", type_name, &mut members);
            file.keep(element, 0)?;
            Form::Class(members)
        }
        "list" => {
            let mut items = Vec::new();
            file.each("item", |file, item| {
                property(file, &item).map(|read| items.extend(read))
            })?;
            Form::List(items)
        }
        kind => match plain(file, element, kind)? {
            Some(value) => file.files.project.form(value, type_name),
            None => return Ok(None),
        },
    };
    Ok(Some(Setting {
        form,
        is_default: false,
    }))
}

fn plain(
    file: &mut File<'_, '_, '_>,
    element: &Element,
    kind: &str,
) -> Result<Option<Property>, Problem> {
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
