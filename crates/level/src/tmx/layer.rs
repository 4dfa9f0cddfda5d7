//! Reads layers of every kind, and the objects on them.

use super::attribute::{COUNT, FLAG, NUMBER, OPACITY};
use super::file::File;
use super::model::{Block, Instance, Layer, Surroundings};
use super::object::object;
use super::properties::properties;
use super::template::{apply_class, apply_template, apply_tile};
use super::xml::Element;
use crate::setting::Settings;
use crate::{Problem, limits};

/// Reads a child of a map or group, and adds the objects in it to `objects`.
///
/// `None` if it is no layer, or if layers are not wanted.
pub(super) fn layer(
    file: &mut File<'_, '_, '_>,
    element: Element,
    mut around: Surroundings,
    objects: &mut Vec<Instance>,
) -> Result<Option<Layer>, Problem> {
    let everything = file.wants_everything();
    if element.name == "layer" {
        file.check_tiles(&element, &["width", "height"])?;
    }
    match element.name.as_str() {
        "group" | "objectgroup" => {
            around.visible &= file.get(&element, "visible", FLAG).unwrap_or(true);
            around.opacity *= file.get(&element, "opacity", OPACITY).unwrap_or(1.0);
            for (sum, key) in around.offset.iter_mut().zip(["offsetx", "offsety"]) {
                *sum += f64::from(file.get(&element, key, NUMBER).unwrap_or(0.0));
            }
        }
        "layer" | "imagelayer" if everything => {}
        _ => return file.input.skip().map(|()| None),
    }
    if everything {
        file.keep(&element, 2 * size_of::<Layer>())?;
    }
    let mut read = Layer {
        element,
        properties: Settings::new(),
        layers: Vec::new(),
        image: None,
        blocks: Vec::new(),
        objects: objects.len()..objects.len(),
    };
    while let Some(child) = file.input.child()? {
        match (read.element.name.as_str(), child.name.as_str()) {
            (_, "properties") if everything => read.properties = properties(file)?,
            ("group", _) => read.layers.extend(layer(file, child, around, objects)?),
            ("objectgroup", "object") => {
                if objects.len() == limits::OBJECTS {
                    let message = format!("a map is limited to {} objects", limits::OBJECTS);
                    return Err(file.problem(&child, message));
                }
                let mut object = object(file, &child, true)?;
                apply_template(file.files, file.location, &mut object)?;
                apply_tile(file.files, file.location, &mut object)?;
                apply_class(file.files, file.location, &mut object)?;
                objects.push(Instance {
                    object,
                    layer: around,
                });
            }
            ("imagelayer", "image") => read.image = Some(file.image(child)?),
            ("layer", "data") if read.blocks.is_empty() => block(file, child, &mut read.blocks)?,
            _ => file.input.skip()?,
        }
    }
    read.objects.end = objects.len();
    Ok(everything.then_some(read))
}

/// Adds a `<data>` or a `<chunk>` to `blocks`, and after it any chunks inside it.
fn block(
    file: &mut File<'_, '_, '_>,
    element: Element,
    blocks: &mut Vec<Block>,
) -> Result<(), Problem> {
    file.keep(&element, size_of::<Block>())?;
    let (index, mut text, mut gids) = (blocks.len(), String::new(), Vec::new());
    while let Some(child) = file.input.child_after_text(&mut text)? {
        if child.name == "chunk" && element.name == "data" {
            block(file, child, blocks)?;
            continue;
        }
        if child.name == "tile" {
            gids.push(file.get(&child, "gid", COUNT).unwrap_or(0));
        }
        file.input.skip()?;
    }
    blocks.insert(
        index,
        Block {
            element,
            text,
            gids,
        },
    );
    Ok(())
}
