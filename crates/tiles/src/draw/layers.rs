//! The part of each layer that can be seen.

use std::ops::RangeBounds;

use kumiki_services::{Blend, Canvas, Color, Space, Sprite};

use super::art::Art;
use crate::data::LayerKind;
use crate::geometry::{PIXEL, Point, Rect, X, Y, add, pixels, sub, units};
use crate::map::middle_y;
use crate::{LayerId, Property, Tile, TileMap};

/// The most copies of a repeating image along one axis, however far out the camera is.
const MOST_REPEATS: i64 = 1024;

impl Art {
    /// Draws what the canvas can see of the visible layers in a range: `..` for all, or `..actors` and then `actors..`
    /// to put sprites between. `seconds` is the time that animations have run for.
    ///
    /// It draws on the canvas's present layer and in its present space, where a camera gives the parallax. The cost depends
    /// on the view and not on the map, and nothing is allocated.
    pub fn draw(
        &self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        layers: impl RangeBounds<LayerId>,
        seconds: f32,
    ) {
        for layer in visible(map, layers) {
            self.draw_layer(canvas, map, layer, seconds, Color::WHITE);
        }
    }

    /// Like [`draw`](Self::draw), but each tile and tile object takes the [depth](Canvas::set_depth) of the y at which it
    /// stands. Give a character the y of its feet, and it walks behind trees and in front of them.
    ///
    /// A tile stands at the middle of its collision shapes. With none, it stands at its bottom, or at the middle of a
    /// cell that is not a rectangle. A number in its property `depth_offset` is added: for a treetop, the distance down
    /// to the ground. An image layer stands at its bottom. The canvas's depth is left as it was.
    pub fn draw_by_depth(
        &self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        layers: impl RangeBounds<LayerId>,
        seconds: f32,
    ) {
        let before = canvas.depth();
        for layer in visible(map, layers) {
            if let Some(mut brush) = Brush::new(canvas, map, layer, Color::WHITE) {
                brush.by_depth = true;
                self.paint(brush, map, layer, seconds);
            }
        }
        canvas.set_depth(before);
    }

    /// Draws one layer, even a hidden one, with a further tint: a roof that fades when the player goes in.
    pub fn draw_layer(
        &self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        layer: LayerId,
        seconds: f32,
        tint: Color,
    ) {
        if let Some(brush) = Brush::new(canvas, map, layer, tint) {
            self.paint(brush, map, layer, seconds);
        }
    }

    fn paint(&self, mut brush: Brush<'_>, map: &TileMap, layer: LayerId, seconds: f32) {
        let (shared, view) = (&*map.shared, brush.view);
        match map.data().layers[layer.0].kind {
            LayerKind::Tiles(_) => {
                let mut last = (Tile::EMPTY, None, 0);
                map.tiles_near(layer, view, shared.picture_reach, |(_, origin, tile)| {
                    if tile != last.0 {
                        let foot = if brush.by_depth { foot(map, tile) } else { 0 };
                        last = (tile, self.placed(map, tile, None, seconds), foot);
                    }
                    if let (_, Some(sprite), foot) = last {
                        brush.place(sprite, origin, foot);
                    }
                });
            }
            LayerKind::Objects { .. } => shared.objects.shown[layer.0].near(view, |object| {
                let placement = Some(object.placement);
                if let Some(sprite) = self.placed(map, object.tile, placement, seconds) {
                    let foot = object.foot + depth_offset(map, object.tile);
                    let tint = brush.tint;
                    brush.tint.a = (f32::from(tint.a) * object.opacity + 0.5) as u8;
                    brush.place(sprite, object.origin, foot);
                    brush.tint = tint;
                }
            }),
            LayerKind::Image {
                image: Some(index),
                repeat,
            } => {
                let size = map.data().images[index].size.map(|n| n as f32);
                let sprite = Sprite::new(self.id(index), size.map(|n| n / 2.0), size);
                let starts = |i: usize| {
                    copies(
                        shared.settings[layer.0].offset[i],
                        units(size[i]),
                        [view.min[i], view.max[i]],
                        repeat[i],
                    )
                };
                for y in starts(Y) {
                    starts(X).for_each(|x| brush.place(sprite, [x, y], units(size[Y])));
                }
            }
            _ => {}
        }
    }
}

