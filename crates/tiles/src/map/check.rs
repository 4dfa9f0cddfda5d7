//! Finds what is wrong with a map's data, so that nothing later has to.

use std::{error, fmt};

use crate::data::{LayerKind, MapData, Orientation, Outline, TileShape, Tileset};

/// The most pixels that a cell, tile, image or collision shape may measure.
const LARGEST: u32 = 1 << 16;
/// The most points in one collision shape.
const MOST_POINTS: usize = 256;

/// Why a [`MapData`] cannot be used. It prints as a sentence that names the layer or tileset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError(String);

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for MapError {}

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(MapError(format!($($message)+)));
        }
    };
}

pub(super) fn check(map: &MapData) -> Result<(), MapError> {
    let [width, height] = map.tile_size;
    require!(
        map.tile_size.iter().all(|n| (1..=LARGEST).contains(n)),
        "the map's cells are {width} by {height} pixels; each side must be from 1 to {LARGEST}"
    );
    require!(
        map.size.iter().all(|&n| i32::try_from(n).is_ok()),
        "the map has more than {} columns or rows",
        i32::MAX
    );
    if let Orientation::Hexagonal { side, .. } = map.orientation {
        require!(
            side <= LARGEST,
            "the map's hexagons have sides of {side} pixels; the limit is {LARGEST}"
        );
    }
    require!(
        map.parallax_origin.iter().all(|n| n.is_finite()),
        "the map's parallax origin is not a finite number"
    );
    for image in &map.images {
        require!(
            image.size.iter().all(|&n| n <= LARGEST),
            "the image {} is more than {LARGEST} pixels wide or high",
            image.path.display()
        );
    }
    for set in &map.tilesets {
        tileset(set, map.images.len())
            .map_err(|error| MapError(format!("in the tileset `{}`, {error}", set.name)))?;
    }
    for (index, layer) in map.layers.iter().enumerate() {
        let name = &layer.name;
        let numbers = [layer.offset, layer.parallax, [layer.opacity; 2]];
        require!(
            numbers.as_flattened().iter().all(|n| n.is_finite()),
            "the offset, parallax or opacity of the layer `{name}` is not a finite number"
        );
        if let Some(group) = layer.group {
            require!(
                group < index && matches!(map.layers[group].kind, LayerKind::Group),
                "the layer `{name}` is in layer {group}, which must be a group that comes before it"
            );
        }
        if let LayerKind::Objects { tiles, .. } = &layer.kind {
            for object in tiles {
                let (id, numbers) = (
                    object.id,
                    [object.position, [object.rotation, object.opacity]],
                );
                require!(
                    numbers.as_flattened().iter().all(|n| n.is_finite()),
                    "in the layer `{name}`, the position, rotation or opacity of object {id} is not a finite number"
                );
                require!(
                    object.size.into_iter().all(is_small),
                    "in the layer `{name}`, the size of object {id} is not within {LARGEST} pixels"
                );
            }
        }
        if let LayerKind::Image {
            image: Some(image), ..
        } = layer.kind
        {
            require!(
                image < map.images.len(),
                "the layer `{name}` uses image {image}, which the map does not have"
            );
        }
    }
    Ok(())
}

fn tileset(set: &Tileset, images: usize) -> Result<(), MapError> {
    require!(set.first_id > 0, "the first id is 0, which means no tile");
    require!(
        set.offset.into_iter().all(is_small),
        "the offset is not within {LARGEST} pixels"
    );
    require!(
        (set.object_anchor.iter().flatten()).all(|n| (0.0..=1.0).contains(n)),
        "each part of the objects' anchor must be from 0 to 1"
    );
    if let Some(sheet) = set.sheet {
        require!(
            set.tile_size.iter().all(|n| (1..=LARGEST).contains(n)),
            "each side of a tile must be from 1 to {LARGEST} pixels"
        );
        require!(
            sheet.margin.max(sheet.spacing) <= LARGEST,
            "the margin or spacing is more than {LARGEST} pixels"
        );
        require!(
            sheet.image < images,
            "the sheet is image {}, which the map does not have",
            sheet.image
        );
    }
    for (id, tile) in &set.tiles {
        if let Some(picture) = tile.picture {
            require!(
                picture.image < images,
                "tile {id} uses image {}, which the map does not have",
                picture.image
            );
            require!(
                picture
                    .min
                    .iter()
                    .chain(&picture.size)
                    .all(|&n| n <= LARGEST),
                "the picture of tile {id} is not within {LARGEST} pixels"
            );
        }
        for outline in &tile.shapes {
            shape(*id, outline)?;
        }
    }
    Ok(())
}

fn shape(id: u32, shape: &TileShape) -> Result<(), MapError> {
    let points = match &shape.outline {
        Outline::Rect(size) | Outline::Ellipse(size) | Outline::Capsule(size) => &[*size][..],
        Outline::Polygon(points) | Outline::Polyline(points) => points,
        Outline::Point => &[],
    };
    require!(
        points.len() <= MOST_POINTS,
        "a collision shape of tile {id} has more than {MOST_POINTS} points"
    );
    let mut numbers = points.as_flattened().iter().chain(&shape.position);
    require!(
        numbers.all(|&n| is_small(n)) && shape.rotation.is_finite(),
        "a collision shape of tile {id} is not within {LARGEST} pixels"
    );
    Ok(())
}

fn is_small(number: f32) -> bool {
    number.abs() <= LARGEST as f32
}
