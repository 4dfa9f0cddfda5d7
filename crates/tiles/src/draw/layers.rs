//! The part of each layer that can be seen.

use std::ops::RangeBounds;

use kumiki_services::{Canvas, Color, Space, Sprite};

use super::art::Art;
use crate::data::LayerKind;
use crate::geometry::{PIXEL, Point, Rect, X, Y, add, pixels, sub, units};
use crate::{LayerId, Tile, TileMap};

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
        for (index, settings) in map.shared.settings.iter().enumerate() {
            if settings.visible && layers.contains(&LayerId(index)) {
                self.draw_layer(canvas, map, LayerId(index), seconds, Color::WHITE);
            }
        }
    }

    /// Draws one tile or image layer, even a hidden one, with a further tint: a roof that fades when the player goes in.
    pub fn draw_layer(
        &self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        layer: LayerId,
        seconds: f32,
        tint: Color,
    ) {
        let Some(settings) = map.shared.settings.get(layer.0) else {
            return;
        };
        let tint = <[u8; 4]>::from(tint);
        let tint =
            Color::from([0, 1, 2, 3].map(|i| (f32::from(tint[i]) * settings.tint[i] + 0.5) as u8));
        if tint.a == 0 {
            return;
        }
        let shift = parallax_shift(
            canvas.space(),
            settings.parallax,
            map.data().parallax_origin,
        );
        let visible = canvas.visible();
        // A camera that snaps may move a sprite by half a pixel.
        let view = Rect {
            min: visible.min.map(units),
            max: visible.max.map(units),
        }
        .grown(PIXEL / 2);
        let view = view.moved(sub([0; 2], shift));
        let mut place = |mut sprite: Sprite, origin: Point| {
            let center = add(add(origin, shift), sprite.center.map(units));
            sprite.center = center.map(pixels);
            canvas.sprite(sprite.tint(tint));
        };
        match map.data().layers[layer.0].kind {
            LayerKind::Tiles(_) => {
                let mut last = (Tile::EMPTY, None);
                map.tiles_near(
                    layer,
                    view,
                    map.shared.picture_reach,
                    |(_, origin, tile)| {
                        if tile != last.0 {
                            last = (tile, self.in_cell(map, tile, seconds));
                        }
                        if let Some(sprite) = last.1 {
                            place(sprite, origin);
                        }
                    },
                );
            }
            LayerKind::Image {
                image: Some(index),
                repeat,
            } => {
                let size = map.data().images[index].size.map(|n| n as f32);
                let sprite = Sprite::new(self.id(index), size.map(|n| n / 2.0), size);
                let starts = |i: usize| {
                    copies(
                        settings.offset[i],
                        units(size[i]),
                        [view.min[i], view.max[i]],
                        repeat[i],
                    )
                };
                for y in starts(Y) {
                    starts(X).for_each(|x| place(sprite, [x, y]));
                }
            }
            _ => {}
        }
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
