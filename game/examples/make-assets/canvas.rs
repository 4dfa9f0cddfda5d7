//! The painter: fills, bevels, glows and outlines shapes, and saves the result.

use std::{error::Error, fs, path::Path};

use crate::filter::filter;
use crate::noise::{noise, ramp};
use crate::palette::{Color, INK, Material, WHITE};
use crate::shape::{Point, Shape, point};

/// The direction towards the moon.
pub(crate) const LIGHT: Point = point(-0.45, -0.89);

#[derive(Clone, Copy)]
struct Pixel {
    color: Color,
    /// The distance to the nearest part, from which [`Canvas::rim`] finds the silhouette.
    to_part: f32,
}

pub(crate) struct Canvas {
    width: i32,
    height: i32,
    /// Pixels to a logical pixel.
    scale: f32,
    /// Whether paint that leaves the bottom comes back at the top.
    tiles: bool,
    pixels: Vec<Pixel>,
}

fn over(top: Color, under: Color) -> Color {
    let alpha = top.0[3] + under.0[3] * (1.0 - top.0[3]);
    // A clear pixel takes the hue of the last paint, or filtering would give sprites a dark fringe.
    let mut color = under.mix(top, if alpha > 0.0 { top.0[3] / alpha } else { 1.0 });
    color.0[3] = alpha;
    color
}

impl Canvas {
    /// A clear canvas at twice its logical size. The origin is in the middle.
    pub(crate) fn sprite(width: i32, height: i32) -> Self {
        Self::new(width * 2, height * 2, 2.0, false)
    }

    /// A canvas the size of the field that tiles from top to bottom. The origin is in the middle.
    pub(crate) fn background() -> Self {
        Self::new(480, 640, 1.0, true)
    }

    fn new(width: i32, height: i32, scale: f32, tiles: bool) -> Self {
        let clear = Pixel {
            color: WHITE.fade(0.0),
            to_part: f32::MAX,
        };
        let pixels = vec![clear; (width * height) as usize];
        Self {
            width,
            height,
            scale,
            tiles,
            pixels,
        }
    }

    /// Visits the pixels up to `reach` from `centre` along each axis.
    fn visit(&mut self, centre: Point, reach: f32, mut visit: impl FnMut(Point, &mut Pixel)) {
        let middle = point(self.width as f32 - 1.0, self.height as f32 - 1.0) * 0.5;
        let (centre, reach) = (centre * self.scale + middle, reach * self.scale + 2.0);
        let span = |at: f32, size: i32, wraps: bool| {
            let (from, to) = ((at - reach) as i32, (at + reach) as i32);
            if wraps && to - from < size {
                from..to
            } else {
                from.max(0)..to.min(size)
            }
        };
        for y in span(centre.y, self.height, self.tiles) {
            for x in span(centre.x, self.width, false) {
                let at = (point(x as f32, y as f32) - middle) * (1.0 / self.scale);
                let index = y.rem_euclid(self.height) * self.width + x;
                visit(at, &mut self.pixels[index as usize]);
            }
        }
    }

    /// Paints every pixel.
    pub(crate) fn wash(&mut self, paint: impl Fn(Point) -> Color) {
        self.visit(point(0.0, 0.0), 1e4, |p, pixel| {
            pixel.color = over(paint(p), pixel.color)
        });
    }

    /// Fills a shape with a colour worked out from each point and its depth inside the edge.
    pub(crate) fn shade(&mut self, shape: &Shape, paint: impl Fn(Point, f32) -> Color) {
        let scale = self.scale;
        self.visit(shape.centre, shape.radius, |p, pixel| {
            let depth = -shape.distance(p);
            let cover = 0.5 + depth * scale;
            if cover > 0.0 {
                pixel.color = over(paint(p, depth).fade(cover), pixel.color);
            }
        });
    }

