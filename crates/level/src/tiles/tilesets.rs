//! Tilesets, with their tiles' pictures, animations and collision shapes.

use kumiki_tiles::data::{Frame, Outline, Picture, Sheet, TileData, TileShape, Tileset};

use super::builder::Builder;
use crate::Problem;
use crate::setting::publish;
use crate::tmx::attribute::COUNT;
use crate::tmx::{self, Shape};

/// It fails at the limit on a load.
pub(super) fn tileset(
    builder: &mut Builder<'_, '_, '_>,
    first_id: u32,
    from: &tmx::Tileset,
) -> Result<Tileset, Problem> {
    let element = &from.element;
    let mut tileset = Tileset::new(first_id, from.tile_size);
    tileset.name = element.trimmed("name").unwrap_or_default().to_owned();
    tileset.class = element.trimmed("class").unwrap_or_default().to_owned();
    tileset.offset = from.offset.map(|length| length as f32);
    let [margin, spacing] = builder.pair(element, ["margin", "spacing"], COUNT, 0);
    tileset.sheet =
        (builder.image(from.image.as_ref())).map(|image| Sheet::new(image, margin, spacing));
    tileset.fit_cell = element.trimmed("tilerendersize") == Some("grid");
    tileset.keep_aspect = element.trimmed("fillmode") == Some("preserve-aspect-fit");
    tileset.object_anchor = from.anchor.map(|anchor| anchor.map(|share| share as f32));
    tileset.properties =
        builder.properties(element, "tileset", &tileset.class, &from.properties)?;
    // A map may list one tileset many times, and each is a copy.
    builder.reserve(element, from.weight() as u64)?;
    for (&id, from) in &from.tiles {
        tileset.tiles.insert(id, tile(builder, from)?);
    }
    Ok(tileset)
}

fn tile(builder: &mut Builder<'_, '_, '_>, from: &tmx::Tile) -> Result<TileData, Problem> {
    let element = &from.element;
    let mut tile = TileData::default();
    tile.class.clone_from(&from.class);
    tile.properties = builder.properties(element, "tile", &from.class, &from.properties)?;
    tile.picture = builder.image(from.image.as_ref()).map(|image| {
        let stated = ["width", "height"].map(|key| builder.get(element, key, COUNT));
        let whole = builder.images[image].size;
        Picture {
            image,
            min: builder.pair(element, ["x", "y"], COUNT, 0),
            size: [0, 1].map(|axis| stated[axis].unwrap_or(whole[axis])),
        }
    });
    for frame in &from.frames {
        let [id, milliseconds] = builder.pair(frame, ["tileid", "duration"], COUNT, 0);
        tile.animation.push(Frame {
            tile: id,
            milliseconds,
        });
    }
    for object in &from.shapes {
        let mut object = object.clone();
        tmx::apply_template(builder.files, builder.location, &mut object)?;
        tmx::apply_class(builder.files, builder.location, &mut object)?;
        tile.shapes.push(shape(builder, object));
    }
    Ok(tile)
}

fn shape(builder: &mut Builder<'_, '_, '_>, object: tmx::Object) -> TileShape {
    let size = object.size();
    let outline = match object.shape {
        None | Some(Shape::Text) => Outline::Rect(size),
        Some(Shape::Ellipse) => Outline::Ellipse(size),
        Some(Shape::Capsule) => Outline::Capsule(size),
        Some(Shape::Point) => Outline::Point,
        Some(Shape::Polyline(points)) => Outline::Polyline(points),
        Some(Shape::Polygon(points)) => Outline::Polygon(points),
    };
    let mut shape = TileShape::new(object.position, outline);
    shape.rotation = object.rotation.unwrap_or(0.0);
    shape.name = object.name;
    shape.class = object.class;
    shape.properties = publish(&object.properties, builder.files.load);
    shape
}
