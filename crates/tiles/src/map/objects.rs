//! Where each tile object is drawn, and what it blocks.

use std::collections::HashMap;

use super::layer_id::LayerId;
use super::pictures::{picture, tileset};
use super::settings::Settings;
use super::shapes::{Blocks, Part, middle_y};
use crate::data::{DrawOrder, LayerKind, MapData, Tile, TileObject};
use crate::geometry::{Grid, Layout, Placement, Point, Rect, Y, add, units};

/// A tile object that can be seen.
#[derive(Debug)]
pub(crate) struct Shown {
    pub(crate) tile: Tile,
    pub(crate) origin: Point,
    pub(crate) placement: Placement,
    pub(crate) opacity: f32,
    /// The y at which it stands, from `origin`.
    pub(crate) foot: i64,
}

/// One convex part of a tile object.
#[derive(Debug)]
pub(crate) struct Blocker {
    pub(crate) part: Part,
    pub(crate) origin: Point,
    pub(crate) layer: LayerId,
    /// The cell that the object's position is in.
    pub(crate) cell: [i32; 2],
    pub(crate) tile: Tile,
}

/// Things that do not move, and where they are.
#[derive(Debug)]
pub(crate) struct Located<T> {
    list: Vec<T>,
    grid: Grid,
}

impl<T> Located<T> {
    fn new() -> Self {
        Self {
            list: Vec::new(),
            grid: Grid::default(),
        }
    }

    fn push(&mut self, bounds: Rect, item: T) {
        self.grid.push(bounds);
        self.list.push(item);
    }

    /// Visits, in order, those that overlap `rect`.
    #[inline]
    pub(crate) fn near<'a>(&'a self, rect: Rect, mut visit: impl FnMut(&'a T)) {
        if !self.list.is_empty() {
            self.grid.near(rect, &mut |index| visit(&self.list[index]));
        }
    }
}

#[derive(Debug)]
pub(crate) struct Objects {
    /// For each layer, in drawing order.
    pub(crate) shown: Vec<Located<Shown>>,
    pub(crate) blockers: Located<Blocker>,
}

impl Objects {
    pub(super) fn new(map: &MapData, layout: &Layout, settings: &[Settings]) -> Self {
        let mut builder = Builder {
            map,
            layout,
            settings,
            known: HashMap::new(),
            objects: Self {
                shown: settings.iter().map(|_| Located::new()).collect(),
                blockers: Located::new(),
            },
        };
        for (index, layer) in map.layers.iter().enumerate() {
            if let LayerKind::Objects { tiles, order } = &layer.kind {
                let mut objects = Vec::from_iter(tiles);
                if *order == DrawOrder::TopDown {
                    objects.sort_by_key(|object| layout.project(object.position)[Y]);
                }
                for object in objects {
                    builder.add(LayerId(index), object);
                }
            }
        }
        builder.objects
    }
}

struct Builder<'a> {
    map: &'a MapData,
    layout: &'a Layout,
    settings: &'a [Settings],
    /// By tile, for the objects that overrule nothing.
    known: HashMap<u32, Blocks>,
    objects: Objects,
}

impl Builder<'_> {
    /// A tile that no tileset has is left out.
    fn add(&mut self, layer: LayerId, object: &TileObject) -> Option<()> {
        let (settings, tile) = (&self.settings[layer.0], object.tile);
        let set = tileset(self.map, tile)?;
        let id = tile.id() - set.first_id;
        let size = picture(self.map, set, id).map_or(set.tile_size, |picture| picture.size);
        let placement = Placement::of_object(self.layout, set, size, object);
        let position = self.layout.project(object.position);
        let origin = add(position, settings.offset);
        let [width, height] = size.map(units);
        let frame = [[0, 0], [width, 0], [width, height], [0, height]];
        let part = |outline: &[Point], one_way| Part::placed(outline, &placement, size, one_way);

        let blocks = || Blocks::of(set.tiles.get(&id), &object.properties);
        let blocks = if object.properties.is_empty() {
            self.known.entry(tile.id()).or_insert_with(blocks)
        } else {
            &blocks()
        };
        let parts = match blocks {
            Blocks::Shapes(shapes) => (shapes.iter())
                .map(|(outline, one_way)| part(outline, *one_way))
                .collect(),
            Blocks::Whole { one_way } => vec![part(&frame, *one_way)],
            Blocks::AsItsLayer if settings.fills() => vec![part(&frame, false)],
            Blocks::AsItsLayer | Blocks::Nothing => Vec::new(),
        };

        if object.visible {
            let bounds = part(&frame, false).convex().bounds;
            let shown = Shown {
                tile,
                origin,
                placement,
                opacity: object.opacity.clamp(0.0, 1.0),
                foot: middle_y(parts.iter().map(Part::convex)).unwrap_or(bounds.max[Y]),
            };
            self.objects.shown[layer.0].push(bounds.moved(origin), shown);
        }
        if settings.blocks() {
            let cell = self.layout.cell_at(position);
            for mut part in parts {
                part.one_way |= settings.one_way;
                let bounds = part.convex().bounds.moved(origin);
                let blocker = Blocker {
                    part,
                    origin,
                    layer,
                    cell,
                    tile,
                };
                self.objects.blockers.push(bounds, blocker);
            }
        }
        Some(())
    }
}
