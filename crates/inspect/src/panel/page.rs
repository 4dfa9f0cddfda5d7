//! Words and buttons, laid out like text in a box of the window.

use std::fmt::{self, Write};

use kumiki_services::{Bounds, Canvas, Color, TextStyle};

use crate::state::{Command, contains};

pub(super) const PLAIN: Color = Color::hex(0xe8e4da);
pub(super) const DIM: Color = Color::hex(0x9a9db0);
pub(super) const GOLD: Color = Color::hex(0xffcf5c);
pub(super) const GREEN: Color = Color::hex(0x7fe0a0);
pub(super) const RED: Color = Color::hex(0xff8585);
pub(super) const BUTTON: Color = Color::hex(0x2c3048);
const HOVERED: Color = Color::hex(0x4a5078);

/// In the window's pixels, so the text is the same size however large the field is.
const TEXT: f32 = 10.0;
pub(super) const LINE: f32 = 16.0;

pub(super) fn fill(canvas: &mut dyn Canvas, Bounds { min, max }: Bounds, color: Color) {
    let center = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
    canvas.rect(center, [0, 1].map(|axis| max[axis] - min[axis]), color);
}

pub(super) struct Page<'a> {
    pub(super) canvas: &'a mut dyn Canvas,
    /// Only what lies wholly inside it is drawn.
    pub(super) area: Bounds,
    /// The top left of the next letter.
    pub(super) at: [f32; 2],
    pub(super) pointer: Option<[f32; 2]>,
    pub(super) click: Option<[f32; 2]>,
    /// What the click has hit.
    pub(super) command: Option<Command>,
    text: &'a mut String,
    advance: f32,
    indent: f32,
}

impl<'a> Page<'a> {
    pub(super) fn new(canvas: &'a mut dyn Canvas, area: Bounds, text: &'a mut String) -> Self {
        Self {
            advance: canvas.line_width("m", TextStyle::new(TEXT)).max(1.0),
            canvas,
            area,
            at: area.min,
            pointer: None,
            click: None,
            command: None,
            text,
            indent: 0.0,
        }
    }

    /// Whether the present line shows.
    pub(super) fn shows(&self) -> bool {
        self.at[1] >= self.area.min[1] && self.at[1] + LINE <= self.area.max[1]
    }

    /// Starts a line, so many steps in.
    pub(super) fn line(&mut self, steps: usize) -> &mut Self {
        self.indent = (2 * steps.min(8)) as f32 * self.advance;
        self.at = [self.area.min[0] + self.indent, self.at[1] + LINE];
        self
    }

    /// Goes to the start of a line, counted from the top, whatever has been written above it.
    pub(super) fn row(&mut self, row: usize) -> &mut Self {
        self.at[1] = self.area.min[1] + LINE * (row as f32 - 1.0);
        self.line(0)
    }

    /// Where the pointer is, if a click has just hit `bar`, or the bar `is_dragged`.
    pub(super) fn grip(&self, bar: Bounds, is_dragged: bool) -> Option<[f32; 2]> {
        let click = self.click.filter(|&click| contains(bar, click));
        click.or(self.pointer.filter(|_| is_dragged))
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.line(0).line(0).words(GOLD, format_args!("{text}"));
    }

    /// Writes text and a space, wrapped between words.
    pub(super) fn words(&mut self, color: Color, text: fmt::Arguments<'_>) -> &mut Self {
        let text = self.format(|out| out.write_fmt(text));
        for word in text.split_whitespace() {
            let mut rest = word;
            while !rest.is_empty() {
                self.make_room(rest.chars().count());
                let (part, after) = cut(rest, self.room().max(1));
                self.put(part, color);
                rest = after;
            }
        }
        *self.text = text;
        self
    }

    pub(super) fn button(
        &mut self,
        color: Color,
        command: Command,
        text: fmt::Arguments<'_>,
    ) -> &mut Self {
        self.button_with(color, command, |out| out.write_fmt(text))
    }

    /// A button keeps to one line, and is cut if it is longer.
    pub(super) fn button_with(
        &mut self,
        color: Color,
        command: Command,
        write: impl FnOnce(&mut dyn Write) -> fmt::Result,
    ) -> &mut Self {
        let text = self.format(write);
        self.make_room(text.trim_end().chars().count());
        let (label, _) = cut(text.trim_end(), self.room());
        let [x, y] = self.at;
        let right = x + label.chars().count() as f32 * self.advance;
        let area = Bounds {
            min: [x - 2.0, y + 1.0],
            max: [right + 2.0, y + LINE - 1.0],
        };
        if self.shows() {
            let hovered = self.pointer.is_some_and(|point| contains(area, point));
            fill(self.canvas, area, if hovered { HOVERED } else { BUTTON });
            if self.click.is_some_and(|point| contains(area, point)) {
                self.command = Some(command);
            }
        }
        self.put(label, color);
        *self.text = text;
        self
    }

    /// Takes the buffer, which the caller gives back.
    fn format(&mut self, write: impl FnOnce(&mut dyn Write) -> fmt::Result) -> String {
        let mut text = std::mem::take(self.text);
        text.clear();
        // A string takes whatever is written, so only a game's own label can fail.
        if write(&mut text).is_err() {
            text.push('?');
        }
        text
    }

    /// How many more letters the line holds.
    fn room(&self) -> usize {
        ((self.area.max[0] - self.at[0]) / self.advance) as usize
    }

    fn make_room(&mut self, letters: usize) {
        let start = self.area.min[0] + self.indent;
        if letters > self.room() && self.at[0] > start {
            self.at = [start, self.at[1] + LINE];
        }
    }

    fn put(&mut self, text: &str, color: Color) {
        if self.shows() {
            let corner = [self.at[0], self.at[1] + (LINE - TEXT) / 2.0];
            self.canvas
                .text(text, corner, TextStyle::new(TEXT).color(color));
        }
        self.at[0] += (text.chars().count() + 1) as f32 * self.advance;
    }
}

fn cut(text: &str, letters: usize) -> (&str, &str) {
    text.split_at(
        text.char_indices()
            .nth(letters)
            .map_or(text.len(), |(at, _)| at),
    )
}
