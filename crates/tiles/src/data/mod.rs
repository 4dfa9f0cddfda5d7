//! What a map is made of, as plain data. A loader or a generator fills a [`MapData`], and
//! [`TileMap::new`](crate::TileMap::new) checks it.
//!
//! The names and meanings are Tiled's. Start each struct from its `new` or `default`, then set its fields.

mod cells;
mod layer;
mod object;
mod tile;
mod tileset;

use std::path::PathBuf;

use kumiki_services::Color;

pub(crate) use cells::Area;
pub use cells::Cells;
pub use kumiki_services::{Properties, Property};
pub use layer::{LayerData, LayerKind};
pub use object::{DrawOrder, TileObject};
pub use tile::Tile;
pub use tileset::{Frame, Outline, Picture, Sheet, TileData, TileShape, Tileset};

/// A whole map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapData {
    /// Columns and rows. An infinite map's tiles may lie outside them.
    pub size: [u32; 2],
    /// The width and height of a cell, in pixels.
    pub tile_size: [u32; 2],
    /// Whether cells exist beyond `size`, on every side.
    pub infinite: bool,
    /// How the cells are laid out.
    pub orientation: Orientation,
    /// Which tile covers which, on an orthogonal map.
    pub render_order: RenderOrder,
    /// When the middle of the view is here, parallax moves no layer.
    pub parallax_origin: [f32; 2],
    /// The colour behind the map. The game clears to it, if it wants it.
    pub background: Option<Color>,
    /// The map's own custom properties.
    pub properties: Properties,
    /// Every image that the tilesets and image layers use. They name one by its index here.
    pub images: Vec<Image>,
    /// The tilesets, in any order.
    pub tilesets: Vec<Tileset>,
    /// Every layer, from the back to the front. A group comes before the layers in it.
    pub layers: Vec<LayerData>,
}

impl MapData {
    /// An orthogonal map with no layers, of `size` cells that are each `tile_size` pixels.
    pub fn new(size: [u32; 2], tile_size: [u32; 2]) -> Self {
        Self {
            size,
            tile_size,
            ..Self::default()
        }
    }
}

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles, in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. Columns run down to the right, and rows down to the left.
    Isometric,
    /// Diamonds, with every other row or column shifted by half a cell.
    Staggered(Stagger),
    /// Hexagons, with every other row or column shifted by half a cell.
    Hexagonal {
        /// Which cells are shifted.
        stagger: Stagger,
        /// The length of the two sides that run along the stagger axis, in pixels.
        side: u32,
    },
}

/// Which cells of a staggered or hexagonal map are shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Odd rows, to the right. In Tiled, the stagger axis is Y and the index odd.
    OddRows,
    /// Even rows, to the right.
    EvenRows,
    /// Odd columns, down. In Tiled, the stagger axis is X and the index odd.
    OddColumns,
    /// Even columns, down.
    EvenColumns,
}

/// The order in which an orthogonal map's tiles are drawn: along each row, then from row to row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// An image file that a map uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// Where it is, in the same terms as the path that the map was loaded from.
    pub path: PathBuf,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// A colour that is drawn as nothing.
    pub transparent: Option<Color>,
    /// The file's bytes, if the map holds them itself. `path` is then not read.
    pub embedded: Option<Vec<u8>>,
}

impl Image {
    /// The image at `path`, of `size` pixels.
    pub fn new(path: impl Into<PathBuf>, size: [u32; 2]) -> Self {
        Self {
            path: path.into(),
            size,
            ..Self::default()
        }
    }
}
