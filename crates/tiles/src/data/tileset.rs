//! Tilesets, and what they say of each tile.

use std::collections::BTreeMap;

use super::Properties;

/// A set of tiles: a [`Sheet`], or a collection in which each tile has a [`Picture`] of its own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name. Saved [edits](crate::Edits) find their tileset by it.
    pub name: String,
    /// Its class; it may be empty.
    pub class: String,
    /// The global id of its tile 0. It is at least 1.
    pub first_id: u32,
    /// The width and height of the sheet's tiles, in pixels.
    pub tile_size: [u32; 2],
    /// Moves each tile from its place, at the bottom left of its cell.
    pub offset: [f32; 2],
    /// The point of a tile object that is at its position, from `[0.0, 0.0]` for the top left to `[1.0, 1.0]`: Tiled's
    /// "Object Alignment". `None` is the bottom left, or the middle of the bottom on an isometric map.
    pub object_anchor: Option<[f32; 2]>,
    /// The image that the tiles are cut from, unless this is a collection.
    pub sheet: Option<Sheet>,
    /// Whether tiles are scaled to the map's cells: Tiled's "Tile Render Size: Map Grid Size".
    pub fit_cell: bool,
    /// Whether tiles that are scaled keep their proportions: Tiled's "Fill Mode: Preserve Aspect Ratio".
    pub keep_aspect: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// The tiles that have more to them than a place on the sheet, by their ids within the set.
    pub tiles: BTreeMap<u32, TileData>,
}

impl Tileset {
    /// A set with no sheet and no tiles yet.
    pub fn new(first_id: u32, tile_size: [u32; 2]) -> Self {
        Self {
            first_id,
            tile_size,
            ..Self::default()
        }
    }
}

/// An image that is cut into tiles, row by row. The image's size decides how many there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// An index into [`MapData::images`](super::MapData::images).
    pub image: usize,
    /// Pixels above and to the left of the first tile.
    pub margin: u32,
    /// Pixels between tiles.
    pub spacing: u32,
}

impl Sheet {
    /// A sheet on the image with this index.
    pub const fn new(image: usize, margin: u32, spacing: u32) -> Self {
        Self {
            image,
            margin,
            spacing,
        }
    }
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileData {
    /// Its class; it may be empty.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its image, in a collection.
    pub picture: Option<Picture>,
    /// The tiles that are drawn in its place, in a loop. Its shapes and properties stay its own.
    pub animation: Vec<Frame>,
    /// Its collision shapes.
    pub shapes: Vec<TileShape>,
}

/// A rectangle of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// An index into [`MapData::images`](super::MapData::images).
    pub image: usize,
    /// Its top left corner in the image, in pixels.
    pub min: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The tile to draw, by its id within the same tileset.
    pub tile: u32,
    /// How long it shows.
    pub milliseconds: u32,
}

/// A shape from Tiled's collision editor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileShape {
    /// Where the outline's origin is, in pixels from the top left of the tile's image.
    pub position: [f32; 2],
    /// Degrees clockwise, about `position`.
    pub rotation: f32,
    /// Its form.
    pub outline: Outline,
    /// Its name; it may be empty.
    pub name: String,
    /// Its class; it may be empty.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

impl TileShape {
    /// An upright shape with its origin at `position`.
    pub fn new(position: [f32; 2], outline: Outline) -> Self {
        Self {
            position,
            rotation: 0.0,
            outline,
            name: String::new(),
            class: String::new(),
            properties: Properties::new(),
        }
    }
}

/// The form of a [`TileShape`], measured from its origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// A rectangle of this width and height, with its top left at the origin.
    Rect([f32; 2]),
    /// The ellipse that fills such a rectangle.
    Ellipse([f32; 2]),
    /// The capsule that fills such a rectangle.
    Capsule([f32; 2]),
    /// A closed shape, convex or not.
    Polygon(Vec<[f32; 2]>),
    /// A line through these points.
    Polyline(Vec<[f32; 2]>),
    /// A mark, which blocks nothing.
    Point,
}
