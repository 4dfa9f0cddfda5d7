//! Gives an object what it inherits from its template, its tile and its class.

use super::file::{File, Files};
use super::model::{Location, Object};
use super::object::object;
use super::tileset::add_tileset;
use super::xml::Element;
use crate::setting::{self, Settings};
use crate::source::normalise;
use crate::{Problem, hint};

/// Applies the template of an object in the file at `location`. It fails at the limit on a load.
pub(crate) fn apply_template(
    files: &mut Files<'_, '_>,
    location: &Location,
    object: &mut Object,
) -> Result<(), Problem> {
    let Some(reference) = object.template.take() else {
        return Ok(());
    };
    let Some(template) = files.referred(
        |files| &mut files.templates,
        (location, &reference),
        "template",
        |message| problem(location, object, message),
        template,
    ) else {
        object.damaged = true;
        return Ok(());
    };
    files.load.count(template.weight());
    (files.load.check_size()).map_err(|message| problem(location, object, message))?;

    // As in Tiled, an empty name or class gives way to the template's.
    inherit_text(&mut object.name, &template.name);
    inherit_text(&mut object.class, &template.class);
    inherit_properties(&mut object.properties, &template.properties);
    object.size = [0, 1].map(|axis| object.size[axis].or(Some(template.size()[axis])));
    object.rotation = object.rotation.or(template.rotation);
    object.visible = object.visible.or(template.visible);
    object.opacity = object.opacity.or(template.opacity);
    object.shape = object.shape.take().or_else(|| template.shape.clone());
    object.tile = object.tile.take().or_else(|| template.tile.clone());
    Ok(())
}

/// Applies the tile of an object in the file at `location`. It fails at the limit on a load.
pub(super) fn apply_tile(
    files: &mut Files<'_, '_>,
    location: &Location,
    object: &mut Object,
) -> Result<(), Problem> {
    let Some(reference) = object.tile.clone() else {
        return Ok(());
    };
    if let Some(tile) = reference.described() {
        (files.load).count(tile.class.len() + setting::weight(&tile.properties));
        (files.load.check_size()).map_err(|message| problem(location, object, message))?;
        inherit_text(&mut object.class, &tile.class);
        inherit_properties(&mut object.properties, &tile.properties);
    } else if reference.tileset.is_collection {
        // The tile has been removed, and the object's class with it.
        let message = format!("its tileset has no tile {}; use Replace Tile", reference.id);
        files.load.problems.push(problem(location, object, message));
        object.damaged = true;
    }
    Ok(())
}

/// Gives an object in the file at `location` its class's defaults. It fails at the limit on a load.
pub(crate) fn apply_class(
    files: &mut Files<'_, '_>,
    location: &Location,
    object: &mut Object,
) -> Result<(), Problem> {
    files.fill_in("object", &object.class, &mut object.properties);
    (files.load.check_size()).map_err(|message| problem(location, object, message))
}

fn problem(location: &Location, object: &Object, message: String) -> Problem {
    let problem = Problem::at(&location.path, object.line, message);
    match object.id {
        0 => problem,
        id => problem.of_object(id, &object.name),
    }
}

fn inherit_text(own: &mut String, inherited: &str) {
    if own.is_empty() {
        inherited.clone_into(own);
    }
}

fn inherit_properties(own: &mut Settings, inherited: &Settings) {
    for (name, property) in inherited {
        own.entry(name.clone()).or_insert_with(|| property.clone());
    }
}

fn template(file: &mut File<'_, '_, '_>, root: Element) -> Result<Object, Problem> {
    let not_one = file.problem(&root, "a template must hold exactly one object");
    let mut found = None;
    while let Some(child) = file.input.child()? {
        match (child.name.as_str(), child.trimmed("template")) {
            ("tileset", _) => add_tileset(file, child)?,
            ("object", Some(other)) => {
                let target = file.location.follow(other).path;
                let what = if normalise(&target) == normalise(&file.location.path) {
                    "itself".to_owned()
                } else {
                    format!("another template, {}", hint::excerpt(other))
                };
                let message =
                    format!("the template refers to {what}; remove its `template` attribute");
                return Err(file.problem(&child, message));
            }
            ("object", None) if found.is_some() => return Err(not_one),
            ("object", None) => found = Some(object(file, &child, false)?),
            _ => file.input.skip()?,
        }
    }
    found.ok_or(not_one)
}
