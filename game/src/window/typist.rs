//! Wraps formatted text into a box on the canvas, with no buffer, however long the text.

use std::fmt::{self, Write};

use kumiki_rules::{FIELD, Hue};
use kumiki_services::{Canvas, TextStyle};

const MARGIN: f32 = 10.0;
/// In characters, for each line of a paragraph but its first.
const INDENT: usize = 2;

pub(super) struct Typist<'a> {
    canvas: &'a mut dyn Canvas,
    style: TextStyle,
    advance: f32,
    columns: usize,
    column: usize,
    y: f32,
    bottom: f32,
    /// How many more times the present paragraph may wrap.
    wraps: usize,
}

impl<'a> Typist<'a> {
    /// Darkens the field's whole width from `top` to `bottom`, and starts at its top left.
    pub(super) fn on_panel(canvas: &'a mut dyn Canvas, top: f32, bottom: f32, size: f32) -> Self {
        let centre = [FIELD.x / 2.0, (top + bottom) / 2.0];
        canvas.rect(
            centre,
            [FIELD.x, bottom - top],
            Hue::Night.color().faded(0.82),
        );
        let advance = canvas.text_width("m", size);
        Self {
            canvas,
            style: TextStyle::new(size),
            advance,
            columns: ((FIELD.x - 2.0 * MARGIN) / advance) as usize,
            column: 0,
            y: top + 6.0,
            bottom: bottom - 4.0,
            wraps: 0,
        }
    }

    /// Types at most `lines` lines, and as many of those as the panel has room for.
    pub(super) fn paragraph(&mut self, hue: Hue, lines: usize, text: fmt::Arguments<'_>) {
        self.style.color = hue.color();
        self.wraps = lines - 1;
        if self.has_room() && self.write_fmt(text).is_err() {
            self.put("..");
        }
        self.new_line(0);
    }

    /// Leaves `pixels` free, and gives the top of the gap.
    pub(super) fn skip(&mut self, pixels: f32) -> f32 {
        self.y += pixels;
        self.y - pixels
    }

    fn line_height(&self) -> f32 {
        self.style.size + 3.0
    }

    fn has_room(&self) -> bool {
        self.y + self.style.size <= self.bottom
    }

    fn new_line(&mut self, column: usize) {
        self.column = column;
        self.y += self.line_height();
    }

    fn wrap(&mut self) -> fmt::Result {
        if self.wraps == 0 || self.y + self.line_height() + self.style.size > self.bottom {
            return Err(fmt::Error);
        }
        self.wraps -= 1;
        self.new_line(INDENT);
        Ok(())
    }

    fn put(&mut self, text: &str) {
        let x = MARGIN + self.column as f32 * self.advance;
        self.canvas.text(text, [x, self.y], self.style);
        self.column += text.chars().count();
    }
}

impl Write for Typist<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for word in text.split_inclusive(' ') {
            let length = word.trim_end().chars().count();
            if length > 0 && self.column + length > self.columns && length + INDENT <= self.columns
            {
                self.wrap()?;
            }
            for letter in word.chars() {
                if self.column >= self.columns && letter != ' ' {
                    self.wrap()?;
                }
                self.put(letter.encode_utf8(&mut [0; 4]));
            }
        }
        Ok(())
    }
}