fn visible(map: &TileMap, range: impl RangeBounds<LayerId>) -> impl Iterator<Item = LayerId> {
    let settings = &map.shared.settings;
    let layers = (0..settings.len()).map(LayerId);
    layers.filter(move |layer| settings[layer.0].visible && range.contains(layer))
}

/// The y at which a tile stands, from its cell's origin.
fn foot(map: &TileMap, tile: Tile) -> i64 {
    let layout = &map.shared.layout;
    let plain = layout.cell[Y] / if layout.is_orthogonal() { 1 } else { 2 };
    let shapes = map.shared.shapes.of(tile, false).map(|(shape, _)| shape);
    middle_y(shapes).unwrap_or(plain) + depth_offset(map, tile)
}

fn depth_offset(map: &TileMap, tile: Tile) -> i64 {
    let data = map.tile_data(tile);
    let offset = data.and_then(|data| match data.properties.get("depth_offset")? {
        // A new property in Tiled is text until its type is changed.
        Property::Text(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    });
    offset.map_or(0, units)
}

/// Puts one layer's sprites on the canvas.
struct Brush<'a> {
    canvas: &'a mut dyn Canvas,
    /// The part of the layer that can be seen.
    view: Rect,
    /// How far parallax moves the layer.
    shift: Point,
    tint: Color,
    blend: Blend,
    by_depth: bool,
}

impl<'a> Brush<'a> {
    /// `None` if nothing would show.
    fn new(canvas: &'a mut dyn Canvas, map: &TileMap, layer: LayerId, tint: Color) -> Option<Self> {
        let settings = map.shared.settings.get(layer.0)?;
        let tint = <[u8; 4]>::from(tint);
        let tint =
            Color::from([0, 1, 2, 3].map(|i| (f32::from(tint[i]) * settings.tint[i] + 0.5) as u8));
        let shift = parallax_shift(
            canvas.space(),
            settings.parallax,
            map.data().parallax_origin,
        );
        let visible = canvas.visible();
        let view = Rect {
            min: visible.min.map(units),
            max: visible.max.map(units),
        };
        (tint.a > 0).then_some(Self {
            canvas,
            // A camera that snaps may move a sprite by half a pixel.
            view: view.grown(PIXEL / 2).moved(sub([0; 2], shift)),
            shift,
            tint,
            blend: settings.blend,
            by_depth: false,
        })
    }

    /// The sprite and its `foot` are measured from `origin`.
    #[inline]
    fn place(&mut self, mut sprite: Sprite, origin: Point, foot: i64) {
        let origin = add(origin, self.shift);
        if self.by_depth {
            self.canvas.set_depth(Some(pixels(origin[Y] + foot)));
        }
        sprite.center = add(origin, sprite.center.map(units)).map(pixels);
        self.canvas.sprite(sprite.tint(self.tint).blend(self.blend));
    }
}

/// How far parallax moves a layer. All its tiles move by the same whole units, and so stay flush.
fn parallax_shift(space: Space, parallax: [f32; 2], origin: [f32; 2]) -> Point {
    let Space::World(camera) = space else {
        return [0; 2];
    };
    let snap = |n: f64| if camera.snap { (n + 0.5).floor() } else { n };
    [X, Y].map(|i| {
        let distance = snap(camera.position[i].into()) - f64::from(origin[i]);
        units(snap(distance * (1.0 - f64::from(parallax[i]))))
    })
}

/// Along one axis, where each copy of an image that is in view starts.
fn copies(start: i64, length: i64, view: [i64; 2], repeat: bool) -> impl Iterator<Item = i64> {
    let [first, last] = view.map(|edge| (edge - start).div_euclid(length.max(1)));
    let (first, last) = if repeat {
        (first, last.min(first + MOST_REPEATS - 1))
    } else {
        (first.max(0), last.min(0))
    };
    (first..=last)
        .filter(move |_| length > 0)
        .map(move |copy| start + copy * length)
}
