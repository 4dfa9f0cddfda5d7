//! Sets a line in loaded fonts, each character in the first of a chain that has it.

use std::iter;

use kumiki_services::{FontData, FontId};
use owned_ttf_parser::GlyphId;

use super::builtin::ADVANCE;
use super::cache::{Cache, Full};
use super::face::Face;
use super::raster::LONGEST;
use crate::canvas::atlas::{Atlas, Place};
use crate::canvas::projection::{Projection, round_up};
use crate::canvas::quad::{Kind, Quad};

/// How far down a line its baseline is. It is the built-in font's, and about that of Japanese.
const BASELINE: f32 = 0.875;
/// Up to this many device pixels to the em, whole pixels are too coarse to space letters evenly.
const FINELY_SPACED: f32 = 32.0;

#[derive(Default)]
pub(super) struct Loaded {
    faces: Vec<Face>,
    /// Made with the first font.
    cache: Option<Cache>,
    serials: u32,
    uncached: u64,
}

/// Characters that only steer breaking, joining or the choice of a glyph.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
}

/// Gives `mark` where each character starts, and its glyph if a font has one. Returns the width.
fn set<'f>(
    faces: &'f [Face],
    first: usize,
    text: &str,
    size: f32,
    mut mark: impl FnMut(f32, Option<(&'f Face, GlyphId)>),
) -> f32 {
    let next = |face: &&Face| faces.iter().find(|next| Some(next.id) == face.fallback);
    // Fonts may name one another in a ring.
    let chain = || iter::successors(Some(&faces[first]), next).take(faces.len());
    let (mut pen, mut last) = (0.0, None::<(&Face, GlyphId)>);
    for character in text.chars().filter(|&character| !is_invisible(character)) {
        let found = chain().find_map(|face| Some((face, face.glyph(character)?)));
        if let (Some((face, glyph)), Some((last_face, last_glyph))) = (found, last)
            && face.id == last_face.id
        {
            pen += face.kerning([last_glyph, glyph], size);
        }
        if !character.is_whitespace() {
            mark(pen, found);
        }
        pen += found.map_or(size * ADVANCE, |(face, glyph)| face.advance(glyph, size));
        last = found;
    }
    pen
}

impl Loaded {
    pub(super) fn insert(
        &mut self,
        id: FontId,
        font: FontData<'_>,
        atlas: &mut Atlas,
    ) -> Result<(), String> {
        let face = Face::new(id, self.serials, font)?;
        self.serials += 1;
        self.remove(id);
        self.faces.push(face);
        self.cache.get_or_insert_with(|| Cache::new(atlas));
        Ok(())
    }

    pub(super) fn remove(&mut self, id: FontId) {
        self.faces.retain(|face| face.id != id);
    }

    pub(super) fn find(&self, id: Option<FontId>) -> Option<usize> {
        self.faces.iter().position(|face| Some(face.id) == id)
    }

    pub(super) fn width(&self, font: usize, text: &str, size: f32) -> f32 {
        set(&self.faces, font, text, size, |_, _| ())
    }

    /// Gives `put` how far along each glyph is, and its page and quad, or `None` for a box.
    pub(super) fn draw(
        &mut self,
        (font, size): (usize, f32),
        text: &str,
        [left, top]: [f32; 2],
        to: &Projection,
        atlas: &mut Atlas,
        mut put: impl FnMut(f32, Option<(u16, Quad)>),
    ) {
        let Some(cache) = &mut self.cache else { return };
        set(&self.faces, font, text, size, |along, found| {
            let Some((face, glyph)) = found else {
                return put(along, None);
            };
            // The line starts on a whole pixel, so that its glyphs keep their looks as it moves.
            let (pen, nudge, pixels) = if face.pixelated {
                let pen = [
                    round_up(left) + round_up(along),
                    round_up(top) + round_up(size * BASELINE),
                ];
                (pen, 0.0, [1.0; 2])
            } else if to.is_upright() {
                let steps = if size * to.scale[1] <= FINELY_SPACED {
                    4.0
                } else {
                    1.0
                };
                let x =
                    round_up(to.to_device(0, left)) + round_up(along * to.scale[0] * steps) / steps;
                let y = round_up(to.to_device(1, top)) + round_up(size * BASELINE * to.scale[1]);
                (
                    [to.to_space(0, x.floor()), to.to_space(1, y)],
                    x - x.floor(),
                    to.scale,
                )
            } else {
                ([left + along, top + size * BASELINE], 0.0, to.scale)
            };
            let wanted = size * pixels[1];
            let em = wanted.min(LONGEST.into());
            match cache.get(
                face,
                glyph,
                (em * 4.0 + 0.5) as u16,
                (nudge * 4.0) as u8,
                atlas,
            ) {
                Ok(Some(picture)) => {
                    let (Place { page, region }, extent) = (picture.place, picture.extent);
                    let texel = pixels.map(|pixels| extent.stretch * (wanted / em) / pixels);
                    let half = [0, 1].map(|axis| f32::from(extent.size[axis]) * texel[axis] / 2.0);
                    let center = [0, 1]
                        .map(|axis| pen[axis] + extent.corner[axis] * texel[axis] + half[axis]);
                    let mut quad = Quad::new(Kind::Image, center, half, region);
                    quad.fill.nearest = face.pixelated;
                    put(along, Some((page, quad)));
                }
                Ok(None) => {}
                Err(Full) => {
                    self.uncached += 1;
                    put(along, None);
                }
            }
        });
    }

    pub(super) fn next_frame(&mut self) {
        if let Some(cache) = &mut self.cache {
            cache.frame += 1;
        }
    }

    pub(super) fn uncached(&self) -> u64 {
        self.uncached
    }

    pub(super) fn take_new_glyphs(&mut self, copy: &mut dyn FnMut(Place, &[[u8; 4]])) {
        if let Some(cache) = &mut self.cache {
            cache.take_new(copy);
        }
    }
}
