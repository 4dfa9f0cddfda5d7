//! Turns a glyph's outline into coverage.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use owned_ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The longest side of a glyph's picture. Larger text is these pictures, enlarged.
pub(super) const LONGEST: u16 = 256;

/// Where a glyph's picture lies, in texels from the pen on the baseline.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) corner: [f32; 2],
    pub(super) size: [u16; 2],
    /// The pixels that a texel stands for. Above 1 only for a glyph past [`LONGEST`].
    pub(super) stretch: f32,
}

pub(super) struct Raster {
    coverage: Rasterizer,
    /// From the font's units to texels.
    scale: f32,
    shift: [f32; 2],
    start: Point,
    pen: Point,
}

impl Raster {
    pub(super) fn new() -> Self {
        Self {
            coverage: Rasterizer::new(LONGEST.into(), LONGEST.into()),
            scale: 0.0,
            shift: [0.0; 2],
            start: Point::default(),
            pen: Point::default(),
        }
    }

    /// Draws a glyph `em` pixels to the em, `nudge` pixels to the right, with a clear texel all
    /// round. `None` for one with no ink.
    pub(super) fn draw(
        &mut self,
        font: &Face<'_>,
        glyph: GlyphId,
        em: f32,
        nudge: f32,
    ) -> Option<Extent> {
        let ink = font.glyph_bounding_box(glyph)?;
        let low = [f32::from(ink.x_min), -f32::from(ink.y_max)];
        let high = [f32::from(ink.x_max), -f32::from(ink.y_min)];
        let wanted = em / f32::from(font.units_per_em());
        let longest = (high[0] - low[0]).max(high[1] - low[1]).max(1.0);
        self.scale = wanted.min(f32::from(LONGEST - 5) / longest);

        let nudge = [nudge, 0.0];
        let corner = [0, 1].map(|axis| (low[axis] * self.scale + nudge[axis]).floor() - 1.0);
        let size = [0, 1].map(|axis| {
            let side = (high[axis] * self.scale + nudge[axis]).ceil() + 1.0 - corner[axis];
            (side as u16).clamp(2, LONGEST)
        });
        self.shift = [0, 1].map(|axis| nudge[axis] - corner[axis]);
        self.coverage.reset(size[0].into(), size[1].into());
        font.outline_glyph(glyph, self)?;
        Some(Extent {
            corner,
            size,
            stretch: wanted / self.scale,
        })
    }

    /// The x, y and coverage from 0 to 1 of each texel of the glyph last drawn.
    pub(super) fn for_each_texel(&self, texel: impl FnMut(u32, u32, f32)) {
        self.coverage.for_each_pixel_2d(texel);
    }

    /// A damaged font's points may lie anywhere, and the rasterizer trusts them.
    fn place(&self, x: f32, y: f32) -> Point {
        let (width, height) = self.coverage.dimensions();
        point(
            (x * self.scale + self.shift[0])
                .max(0.5)
                .min(width as f32 - 0.5),
            (self.shift[1] - y * self.scale)
                .max(0.5)
                .min(height as f32 - 0.5),
        )
    }
}

impl OutlineBuilder for Raster {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = self.place(x, y);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.place(x, y);
        self.coverage.draw_line(self.pen, end);
        self.pen = end;
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, end) = (self.place(x1, y1), self.place(x, y));
        self.coverage.draw_quad(self.pen, control, end);
        self.pen = end;
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, end) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.coverage.draw_cubic(self.pen, first, second, end);
        self.pen = end;
    }

    fn close(&mut self) {
        self.coverage.draw_line(self.pen, self.start);
        self.pen = self.start;
    }
}
