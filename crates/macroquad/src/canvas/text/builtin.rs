//! Turns the built-in font's strokes into pictures, and places them.
//!
//! Small text is sharp only if its stems fall on whole pixels, so each small height gets pictures
//! of its own, with the grid bent to fit. Other heights share one set of distance fields.

use std::ops::RangeInclusive;

use super::strokes::{self, GLYPHS};
use crate::canvas::atlas::{Atlas, Bitmap, Place};
use crate::canvas::projection::Projection;
use crate::canvas::quad::{Kind, Quad};

/// The width of every character, as a part of the line's height.
pub(super) const ADVANCE: f32 = 0.75;

/// The line heights, in device pixels, that have pictures of their own.
const FITTED: RangeInclusive<usize> = 8..=24;

/// A distance field's texels to a unit of the grid. The shader knows this too.
const FIELD_TEXELS: f32 = 6.0;
/// A distance field's size in units: the grid, and one more all round.
const FIELD_UNITS: [f32; 2] = [6.0, 9.0];

/// The distance field of every glyph, then every glyph at each fitted height.
fn bitmaps() -> Vec<Bitmap> {
    let fields = GLYPHS.iter().map(|glyph| distance_field(glyph));
    let fitted = FITTED.flat_map(|height| GLYPHS.iter().map(move |glyph| fitted(glyph, height)));
    fields.chain(fitted).collect()
}

fn distance_field(glyph: &str) -> Bitmap {
    let size = FIELD_UNITS.map(|units| (units * FIELD_TEXELS) as usize);
    let place = |point: [u8; 2]| point.map(|unit| (f32::from(unit) + 1.0) * FIELD_TEXELS);
    paint(glyph, size, place, FIELD_TEXELS, FIELD_TEXELS)
}

fn fitted(glyph: &str, height: usize) -> Bitmap {
    let unit = height as f32 / 8.0;
    let pen = (unit * 0.9).round();
    // An even width has a pixel in the middle for `T` and `m`, and a pixel must part two letters.
    let room = (unit * 6.0).floor() - pen - 1.0;
    let half = ((unit * 4.0).round().min(room) / 2.0).floor();
    let quarter = (half / 2.0).floor();
    let columns = [0.0, quarter, half, half * 2.0 - quarter, half * 2.0];
    let row = (height as f32 - pen) / 7.0;
    let place = |[x, y]: [u8; 2]| {
        [columns[usize::from(x)], (f32::from(y) * row).round()].map(|edge| edge + pen / 2.0)
    };
    let size = [(half * 2.0 + pen) as usize, height];
    paint(glyph, size, place, pen / 2.0 + 0.5, 1.0)
}

/// White that is gone `reach` pixels from the middle of a stroke, and full `ramp` pixels sooner.
fn paint(
    glyph: &str,
    size: [usize; 2],
    place: impl Fn([u8; 2]) -> [f32; 2],
    reach: f32,
    ramp: f32,
) -> Bitmap {
    let mut pixels = vec![[0; 4]; size[0] * size[1]];
    for [from, to] in strokes::segments(glyph).map(|ends| ends.map(&place)) {
        let near = |axis: usize| {
            let end = (from[axis].max(to[axis]) + reach).ceil() as usize;
            (from[axis].min(to[axis]) - reach) as usize..end.min(size[axis])
        };
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let length_squared = (dx * dx + dy * dy).max(f32::EPSILON);
        for y in near(1) {
            for x in near(0) {
                let (px, py) = (x as f32 + 0.5 - from[0], y as f32 + 0.5 - from[1]);
                let along = ((px * dx + py * dy) / length_squared).clamp(0.0, 1.0);
                let (ex, ey) = (px - dx * along, py - dy * along);
                let ink = ((reach - (ex * ex + ey * ey).sqrt()) / ramp * 255.0 + 0.5) as u8;
                let pixel = &mut pixels[y * size[0] + x];
                *pixel = [ink.max(pixel[0]); 4];
            }
        }
    }
    Bitmap { size, pixels }
}

/// Where the atlas holds each of [`bitmaps`].
pub(super) struct Builtin(Vec<Place>);

impl Builtin {
    pub(super) fn new(atlas: &mut Atlas) -> Self {
        Self(
            bitmaps()
                .into_iter()
                .map(|bitmap| atlas.add(bitmap))
                .collect(),
        )
    }

    /// The page and quad for a character whose cell, `size` high, has its top left corner at `corner`.
    pub(super) fn glyph(
        &self,
        character: char,
        corner: [f32; 2],
        size: f32,
        to: &Projection,
    ) -> (u16, Quad) {
        let index = strokes::index(character);
        let center = [corner[0] + size * ADVANCE / 2.0, corner[1] + size / 2.0];
        let height = (size * to.scale[1]).round() as usize;
        if !FITTED.contains(&height) || !to.is_upright() {
            let half = FIELD_UNITS.map(|units| units * size / 16.0);
            let Place { page, region } = self.0[index];
            return (page, Quad::new(Kind::DistanceField, center, half, region));
        }

        let place = self.0[(1 + height - FITTED.start()) * GLYPHS.len() + index];
        let pixels = place.size().map(f32::from);
        let half = [0, 1].map(|axis| pixels[axis] / 2.0 / to.scale[axis]);
        let center = [0, 1].map(|axis| {
            // Not `round`: a centred glyph often lies exactly halfway, where noise would decide.
            let edge = (to.to_device(axis, center[axis]) - pixels[axis] / 2.0 + 0.4).floor();
            to.to_space(axis, edge) + half[axis]
        });
        (
            place.page,
            Quad::new(Kind::Image, center, half, place.region),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_characters_look_alike_at_any_height() {
        for set in bitmaps().chunks(GLYPHS.len()) {
            let distinct: HashSet<_> = set.iter().map(|bitmap| &bitmap.pixels).collect();
            assert_eq!(distinct.len(), GLYPHS.len());
        }
    }

    #[test]
    fn small_stems_and_bars_have_no_grey_edges() {
        for height in FITTED {
            let bitmap = fitted(GLYPHS[strokes::index('H')], height);
            let [width, _] = bitmap.size;
            let row = &bitmap.pixels[height / 5 * width..][..width];
            let column = bitmap.pixels.iter().skip(width / 2).step_by(width);
            let inks: HashSet<_> = row.iter().chain(column).map(|pixel| pixel[3]).collect();
            assert_eq!(inks, HashSet::from([0, 255]), "at {height} pixels");
            assert!((width as f32) < (height as f32 * ADVANCE).floor());
        }
    }

    #[test]
    fn what_is_not_printable_ascii_is_a_box() {
        for character in ['\n', '\u{7f}', 'é', '組'] {
            assert_eq!(strokes::index(character), GLYPHS.len() - 1);
        }
    }
}
