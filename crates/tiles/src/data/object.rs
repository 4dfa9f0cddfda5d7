//! Tiles that are placed freely, in an object layer.

use super::{Properties, Tile};

/// A tile that was placed with Tiled's Insert Tile. It is drawn, and its collision shapes block.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileObject {
    /// Its id in Tiled, or 0.
    pub id: u32,
    /// Its tile, with its flips.
    pub tile: Tile,
    /// Where its tileset's [anchor](super::Tileset::object_anchor) is, in pixels from the layer's offset. As in Tiled's
    /// files, on an isometric map it is measured along the grid, where a cell's side is the cell's height.
    pub position: [f32; 2],
    /// Its width and height. A 0 stands for the tile's own.
    pub size: [f32; 2],
    /// Degrees clockwise, about `position`.
    pub rotation: f32,
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// Whether it is drawn. A hidden object still blocks.
    pub visible: bool,
    /// Its custom properties. `solid` and `one_way` here overrule its tile's.
    pub properties: Properties,
}

impl TileObject {
    /// An upright, opaque object of its tile's size.
    pub const fn new(tile: Tile, position: [f32; 2]) -> Self {
        Self {
            id: 0,
            tile,
            position,
            size: [0.0; 2],
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            properties: Properties::new(),
        }
    }
}

/// Which of a layer's tile objects covers which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawOrder {
    /// The lower covers the higher: Tiled's "Top Down".
    #[default]
    TopDown,
    /// The later in the list covers the earlier: Tiled's "Manual".
    Index,
}
