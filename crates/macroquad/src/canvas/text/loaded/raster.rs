//! Turns a glyph's outline into coverage.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use read_fonts::model::Font;
use read_fonts::model::glyph::outline::{ControlBoundsSink, DrawOptions, PathSink};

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
    brush: Brush,
    /// Where an outline is worked out.
    memory: Vec<u8>,
}

struct Brush {
    coverage: Rasterizer,
    /// From the font's units to texels.
    scale: f32,
    shift: [f32; 2],
    start: Point,
    pen: Point,
}

impl Raster {
    pub(super) fn new() -> Self {
        let brush = Brush {
            coverage: Rasterizer::new(LONGEST.into(), LONGEST.into()),
            scale: 0.0,
            shift: [0.0; 2],
            start: Point::default(),
            pen: Point::default(),
        };
        Self {
            brush,
            memory: vec![0; 1 << 16],
        }
    }

    /// Draws a glyph `em` pixels to the em, `nudge` pixels to the right, with a clear texel all
    /// round. `None` for one with no ink.
    pub(super) fn draw(&mut self, font: &Font, glyph: u16, em: f32, nudge: f32) -> Option<Extent> {
        let outline = font.outline_glyphs().get(glyph.into())?;
        let needed = outline.required_memory_size();
        self.memory.resize(self.memory.len().max(needed), 0);
        let mut trace = |sink: &mut dyn PathSink| {
            let memory = self.memory.as_mut_slice().into();
            outline.draw(&DrawOptions::new(), memory, sink).ok()
        };
        let mut bounds = ControlBoundsSink::default();
        trace(&mut bounds)?;
        let ink = bounds.bounding_box()?;
        let (low, high) = ([ink.x_min, -ink.y_max], [ink.x_max, -ink.y_min]);
        let brush = &mut self.brush;
        let wanted = em / f32::from(font.units_per_em());
        let longest = (high[0] - low[0]).max(high[1] - low[1]).max(1.0);
        brush.scale = wanted.min(f32::from(LONGEST - 5) / longest);

        let nudge = [nudge, 0.0];
        let corner = [0, 1].map(|axis| (low[axis] * brush.scale + nudge[axis]).floor() - 1.0);
        let size = [0, 1].map(|axis| {
            let side = (high[axis] * brush.scale + nudge[axis]).ceil() + 1.0 - corner[axis];
            (side as u16).clamp(2, LONGEST)
        });
        brush.shift = [0, 1].map(|axis| nudge[axis] - corner[axis]);
        brush.coverage.reset(size[0].into(), size[1].into());
        trace(brush)?;
        Some(Extent {
            corner,
            size,
            stretch: wanted / brush.scale,
        })
    }

    /// The x, y and coverage from 0 to 1 of each texel of the glyph last drawn.
    pub(super) fn for_each_texel(&self, texel: impl FnMut(u32, u32, f32)) {
        self.brush.coverage.for_each_pixel_2d(texel);
    }
}

impl Brush {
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

impl PathSink for Brush {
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
