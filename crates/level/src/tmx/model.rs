//! What Tiled's files say, before anything is placed or decoded.
//!
//! An [`Element`] is kept whole where its attributes matter only for drawing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::grid::Grid;
use super::xml::Element;
use crate::setting::{self, Settings};
use crate::source::normalise;

/// The bits of a tile's global id that are not flags for flipping it.
pub(super) const GID_BITS: u32 = 0x0fff_ffff;

/// Where a file is, for following the paths in it.
#[derive(Clone)]
pub(crate) struct Location {
    pub(crate) path: PathBuf,
    /// The way to its folder from the map's.
    pub(super) from_map: PathBuf,
}

impl Location {
    /// The file that an attribute of this one names.
    pub(crate) fn follow(&self, reference: &str) -> Self {
        let reference = PathBuf::from(reference.replace('\\', "/"));
        let folder = |path: &Path| path.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            path: folder(&self.path).join(&reference),
            from_map: normalise(&self.from_map.join(folder(&reference))),
        }
    }

    /// A `file` property of this file, as the map would have to spell it.
    pub(super) fn rebase(&self, value: &str) -> String {
        // With a colon it is a URL, or starts with a drive.
        let is_absolute = value.starts_with(['/', '\\']) || value.contains(':');
        if is_absolute || value.trim().is_empty() || self.from_map.as_os_str().is_empty() {
            return value.to_owned();
        }
        let path = normalise(&self.from_map.join(value.replace('\\', "/")));
        match path.to_string_lossy().replace('\\', "/") {
            here if here.is_empty() => ".".to_owned(),
            path => path,
        }
    }
}

pub(crate) struct Map {
    pub(crate) element: Element,
    pub(crate) location: Location,
    pub(crate) grid: Grid,
    pub(crate) properties: Settings,
    /// The first global id of each, and the tileset if it could be read.
    pub(crate) tilesets: Vec<(u32, Option<Rc<Tileset>>)>,
    pub(crate) objects: Vec<Instance>,
    /// Empty unless everything was asked for.
    pub(crate) layers: Vec<Layer>,
}

impl Map {
    /// The id by which this map knows a tile, with its flips. A template has ids of its own.
    pub(crate) fn global_id(&self, tile: &TileRef) -> Option<u32> {
        let is_its = |listed: &Rc<Tileset>| Rc::ptr_eq(listed, &tile.tileset);
        let (first, _) =
            (self.tilesets.iter()).find(|(_, listed)| listed.as_ref().is_some_and(is_its))?;
        let id = first.checked_add(tile.id).filter(|id| *id <= GID_BITS)?;
        Some(id | tile.flips)
    }
}

/// An object on the map, with its template, tile and class applied.
pub(crate) struct Instance {
    pub(crate) object: Object,
    pub(crate) layer: Surroundings,
}

/// What an object takes from its layer and from all the groups round it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub(crate) offset: [f64; 2],
    pub(crate) visible: bool,
    pub(crate) opacity: f32,
}

/// A layer of any kind, which the element's name tells.
pub(crate) struct Layer {
    pub(crate) element: Element,
    pub(crate) properties: Settings,
    /// The layers in a group.
    pub(crate) layers: Vec<Layer>,
    pub(crate) image: Option<Image>,
    /// The `<data>` of a tile layer, and then its chunks.
    pub(crate) blocks: Vec<Block>,
    /// Which of the map's objects are in it.
    pub(crate) objects: Range<usize>,
}

pub(crate) struct Image {
    pub(crate) element: Element,
    /// The file in base64, if it is held here and not named.
    pub(crate) data: String,
}

/// A rectangle of tiles, still encoded.
pub(crate) struct Block {
    pub(crate) element: Element,
    pub(crate) text: String,
    /// Tiles that are saved as an element each.
    pub(crate) gids: Vec<u32>,
}

#[derive(Clone)]
pub(crate) enum Shape {
    Ellipse,
    Capsule,
    Text,
    Point,
    Polyline(Vec<[f32; 2]>),
    Polygon(Vec<[f32; 2]>),
}