    pub(crate) fn fill(&mut self, shape: &Shape, color: Color) {
        self.shade(shape, |_, _| color);
    }

    /// Fills a shape, and lets the colour die away over `reach` outside it.
    pub(crate) fn glow(&mut self, shape: &Shape, reach: f32, color: Color) {
        self.visit(shape.centre, shape.radius + reach, |p, pixel| {
            let near = (1.0 - shape.distance(p) / reach).clamp(0.0, 1.0);
            pixel.color = over(color.fade(near * near), pixel.color);
        });
    }

    /// A solid piece: it casts a shadow on earlier pieces, and has an outline and a bevel.
    pub(crate) fn part(&mut self, shape: &Shape, material: Material) {
        self.visit(shape.centre, shape.radius + 4.0, |p, pixel| {
            let shadow = 0.42 * ramp(2.0, -0.5, shape.distance(p + LIGHT * 1.1));
            pixel.color = pixel.color.mix(INK.fade(pixel.color.0[3]), shadow);
            pixel.to_part = pixel.to_part.min(shape.distance(p));
        });
        self.fill(&shape.grow(0.55), material.dark.mix(INK, 0.78));
        self.inlay(shape, material);
    }

    /// A bevelled surface that lies flush with what is under it.
    pub(crate) fn inlay(&mut self, shape: &Shape, material: Material) {
        self.shade(shape, |p, depth| {
            let facing = shape.slope(p).dot(LIGHT);
            let away = -(p - shape.centre).dot(LIGHT) / shape.radius;
            let swell = facing * ramp(4.5, 0.0, depth);
            let streak = noise(point(p.x * 4.0 + 3.0 * noise(p, 10.0), p.y * 0.3), 5.0);
            let tone = 0.3 + 0.4 * away - 0.25 * swell + material.grain * streak * 0.7;
            let bevel = facing * ramp(1.2, 0.4, depth);
            let body = material.light.mix(material.dark, tone);
            body.mix(material.shine, bevel * 0.85)
                .mix(material.dark, -bevel * 0.8)
        });
    }

    /// A light: white at the heart, `color` at the edge and round about.
    pub(crate) fn lamp(&mut self, shape: &Shape, thickness: f32, color: Color) {
        self.glow(shape, thickness * 1.2, color.fade(0.55));
        self.shade(shape, |_, depth| {
            color.mix(WHITE, 0.9 * ramp(0.0, thickness, depth))
        });
    }

    /// Puts a fine line of light behind all the parts painted so far.
    pub(crate) fn rim(&mut self, color: Color) {
        self.visit(point(0.0, 0.0), 1e4, |_, pixel| {
            let opacity =
                0.62 * ramp(1.4, 0.9, pixel.to_part) + 0.2 * ramp(2.4, 0.8, pixel.to_part);
            pixel.color = over(pixel.color, color.fade(opacity));
        });
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let (kind, channels) = if self.tiles {
            (png::ColorType::Rgb, 3)
        } else {
            (png::ColorType::Rgba, 4)
        };
        let mut bytes = Vec::new();
        for (index, pixel) in (0..).zip(&self.pixels) {
            let (x, y) = (index % self.width, index / self.width);
            let inset = x.min(y).min(self.width - 1 - x).min(self.height - 1 - y);
            // A glow that met the border would show the sprite's rectangle.
            let color = pixel.color.fade(inset as f32 / 2.0);
            bytes.extend(
                color.0[..channels]
                    .iter()
                    .map(|c| (c * 255.0).round() as u8),
            );
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(kind);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()?;
        // A palette, with as few colours as look the same, takes a third of the room.
        let arguments = ["--quality=0-97", "--speed=1", "--nofs", "--strip", "-"];
        fs::write(path, filter("pngquant", &arguments, &file)?)?;
        let path = path.to_str().ok_or("the folder's name is not UTF-8")?;
        filter("zopflipng", &["-y", path, path], &[]).map(drop)
    }
}
