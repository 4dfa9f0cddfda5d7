//! Sets a line of text in the built-in font, or in loaded ones.

mod builtin;
#[cfg(feature = "fonts")]
mod cache;
#[cfg(feature = "fonts")]
mod face;
#[cfg_attr(not(feature = "fonts"), path = "text/none_loaded.rs")]
mod loaded;
#[cfg(feature = "fonts")]
mod raster;
mod strokes;

use kumiki_services::{Align, FontData, FontId, TextStyle};

use self::builtin::{ADVANCE, Builtin};
use self::loaded::Loaded;
use super::atlas::{Atlas, Place};
use super::projection::Projection;
use super::quad::Quad;
use super::shapes::positive;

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

    pub(super) fn width(&self, text: &str, style: TextStyle) -> f32 {
        let size = style.size.max(0.0);
        match self.loaded.find(style.font) {
            Some(font) => self.loaded.width(font, text, size),
            None => text.chars().count() as f32 * size * ADVANCE,
        }
    }

    /// Gives `put` the page and the quad of each glyph.
    pub(super) fn draw(
        &mut self,
        text: &str,
        [x, top]: [f32; 2],
        style: TextStyle,
        to: &Projection,
        atlas: &mut Atlas,
        mut put: impl FnMut(u16, Quad),
    ) {
        if !positive([style.size, to.scale[1]]) {
            return;
        }
        let left = match style.align {
            Align::Left => x,
            Align::Center => x - self.width(text, style) / 2.0,
            Align::Right => x - self.width(text, style),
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
            return self
                .loaded
                .draw((font, style.size), text, [left, top], to, atlas, put);
        }
        for (column, character) in text.chars().enumerate().filter(|&(_, c)| c != ' ') {
            let (page, quad) = builtin(character, column as f32 * style.size * ADVANCE);
            put(page, quad);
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
