//! What each tile blocks, worked out once for every way that it can be flipped.

use std::ops::Range;

use super::pictures::picture;
use crate::data::{MapData, Properties, Property, Tile, TileData, Tileset};
use crate::geometry::{Convex, Face, Layout, Placement, Point, Rect, Y, convex_parts};

pub(super) const SOLID: &str = "solid";
pub(super) const ONE_WAY: &str = "one_way";

/// A new property in Tiled is text until its type is changed, so text and numbers count too.
pub(super) fn flag(properties: &Properties, name: &str) -> Option<bool> {
    let is_named = |(key, _): &(&String, _)| key.eq_ignore_ascii_case(name);
    match (properties.get(name)).or_else(|| Some(properties.iter().find(is_named)?.1))? {
        Property::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
        Property::Int(int) => Some(*int != 0),
        other => other.as_bool(),
    }
}

/// How a tile blocks, by what it says of itself.
pub(super) enum Blocks {
    /// With these convex outlines, in its picture, and whether each is one-way.
    Shapes(Vec<(Vec<Point>, bool)>),
    Whole {
        one_way: bool,
    },
    AsItsLayer,
    Nothing,
}

impl Blocks {
    /// A tile object's `own` properties overrule its tile's.
    pub(super) fn of(tile: Option<&TileData>, own: &Properties) -> Self {
        let said = |name| flag(own, name).or_else(|| flag(&tile?.properties, name));
        let (solid, one_way) = (said(SOLID), said(ONE_WAY) == Some(true));
        let mut outlines = Vec::new();
        for shape in tile.iter().flat_map(|tile| &tile.shapes) {
            if flag(&shape.properties, SOLID) != Some(false) {
                let one_way = flag(&shape.properties, ONE_WAY).unwrap_or(one_way);
                outlines.extend(convex_parts(shape).into_iter().map(|part| (part, one_way)));
            }
        }
        match (solid, outlines.len()) {
            // Tiled saves an unticked box too, so `solid` may well be false beside `one_way`.
            (_, 0) if one_way => Self::Whole { one_way },
            (Some(false), _) if !one_way => Self::Nothing,
            (Some(true), 0) => Self::Whole { one_way },
            (_, 0) => Self::AsItsLayer,
            _ => Self::Shapes(outlines),
        }
    }
}

/// Half way down the box round some shapes, if there are any.
pub(crate) fn middle_y<'a>(shapes: impl Iterator<Item = Convex<'a>>) -> Option<i64> {
    let all = shapes.map(|shape| shape.bounds).reduce(Rect::union)?;
    Some((all.min[Y] + all.max[Y]) / 2)
}

#[derive(Debug)]
pub(crate) struct Part {
    bounds: Rect,
    faces: Box<[Face]>,
    pub(crate) one_way: bool,
}

impl Part {
    /// An outline in a picture of this size, where the picture is placed.
    pub(super) fn placed(
        outline: &[Point],
        placement: &Placement,
        size: [u32; 2],
        one_way: bool,
    ) -> Self {
        let corners = outline.iter().map(|&point| placement.apply(size, point));
        Self::new(&Vec::from_iter(corners), one_way)
    }

    fn new(corners: &[Point], one_way: bool) -> Self {
        let bounds = corners.iter().copied().map(Rect::point).reduce(Rect::union);
        Self {
            bounds: bounds.unwrap_or_default(),
            faces: Face::all_of(corners).into(),
            one_way,
        }
    }

    #[inline]
    pub(crate) fn convex(&self) -> Convex<'_> {
        Convex {
            bounds: self.bounds,
            faces: &self.faces,
        }
    }
}

/// The parts that are a whole cell, and a whole cell that is one-way.
const CELL: Range<usize> = 0..1;
const ONE_WAY_CELL: Range<usize> = 1..2;

#[derive(Debug)]
struct Entry {
    id: u32,
    parts: Range<usize>,
    /// How much further on its parts are for each value of the four flip bits.
    stride: usize,
}

#[derive(Debug)]
pub(crate) struct Shapes {
    parts: Vec<Part>,
    /// The tiles that decide for themselves, in order of id.
    entries: Vec<Entry>,
    /// All that any part covers, from its cell's origin.
    pub(crate) reach: Rect,
}

impl Shapes {
    pub(super) fn new(map: &MapData, layout: &Layout) -> Self {
        let mut shapes = Self {
            parts: [false, true]
                .map(|one_way| Part::new(&layout.outline(), one_way))
                .into(),
            entries: Vec::new(),
            reach: Rect::default(),
        };
        for (index, set) in map.tilesets.iter().enumerate() {
            let end = map
                .tilesets
                .get(index + 1)
                .map_or(u32::MAX, |next| next.first_id);
            for (&local, tile) in set.tiles.range(..end - set.first_id) {
                shapes.add(map, layout, set, local, tile);
            }
        }
        shapes.reach = shapes
            .parts
            .iter()
            .fold(Rect::default(), |all, part| all.union(part.bounds));
        shapes
    }

    fn add(&mut self, map: &MapData, layout: &Layout, set: &Tileset, local: u32, tile: &TileData) {
        let (parts, stride) = match Blocks::of(Some(tile), &Properties::new()) {
            Blocks::Shapes(outlines) => {
                let size = picture(map, set, local).map_or(set.tile_size, |picture| picture.size);
                let first = self.parts.len();
                for flips in 0..16 {
                    let placement = Placement::new(layout, set, size, Tile(flips << 28));
                    for (outline, one_way) in &outlines {
                        self.parts
                            .push(Part::placed(outline, &placement, size, *one_way));
                    }
                }
                (first..first + outlines.len(), outlines.len())
            }
            Blocks::Whole { one_way: true } => (ONE_WAY_CELL, 0),
            Blocks::Whole { one_way: false } => (CELL, 0),
            Blocks::AsItsLayer => return,
            Blocks::Nothing => (0..0, 0),
        };
        self.entries.push(Entry {
            id: set.first_id + local,
            parts,
            stride,
        });
    }

    /// A whole cell.
    pub(super) fn cell(&self) -> Convex<'_> {
        self.parts[CELL.start].convex()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A tile's parts, and whether each is one-way. With `fill`, one that says nothing of itself fills its cell.
    #[inline]
    pub(crate) fn of(&self, tile: Tile, fill: bool) -> impl Iterator<Item = (Convex<'_>, bool)> {
        let parts = match self
            .entries
            .binary_search_by_key(&tile.id(), |entry| entry.id)
        {
            Ok(index) => {
                let Entry { parts, stride, .. } = &self.entries[index];
                &self.parts[stride * (tile.0 >> 28) as usize..][parts.clone()]
            }
            Err(_) if fill => &self.parts[CELL],
            Err(_) => &[],
        };
        parts.iter().map(|part| (part.convex(), part.one_way))
    }
}
