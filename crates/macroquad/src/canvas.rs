//! The [`Canvas`]: every call becomes quads in one batch. Only `renderer` touches OpenGL.

mod atlas;
mod batch;
mod decode;
mod font;
mod renderer;
mod strokes;
#[cfg(test)]
mod tests;

use std::fmt;

use kumiki_services::{Align, Blend, Canvas, Color, ImageId, Layer, Sprite, TextStyle};

pub(crate) use self::atlas::MAX_SIDE;
use self::atlas::{Bitmap, Region};
use self::batch::{Batch, Kind, Quad};
use self::font::Font;
pub(crate) use self::renderer::Renderer;
use crate::error::{Cause, Error};
use crate::letterbox::Letterbox;
use crate::library::Library;

const MISSING: Color = Color::hex(0xff_00_ff);

/// The images that set-up has loaded so far.
#[derive(Default)]
pub(crate) struct Images {
    places: Library<usize>,
    bitmaps: Vec<Bitmap>,
}

impl Images {
    pub(crate) fn load(&mut self, id: ImageId, png: &[u8]) -> Result<(), Cause> {
        let bitmap = decode::read_png(png)?;
        self.places.insert(id.0, self.bitmaps.len())?;
        self.bitmaps.push(bitmap);
        Ok(())
    }
}

/// The [`Canvas`] of the window. A frame is one draw call, whatever is in it.
///
/// - The field is scaled to fit the window, between black bars, and all drawing is clipped to it.
/// - Rectangles, upright lines and small text are moved to whole device pixels, to stay sharp.
///   Sprites and circles go exactly where they are put.
/// - Every character is three quarters of the text's size wide. What is not printable ASCII is
///   drawn as a box.
/// - A sprite whose image was never loaded is drawn as a magenta box, and counted.
pub struct Screen {
    field: [f32; 2],
    letterbox: Letterbox,
    batch: Batch,
    /// Where in `regions` each image is.
    places: Library<usize>,
    regions: Vec<Region>,
    font: Font,
    peak: usize,
    missing: u64,
}

/// How full a [`Screen`] is, in quads. A sprite, a shape and a letter are one quad each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenStats {
    /// The quads drawn so far in this frame.
    pub live: usize,
    /// The most quads in any frame.
    pub peak: usize,
    /// The quads that a frame holds before it has to grow.
    pub capacity: usize,
    /// Sprites, in all frames, whose image was never loaded.
    pub missing: u64,
}

impl Screen {
    /// The screen, and the atlas that its quads refer to.
    pub(crate) fn new(
        field: [f32; 2],
        capacity: usize,
        images: Images,
    ) -> Result<(Self, Bitmap), Error> {
        let glyphs = font::bitmaps();
        let all: Vec<_> = images.bitmaps.iter().chain(&glyphs).collect();
        let (atlas, mut regions) = atlas::pack(&all).ok_or(Error::AtlasFull)?;
        let screen = Self {
            field,
            letterbox: Letterbox::new(field, field),
            batch: Batch::with_capacity(capacity),
            places: images.places,
            font: Font(regions.split_off(images.bitmaps.len())),
            regions,
            peak: 0,
            missing: 0,
        };
        Ok((screen, atlas))
    }

    /// Starts a frame in a window of so many device pixels.
    pub(crate) fn begin(&mut self, window: [f32; 2]) -> Letterbox {
        self.peak = self.stats().peak;
        self.batch.clear();
        self.letterbox = Letterbox::new(self.field, window);
        self.letterbox
    }

    /// How full the screen is.
    pub fn stats(&self) -> ScreenStats {
        ScreenStats {
            live: self.batch.len(),
            peak: self.peak.max(self.batch.len()),
            capacity: self.batch.capacity(),
            missing: self.missing,
        }
    }

    #[cold]
    fn missing_sprite(&mut self, sprite: Sprite) {
        self.missing += 1;
        self.rect(sprite.center, sprite.size.map(f32::abs), MISSING);
    }
}

/// False for NaN too.
fn positive(lengths: [f32; 2]) -> bool {
    lengths[0] > 0.0 && lengths[1] > 0.0
}

