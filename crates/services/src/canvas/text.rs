//! How text looks.

use super::Color;

/// Names a font. The game chooses the numbers, and [loads](super::Canvas::load_font) a file under each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FontId(pub u32);

/// Which part of a line of text stands at the position given for it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// The font, size, colour and alignment of text.
///
/// ```
/// use kumiki_services::{Align, Color, TextStyle};
///
/// const TITLE: TextStyle = TextStyle::new(32.0).color(Color::hex(0xffd700)).align(Align::Center);
/// assert_eq!(TITLE.size, 32.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The height of a line, without the gap between lines. It is a loaded font's em, as `font-size` is in CSS.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Which part of the line stands at its position.
    pub align: Align,
    /// A loaded font, or `None` for the canvas's own.
    pub font: Option<FontId>,
    /// How heavy the letters of a variable font are, as in CSS: 400 is regular and 700 is bold.
    pub weight: u16,
    /// From the top of one line of a paragraph to the top of the next, as a multiple of the size.
    pub line_spacing: f32,
}

impl TextStyle {
    /// White text, aligned left, in lines `size` high.
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            color: Color::WHITE,
            align: Align::Left,
            font: None,
            weight: 400,
            line_spacing: 1.25,
        }
    }

    /// Sets the font.
    #[must_use]
    pub const fn font(mut self, font: FontId) -> Self {
        self.font = Some(font);
        self
    }

    /// Sets the weight. A variable font takes the nearest that it has, and any other font has only one.
    #[must_use]
    pub const fn weight(mut self, weight: u16) -> Self {
        self.weight = weight;
        self
    }

    /// Sets the spacing of a paragraph's lines, as a multiple of the size. By default, 1.25.
    #[must_use]
    pub const fn line_spacing(mut self, multiple: f32) -> Self {
        self.line_spacing = multiple;
        self
    }

    /// Sets the colour.
    #[must_use]
    pub const fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Sets the alignment.
    #[must_use]
    pub const fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }
}
