//! What all the handles to a screen share: this frame's quads, and the pictures that they show.

use kumiki_services::{Blend, Bounds, Color, ImageData, ImageId, Space, Sprite};

use super::atlas::Atlas;
use super::batch::Batch;
use super::images::{Image, Images};
use super::projection::{Layout, Projection, View, round_up};
use super::quad::{Fill, Kind, Mode, Quad};
use super::text::{Fonts, Line};
use super::{decode, shapes};
use crate::error::Cause;

const MISSING: Color = Color::hex(0xff_00_ff);

/// How full a [`Screen`](crate::Screen) is. A sprite, a shape and a letter are one quad each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenStats {
    /// The quads drawn so far in this frame.
    pub live: usize,
    /// The most quads in any frame.
    pub peak: usize,
    /// The quads that a frame holds before it has to grow.
    pub capacity: usize,
    /// Sprites, in all frames, whose image was not loaded.
    pub missing: u64,
    /// Letters, in all frames, drawn as a box because that frame alone filled the glyph cache.
    pub uncached_glyphs: u64,
    /// The bytes of the textures that hold the images and glyphs.
    pub texture_bytes: usize,
    /// The OpenGL draw calls of the last frame.
    pub draw_calls: usize,
}

pub(super) struct Scene {
    pub(super) layout: Layout,
    /// That of the batch's present space.
    pub(super) projection: Projection,
    pub(super) batch: Batch,
    pub(super) atlas: Atlas,
    pub(super) images: Images,
    pub(super) fonts: Fonts,
    pub(super) draw_calls: usize,
    peak: usize,
    missing: u64,
}

impl Scene {
    pub(super) fn new(field: [f32; 2], whole_scale: bool, capacity: usize) -> Self {
        let layout = Layout {
            field,
            whole_scale,
            window: field,
            dpi: 1.0,
            margin: [0.0; 4],
        };
        let mut atlas = Atlas::default();
        Self {
            layout,
            projection: layout.project(Space::Canvas),
            batch: Batch::with_capacity(capacity),
            fonts: Fonts::new(&mut atlas),
            atlas,
            images: Images::default(),
            draw_calls: 0,
            peak: 0,
            missing: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.peak = self.peak.max(self.batch.len());
        self.batch.clear();
        self.fonts.next_frame();
        self.free_unused();
        self.project();
    }

    pub(super) fn project(&mut self) {
        self.projection = self.layout.project(self.batch.view().space);
    }

    pub(super) fn set_view(&mut self, space: Space, clip: Option<Bounds>) {
        self.batch.set_view(View { space, clip });
        self.project();
    }

    pub(super) fn stats(&self) -> ScreenStats {
        ScreenStats {
            live: self.batch.len(),
            peak: self.peak.max(self.batch.len()),
            capacity: self.batch.capacity(),
            missing: self.missing,
            uncached_glyphs: self.fonts.uncached(),
            texture_bytes: self
                .atlas
                .sides()
                .flatten()
                .map(|side| usize::from(side).pow(2) * 4)
                .sum(),
            draw_calls: self.draw_calls,
        }
    }

    pub(super) fn load_image(&mut self, id: ImageId, image: ImageData<'_>) -> Result<(), Cause> {
        let bitmap = decode::read(image)?;
        self.unload_image(id);
        let (place, nearest) = (self.atlas.add(bitmap), image.nearest);
        self.images.insert(id, Image { place, nearest });
        Ok(())
    }

    pub(super) fn unload_image(&mut self, id: ImageId) {
        self.images.remove(id);
        self.free_unused();
    }

    /// An unloaded image keeps its room for as long as a quad might show it.
    fn free_unused(&mut self) {
        if self.batch.len() == 0 {
            self.images
                .take_removed()
                .for_each(|place| self.atlas.free(place));
        }
    }

    #[inline]
    pub(super) fn sprite(&mut self, sprite: &Sprite) {
        let Some(&Image { place, nearest }) = self.images.get(sprite.image) else {
            return self.missing_sprite(sprite);
        };
        let Some(region) = place.part(sprite.region) else {
            return;
        };
        let half = [sprite.size[0] / 2.0, sprite.size[1] / 2.0];
        let center = if self.projection.snap || sprite.pivot != [0.5; 2] {
            middle(*sprite, self.projection.snap)
        } else {
            sprite.center
        };
        let quad = Quad {
            center,
            half,
            rotation: sprite.rotation,
            fill: Fill {
                kind: Kind::Image,
                additive: sprite.blend == Blend::Additive,
                nearest,
                transposed: sprite.transposed,
            },
            region,
            color: sprite.tint.into(),
            flash: sprite.flash.into(),
        };
        self.batch.push(place.page, sprite.blend.into(), quad);
    }

    #[cold]
    fn missing_sprite(&mut self, sprite: &Sprite) {
        self.missing += 1;
        let size = sprite.size.map(f32::abs);
        self.shape(
            shapes::rect(sprite.middle(), size, &self.projection),
            MISSING,
        );
    }

    pub(super) fn shape(&mut self, quad: Option<Quad>, color: Color) {
        if let Some(quad) = quad {
            self.batch.push_shape(quad.colored(color));
        }
    }

    pub(super) fn text(&mut self, line: Line<'_>, position: [f32; 2]) {
        let put = |page, quad: Quad| {
            self.batch
                .push(page, Mode::Cover, quad.colored(line.style.color));
        };
        self.fonts
            .draw(line, position, &self.projection, &mut self.atlas, put);
    }
}

/// Where a sprite's middle is. With `snap`, its top left corner before rotation is on whole units.
#[inline(never)]
fn middle(mut sprite: Sprite, snap: bool) -> [f32; 2] {
    if snap {
        sprite.center = [0, 1].map(|axis| {
            let (pivot, size) = (sprite.pivot[axis], sprite.size[axis]);
            let from_corner = pivot * size - size.min(0.0);
            round_up(sprite.center[axis] - from_corner) + from_corner
        });
    }
    sprite.middle()
}