impl Canvas for Screen {
    fn size(&self) -> [f32; 2] {
        self.field
    }

    fn layer(&self) -> Layer {
        self.batch.layer()
    }

    fn set_layer(&mut self, layer: Layer) {
        self.batch.set_layer(layer);
    }

    #[inline]
    fn sprite(&mut self, sprite: Sprite) {
        let Some(&place) = self.places.get(sprite.image.0) else {
            return self.missing_sprite(sprite);
        };
        let kind = match sprite.blend {
            Blend::Additive => Kind::AdditiveImage,
            _ => Kind::Image,
        };
        let half = [sprite.size[0] / 2.0, sprite.size[1] / 2.0];
        let quad = Quad {
            rotation: sprite.rotation,
            ..Quad::new(kind, sprite.center, half, self.regions[place])
        };
        self.batch.push(quad, sprite.tint);
    }

    fn rect(&mut self, center: [f32; 2], size: [f32; 2], color: Color) {
        if !positive(size) {
            return;
        }
        // Each edge is snapped on its own, so that rectangles that share one leave no gap. Cutting
        // them off just outside the field keeps a huge one within what the GPU can place exactly.
        let corner = |side: f32| {
            self.letterbox.snap([0, 1].map(|axis| {
                let (field, pixel) = (self.field[axis], self.letterbox.scale[axis].recip());
                (center[axis] + side * size[axis]).clamp(-pixel, field + pixel)
            }))
        };
        let (low, high, scale) = (corner(-0.5), corner(0.5), self.letterbox.scale);
        let half = [0, 1].map(|axis| (high[axis] - low[axis]).max(1.0) / 2.0 / scale[axis]);
        let center = [0, 1].map(|axis| low[axis] / scale[axis] + half[axis]);
        self.batch
            .push(Quad::new(Kind::Box, center, half, [0; 4]), color);
    }

    fn line(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, color: Color) {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let center = [from[0] + dx / 2.0, from[1] + dy / 2.0];
        let size = [dx.hypot(dy), thickness];
        if !positive(size) {
            return;
        }
        if dx == 0.0 || dy == 0.0 {
            // Whole pixels, or lines of one thickness would differ by where they lie.
            let scale = self.letterbox.scale[usize::from(dy == 0.0)];
            let (long, thick) = (size[0], (thickness * scale).round().max(1.0) / scale);
            let size = if dy == 0.0 {
                [long, thick]
            } else {
                [thick, long]
            };
            return self.rect(center, size, color);
        }
        let quad = Quad {
            rotation: dy.atan2(dx),
            ..Quad::new(Kind::Box, center, size.map(|length| length / 2.0), [0; 4])
        };
        self.batch.push(quad, color);
    }

    fn circle(&mut self, center: [f32; 2], radius: f32, color: Color) {
        self.circle_outline(center, radius, radius, color);
    }

    fn circle_outline(&mut self, center: [f32; 2], radius: f32, thickness: f32, color: Color) {
        if positive([radius, thickness]) {
            let hole = ((1.0 - thickness / radius) * f32::from(u16::MAX)) as u16;
            let quad = Quad::new(Kind::Ring, center, [radius; 2], [hole, 0, 0, 0]);
            self.batch.push(quad, color);
        }
    }

    fn text(&mut self, text: &str, position: [f32; 2], style: TextStyle) {
        let width = self.text_width(text, style.size);
        if !positive([width, style.size]) {
            return;
        }
        let left = match style.align {
            Align::Left => position[0],
            Align::Center => position[0] - width / 2.0,
            Align::Right => position[0] - width,
        };
        for (column, character) in text.chars().enumerate().filter(|&(_, c)| c != ' ') {
            let corner = [
                left + column as f32 * style.size * font::ADVANCE,
                position[1],
            ];
            let quad = self
                .font
                .glyph(character, corner, style.size, self.letterbox);
            self.batch.push(quad, style.color);
        }
    }

    fn text_width(&self, text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * size.max(0.0) * font::ADVANCE
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen")
            .field("size", &self.field)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
