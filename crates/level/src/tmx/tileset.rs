//! Reads a tileset, in a file of its own or inside another.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::attribute::{COUNT, Kind, OFFSET};
use super::file::File;
use super::model::{Object, Tile, Tileset};
use super::object::{class, object};
use super::properties::properties;
use super::xml::Element;
use crate::setting::Settings;
use crate::{Problem, limits};

const ALIGNMENT: Kind<Option<[f64; 2]>> = Kind {
    parse: |text| {
        Some(Some(match text {
            "unspecified" => return Some(None),
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottomleft" => [0.0, 1.0],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => return None,
        }))
    },
    expected: "one of unspecified, topleft, top, topright, left, center, right, bottomleft, \
               bottom, bottomright",
};

/// Reads a `<tileset>` of a map or a template, and adds it to the file's list.
pub(super) fn add_tileset(file: &mut File<'_, '_, '_>, element: Element) -> Result<(), Problem> {
    if file.tilesets.len() == limits::TILESETS {
        let message = format!("a map is limited to {} tilesets", limits::TILESETS);
        return Err(file.problem(&element, message));
    }
    let first = file.get(&element, "firstgid", COUNT).unwrap_or(1);
    let found = match element.trimmed("source") {
        Some(reference) => {
            file.input.skip()?;
            file.files.referred(
                |files| &mut files.tilesets,
                (file.location, reference),
                "tileset",
                |message| Problem::at(&file.location.path, element.line, message),
                tileset,
            )
        }
        None => Some(Rc::new(tileset(file, element)?)),
    };
    file.tilesets.push((first, found));
    Ok(())
}

fn tileset(file: &mut File<'_, '_, '_>, element: Element) -> Result<Tileset, Problem> {
    file.check_tiles(&element, &["tilecount"])?;
    let mut tileset = Tileset {
        location: file.location.clone(),
        tile_size: ["tilewidth", "tileheight"]
            .map(|key| file.get(&element, key, COUNT).unwrap_or(0)),
        offset: [0; 2],
        anchor: file.get(&element, "objectalignment", ALIGNMENT).flatten(),
        image: None,
        is_collection: false,
        properties: Settings::new(),
        tiles: BTreeMap::new(),
        element,
    };
    while let Some(child) = file.input.child()? {
        match child.name.as_str() {
            "tileoffset" => {
                tileset.offset = ["x", "y"].map(|key| file.get(&child, key, OFFSET).unwrap_or(0));
                file.input.skip()?;
            }
            "tile" => {
                let id = file.require(&child, "id", COUNT).unwrap_or(0);
                tileset.tiles.insert(id, tile(file, child)?);
            }
            "image" => tileset.image = Some(file.image(child)?),
            "properties" if file.wants_everything() => tileset.properties = properties(file)?,
            _ => file.input.skip()?,
        }
    }
    tileset.is_collection = tileset.tiles.values().any(|tile| tile.image.is_some());
    Ok(tileset)
}

fn tile(file: &mut File<'_, '_, '_>, element: Element) -> Result<Tile, Problem> {
    const SIZE: [&str; 2] = ["width", "height"];
    let mut tile = Tile {
        class: class(&element),
        properties: Settings::new(),
        image: None,
        size: SIZE.map(|key| file.get(&element, key, OFFSET)),
        frames: Vec::new(),
        shapes: Vec::new(),
        element,
    };
    while let Some(child) = file.input.child()? {
        match child.name.as_str() {
            "properties" => tile.properties = properties(file)?,
            "image" => {
                let whole = SIZE.map(|key| file.get(&child, key, OFFSET));
                tile.size = [0, 1].map(|axis| tile.size[axis].or(whole[axis]));
                tile.image = Some(file.image(child)?);
            }
            "animation" if file.wants_everything() => file.each("frame", |file, frame| {
                file.keep(&frame, size_of::<Element>())?;
                tile.frames.push(frame);
                file.input.skip()
            })?,
            "objectgroup" if file.wants_everything() => file.each("object", |file, shape| {
                file.keep(&shape, size_of::<Object>())?;
                object(file, &shape, false).map(|shape| tile.shapes.push(shape))
            })?,
            _ => file.input.skip()?,
        }
    }
    Ok(tile)
}
