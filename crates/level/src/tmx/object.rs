//! Reads an object as its own element gives it.

use super::attribute::{COUNT, FLAG, NUMBER, OPACITY, POINTS, whole};
use super::file::File;
use super::model::{GID_BITS, Object, Shape, TileRef};
use super::properties::properties;
use super::xml::Element;
use crate::{Problem, hint};

/// Only ids `on_map` mean anything; those in a template or a tile's collision shapes are not read.
pub(super) fn object(
    file: &mut File<'_, '_, '_>,
    element: &Element,
    on_map: bool,
) -> Result<Object, Problem> {
    file.damaged = false;
    let name = element.trimmed("name").unwrap_or_default();
    let id = if on_map { id(file, element) } else { 0 };
    file.object = (id > 0).then(|| (id, hint::excerpt(name)));
    let mut object = Object {
        id,
        line: element.line,
        name: name.to_owned(),
        class: class(element),
        template: element.trimmed("template").map(str::to_owned),
        tile: tile(file, element),
        position: ["x", "y"].map(|key| file.get(element, key, NUMBER).unwrap_or(0.0)),
        size: ["width", "height"].map(|key| file.get(element, key, NUMBER)),
        rotation: file.get(element, "rotation", NUMBER),
        visible: file.get(element, "visible", FLAG),
        opacity: file.get(element, "opacity", OPACITY),
        ..Object::default()
    };
    while let Some(child) = file.input.child()? {
        let mut points = || (file.require(&child, "points", POINTS)).unwrap_or(vec![[0.0; 2]]);
        match child.name.as_str() {
            "properties" => {
                object.properties = properties(file)?;
                continue;
            }
            "ellipse" => object.shape = Some(Shape::Ellipse),
            "capsule" => object.shape = Some(Shape::Capsule),
            "text" => object.shape = Some(Shape::Text),
            "point" => object.shape = Some(Shape::Point),
            "polyline" => object.shape = Some(Shape::Polyline(points())),
            "polygon" => object.shape = Some(Shape::Polygon(points())),
            _ => {}
        }
        file.input.skip()?;
    }
    file.object = None;
    object.damaged = file.damaged;
    Ok(object)
}

/// Tiled 1.9 writes `class`, and every other release `type`.
pub(super) fn class(element: &Element) -> String {
    let class = element.trimmed("type").or(element.trimmed("class"));
    class.unwrap_or_default().to_owned()
}

fn id(file: &mut File<'_, '_, '_>, element: &Element) -> u32 {
    let text = element.trimmed("id").unwrap_or("0");
    whole(text).unwrap_or_else(|| {
        let message = format!("\"{}\" cannot be the id of an object", hint::excerpt(text));
        file.report(element, message);
        0
    })
}

fn tile(file: &mut File<'_, '_, '_>, element: &Element) -> Option<TileRef> {
    let flipped = file.get(element, "gid", COUNT)?;
    let gid = flipped & GID_BITS;
    match file.tilesets.iter().rfind(|(first, _)| *first <= gid) {
        _ if gid == 0 => {}
        Some((first, Some(tileset))) => {
            return Some(TileRef {
                tileset: tileset.clone(),
                id: gid - first,
                flips: flipped & !GID_BITS,
            });
        }
        // The tileset has been reported.
        Some((_, None)) => file.damaged = true,
        None => file.report(element, format!("no tileset has tile {gid}")),
    }
    None
}