/// What is `None` or empty is left to the template. With no shape, it is a rectangle.
#[derive(Clone, Default)]
pub(crate) struct Object {
    /// Zero if it has none yet.
    pub(crate) id: u32,
    pub(crate) line: u32,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) template: Option<String>,
    pub(crate) position: [f32; 2],
    pub(super) size: [Option<f32>; 2],
    pub(crate) rotation: Option<f32>,
    pub(crate) visible: Option<bool>,
    pub(crate) opacity: Option<f32>,
    pub(crate) shape: Option<Shape>,
    pub(crate) tile: Option<TileRef>,
    pub(crate) properties: Settings,
    /// Whether something was left out of it, and reported.
    pub(crate) damaged: bool,
}

impl Object {
    /// Zero for a point, polyline or polygon.
    pub(crate) fn size(&self) -> [f32; 2] {
        match self.shape {
            Some(Shape::Point | Shape::Polyline(_) | Shape::Polygon(_)) => [0.0; 2],
            _ => self.size.map(Option::unwrap_or_default),
        }
    }

    /// About how many bytes a copy takes on the heap.
    pub(super) fn weight(&self) -> usize {
        let points = match &self.shape {
            Some(Shape::Polyline(points) | Shape::Polygon(points)) => points.len() * 4,
            _ => 0,
        };
        self.name.len() + self.class.len() + points + setting::weight(&self.properties)
    }
}

#[derive(Clone)]
pub(crate) struct TileRef {
    pub(crate) tileset: Rc<Tileset>,
    pub(crate) id: u32,
    /// The bits of its global id that flip it.
    pub(super) flips: u32,
}

impl TileRef {
    /// Whether it is mirrored left to right, and top to bottom.
    pub(crate) fn flipped(&self) -> [bool; 2] {
        [31, 30].map(|bit| self.flips >> bit & 1 == 1)
    }

    /// A sheet lists only the tiles that it has something to say about.
    pub(crate) fn described(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }
}

pub(crate) struct Tileset {
    pub(crate) element: Element,
    pub(crate) location: Location,
    pub(crate) tile_size: [u32; 2],
    pub(crate) offset: [i32; 2],
    /// Where a tile object's origin is, in widths and heights from its top left corner.
    pub(crate) anchor: Option<[f64; 2]>,
    pub(crate) image: Option<Image>,
    /// Whether its tiles have an image each.
    pub(crate) is_collection: bool,
    pub(crate) properties: Settings,
    pub(crate) tiles: BTreeMap<u32, Tile>,
}

impl Tileset {
    /// About how many bytes a copy takes.
    pub(crate) fn weight(&self) -> usize {
        let image = |image: &Option<Image>| image.as_ref().map_or(0, |image| image.data.len());
        let tile = |tile: &Tile| {
            let shapes = tile
                .shapes
                .iter()
                .map(|shape| size_of::<Object>() + shape.weight());
            size_of::<Tile>()
                + tile.class.len()
                + setting::weight(&tile.properties)
                + image(&tile.image)
                + tile.frames.len() * size_of::<[u32; 2]>()
                + shapes.sum::<usize>()
        };
        let names = ["name", "class"].map(|key| self.element.get(key).map_or(0, str::len));
        names.iter().sum::<usize>()
            + setting::weight(&self.properties)
            + image(&self.image)
            + self.tiles.values().map(tile).sum::<usize>()
    }
}

pub(crate) struct Tile {
    pub(crate) element: Element,
    pub(crate) class: String,
    pub(crate) properties: Settings,
    pub(crate) image: Option<Image>,
    /// The size of the part of its image that it shows, as far as the file says.
    pub(super) size: [Option<i32>; 2],
    pub(crate) frames: Vec<Element>,
    /// Their templates have not been applied.
    pub(crate) shapes: Vec<Object>,
}

impl Tile {
    /// `None` unless it has an image of its own.
    pub(crate) fn size(&self) -> Option<[i32; 2]> {
        self.image.as_ref()?;
        Some(self.size.map(Option::unwrap_or_default))
    }
}
