//! Sets a line of text in the built-in font, or in loaded ones.

mod builtin;
mod line;
#[cfg_attr(not(feature = "fonts"), path = "text/none_loaded.rs")]
mod loaded;
mod strokes;

use kumiki_services::{Align, FontData, FontId};

use self::builtin::{ADVANCE, Builtin};
pub(super) use self::line::{Line, runs_leftwards};
use self::line::{TAB, is_invisible};
use self::loaded::Loaded;
use super::atlas::{Atlas, Place};
use super::projection::Projection;
use super::quad::Quad;
use super::shapes::positive;

/// The cells of the built-in font that a character takes.
fn cells(character: char) -> usize {
    match character {
        '\t' => TAB,
        _ => usize::from(!is_invisible(character)),
    }
}

pub(super) struct Fonts {
    builtin: Builtin,
    loaded: Loaded,
}

impl Fonts {
    pub(super) fn new(atlas: &mut Atlas) -> Self {
        Self {
            builtin: Builtin::new(atlas),
            loaded: Loaded::default(),
        }
    }

    pub(super) fn load(
        &mut self,
        id: FontId,
        font: FontData<'_>,
        atlas: &mut Atlas,
    ) -> Result<(), String> {
        self.loaded.insert(id, font, atlas)
    }

    pub(super) fn unload(&mut self, id: FontId) {
        self.loaded.remove(id);
    }

    pub(super) fn width(&mut self, line: Line<'_>) -> f32 {
        if let Some(font) = self.loaded.find(line.style.font) {
            return self.loaded.width(font, line);
        }
        let cells: usize = line.text.chars().map(cells).sum();
        cells as f32 * line.style.size.max(0.0) * ADVANCE
    }

    /// Gives `put` the page and the quad of each glyph.
    pub(super) fn draw(
        &mut self,
        line: Line<'_>,
        [x, top]: [f32; 2],
        to: &Projection,
        atlas: &mut Atlas,
        mut put: impl FnMut(u16, Quad),
    ) {
        let style = line.style;
        if !positive([style.size, to.scale[1]]) {
            return;
        }
        let left = match style.align {
            Align::Left => x,
            Align::Center => x - self.width(line) / 2.0,
            Align::Right => x - self.width(line),
        };
        let builtin = |character, offset: f32| {
            self.builtin
                .glyph(character, [left + offset, top], style.size, to)
        };
        if let Some(font) = self.loaded.find(style.font) {
            let put = |offset, glyph: Option<_>| {
                let (page, quad) =
                    glyph.unwrap_or_else(|| builtin(char::REPLACEMENT_CHARACTER, offset));
                put(page, quad);
            };
            return self.loaded.draw(font, line, [left, top], to, atlas, put);
        }
        let mut column = 0;
        for character in line.text.chars() {
            if !character.is_whitespace() && !is_invisible(character) {
                let (page, quad) = builtin(character, column as f32 * style.size * ADVANCE);
                put(page, quad);
            }
            column += cells(character);
        }
    }

    pub(super) fn next_frame(&mut self) {
        self.loaded.next_frame();
    }

    pub(super) fn uncached(&self) -> u64 {
        self.loaded.uncached()
    }

    pub(super) fn take_new_glyphs(&mut self, copy: &mut dyn FnMut(Place, &[[u8; 4]])) {
        self.loaded.take_new_glyphs(copy);
    }
}
