//! Layers.

use kumiki_services::{Blend, Color};

use super::{Cells, DrawOrder, Properties, TileObject};

/// One layer, with its own settings. Those of the groups round it apply on top.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerData {
    /// Its name.
    pub name: String,
    /// Its class; it may be empty.
    pub class: String,
    /// Its id in Tiled, or 0. Saved [edits](crate::Edits) find their layer by it, or else by name.
    pub id: u32,
    /// What it holds.
    pub kind: LayerKind,
    /// The group that it is in, as an index into [`MapData::layers`](super::MapData::layers).
    pub group: Option<usize>,
    /// Whether it is drawn. A hidden layer still blocks.
    pub visible: bool,
    /// Moves it, in pixels.
    pub offset: [f32; 2],
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How it combines with the layers behind it. A group's goes to those of its layers that are normal.
    pub blend: Blend,
    /// How fast it scrolls: 1 is with the map, and 0 not at all.
    pub parallax: [f32; 2],
    /// Its custom properties.
    pub properties: Properties,
}

impl LayerData {
    /// A visible, opaque layer that is in no group and scrolls with the map.
    pub fn new(name: impl Into<String>, kind: LayerKind) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            id: 0,
            kind,
            group: None,
            visible: true,
            offset: [0.0; 2],
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            parallax: [1.0; 2],
            properties: Properties::new(),
        }
    }
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles.
    Tiles(Cells),
    /// One image, with its top left at the layer's offset.
    Image {
        /// An index into [`MapData::images`](super::MapData::images), or `None` if no image is chosen.
        image: Option<usize>,
        /// Whether it repeats without end along x, and along y.
        repeat: [bool; 2],
    },
    /// The layers that name this one as their [`group`](LayerData::group).
    Group,
    /// An object layer, where a game may draw its sprites too.
    Objects {
        /// The tile objects that are scenery. Those that become actors are the game's to draw.
        tiles: Vec<TileObject>,
        /// Which of them covers which.
        order: DrawOrder,
    },
}
