//! Sets a line of text in the built-in font, or in loaded ones.

mod builtin;
#[cfg_attr(not(feature = "fonts"), path = "text/none_loaded.rs")]
mod loaded;
mod strokes;

use kumiki_services::{Align, FontData, FontId, TextStyle};

use self::builtin::{ADVANCE, Builtin};
use self::loaded::Loaded;
pub(super) use self::loaded::runs_leftwards;
use super::atlas::{Atlas, Place};
use super::projection::Projection;
use super::quad::Quad;
use super::shapes::positive;

/// The spaces that a tab is as wide as.
const TAB: usize = 4;

/// Characters that only steer breaking, joining, direction or the choice of a glyph.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// The cells of the built-in font that a character takes.
fn cells(character: char) -> usize {
    match character {
        '\t' => TAB,
        _ => usize::from(!is_invisible(character)),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) style: TextStyle,
    /// Whether its paragraph runs right to left.
    #[cfg_attr(not(feature = "fonts"), expect(dead_code))]
    pub(super) leftwards: bool,
}

impl<'a> Line<'a> {
    /// A line that is a paragraph by itself.
    pub(super) fn alone(text: &'a str, style: TextStyle) -> Self {
        Self {
            text,
            style,
            leftwards: runs_leftwards(text),
        }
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
