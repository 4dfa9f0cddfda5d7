//! Sets a line in loaded fonts.

mod face;
mod memo;
mod order;
mod pictures;
mod raster;
mod shaper;

use kumiki_services::{FontData, FontId, TextStyle};

use self::face::Face;
use self::memo::Memo;
use self::pictures::{Full, Pictures};
use self::raster::LONGEST;
use self::shaper::{Glyph, Ink, Request, Shaper};
use super::line::Line;
use crate::canvas::atlas::{Atlas, Place};
use crate::canvas::projection::{Projection, round_up};
use crate::canvas::quad::{Kind, Quad};

/// How far down a line its baseline is. It is the built-in font's, and about that of Japanese.
const BASELINE: f32 = 0.875;
/// Up to this many device pixels to the em, whole pixels are too coarse to space letters evenly.
const FINELY_SPACED: f32 = 32.0;
/// The glyphs that a frame can draw and measure without shaping any line twice.
const SHAPED_GLYPHS: usize = 32_768;

#[derive(Default)]
pub(super) struct Loaded {
    faces: Vec<Face>,
    /// Made with the first font.
    caches: Option<(Lines, Pictures)>,
    /// Goes up whenever a font comes or goes.
    changes: u32,
    uncached: u64,
}

/// Shaped lines.
struct Lines {
    shaper: Shaper,
    memo: Memo<Glyph>,
}

impl Lines {
    fn get(&mut self, faces: &mut [Face], changes: u32, face: usize, line: Line<'_>) -> &[Glyph] {
        let request = Request {
            text: line.text,
            face,
            weight: line.style.weight,
            leftwards: line.leftwards,
        };
        let shape = |glyphs: &mut _| self.shaper.shape(faces, request, glyphs);
        self.memo.get((changes, request), shape)
    }
}

fn advance(glyph: &Glyph, face: &Face, size: f32) -> f32 {
    if face.pixelated {
        (glyph.advance * size).round()
    } else {
        glyph.advance * size
    }
}

/// Where a glyph's picture goes.
struct Pen {
    /// Its origin, on the baseline.
    at: [f32; 2],
    /// The part of a pixel that its picture is drawn to the right of that.
    nudge: f32,
    /// The picture's pixels to a unit of the space.
    pixels: [f32; 2],
}

impl Pen {
    /// For a glyph so far right and `down` from a line's top left corner. The line starts on a whole
    /// pixel, so that its glyphs keep their looks as it moves.
    fn new(
        [left, top]: [f32; 2],
        [along, down]: [f32; 2],
        size: f32,
        pixelated: bool,
        to: &Projection,
    ) -> Self {
        let mut pen = Self {
            at: [left + along, top + down],
            nudge: 0.0,
            pixels: to.scale,
        };
        if pixelated {
            pen.at = [
                round_up(left) + round_up(along),
                round_up(top) + round_up(down),
            ];
            pen.pixels = [1.0; 2];
        } else if to.is_upright() {
            let steps = if size * to.scale[1] <= FINELY_SPACED {
                4.0
            } else {
                1.0
            };
            let x = round_up(to.to_device(0, left)) + round_up(along * to.scale[0] * steps) / steps;
            let y = round_up(to.to_device(1, top)) + round_up(down * to.scale[1]);
            pen.at = [to.to_space(0, x.floor()), to.to_space(1, y)];
            pen.nudge = x - x.floor();
        }
        pen
    }

    /// The page and quad of a glyph, unless it has no ink.
    fn quad(
        &self,
        face: &mut Face,
        glyph: u16,
        style: TextStyle,
        pictures: &mut Pictures,
        atlas: &mut Atlas,
    ) -> Result<Option<(u16, Quad)>, Full> {
        let wanted = style.size * self.pixels[1];
        let em = wanted.min(LONGEST.into());
        let (quarters, nudge) = ((em * 4.0 + 0.5) as u16, (self.nudge * 4.0) as u8);
        let picture = pictures.get((face, style.weight), glyph, quarters, nudge, atlas)?;
        Ok(picture.map(|picture| {
            let (Place { page, region }, extent) = (picture.place, picture.extent);
            let texel = self
                .pixels
                .map(|pixels| extent.stretch * (wanted / em) / pixels);
            let half = [0, 1].map(|axis| f32::from(extent.size[axis]) * texel[axis] / 2.0);
            let center =
                [0, 1].map(|axis| self.at[axis] + extent.corner[axis] * texel[axis] + half[axis]);
            let mut quad = Quad::new(Kind::Image, center, half, region);
            quad.fill.nearest = face.pixelated;
            (page, quad)
        }))
    }
}

impl Loaded {
    pub(super) fn insert(
        &mut self,
        id: FontId,
        font: FontData<'_>,
        atlas: &mut Atlas,
    ) -> Result<(), String> {
        let face = Face::new(id, self.changes, font)?;
        self.remove(id);
        self.faces.push(face);
        self.caches.get_or_insert_with(|| {
            let (shaper, memo) = (Shaper::new(), Memo::new(SHAPED_GLYPHS));
            (Lines { shaper, memo }, Pictures::new(atlas))
        });
        Ok(())
    }

    pub(super) fn remove(&mut self, id: FontId) {
        self.changes += 1;
        self.faces.retain(|face| face.id != id);
    }

    pub(super) fn find(&self, id: Option<FontId>) -> Option<usize> {
        self.faces.iter().position(|face| Some(face.id) == id)
    }

    pub(super) fn width(&mut self, font: usize, line: Line<'_>) -> f32 {
        let Some((lines, _)) = &mut self.caches else {
            return 0.0;
        };
        let glyphs = lines.get(&mut self.faces, self.changes, font, line);
        let size = line.style.size.max(0.0);
        glyphs.iter().fold(0.0, |width, glyph| {
            width + advance(glyph, &self.faces[glyph.face as usize], size)
        })
    }

    /// Gives `put` how far along each glyph is, and its page and quad, or `None` for a box.
    pub(super) fn draw(
        &mut self,
        font: usize,
        line: Line<'_>,
        corner: [f32; 2],
        to: &Projection,
        atlas: &mut Atlas,
        mut put: impl FnMut(f32, Option<(u16, Quad)>),
    ) {
        let Some((lines, pictures)) = &mut self.caches else {
            return;
        };
        let (size, mut along) = (line.style.size, 0.0);
        for glyph in lines.get(&mut self.faces, self.changes, font, line) {
            let face = &mut self.faces[glyph.face as usize];
            match glyph.ink {
                Ink::Blank => {}
                Ink::Box => put(along, None),
                Ink::Outline(id) => {
                    let [right, down] = glyph.offset;
                    let offset = [along + right * size, (BASELINE + down) * size];
                    let pen = Pen::new(corner, offset, size, face.pixelated, to);
                    match pen.quad(face, id, line.style, pictures, atlas) {
                        Ok(None) => {}
                        Ok(quad) => put(along, quad),
                        Err(Full) => {
                            self.uncached += 1;
                            put(along, None);
                        }
                    }
                }
            }
            along += advance(glyph, face, size);
        }
    }

    pub(super) fn next_frame(&mut self) {
        if let Some((_, pictures)) = &mut self.caches {
            pictures.frame += 1;
        }
    }

    pub(super) fn uncached(&self) -> u64 {
        self.uncached
    }

    pub(super) fn take_new_glyphs(&mut self, copy: &mut dyn FnMut(Place, &[[u8; 4]])) {
        if let Some((_, pictures)) = &mut self.caches {
            pictures.take_new(copy);
        }
    }
}
