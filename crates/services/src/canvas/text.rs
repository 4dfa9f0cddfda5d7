//! How text looks.

use super::Color;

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

/// The size, colour and alignment of text.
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
    /// The height of a line.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Which part of the line stands at its position.
    pub align: Align,
}

impl TextStyle {
    /// White text, aligned left, in lines `size` high.
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            color: Color::WHITE,
            align: Align::Left,
        }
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
