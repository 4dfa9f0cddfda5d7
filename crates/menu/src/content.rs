//! What a tick put on the page, kept for drawing and for the next tick.

use std::fmt::{Display, Write};

use kumiki_services::Bounds;

/// A piece of [`Content`]'s text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span(usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Text,
    Warning,
    Button,
    /// A button with a value on its right.
    Entry,
    Toggle(bool),
    Slider(f32),
    Choice,
    Field,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub(crate) kind: Kind,
    pub(crate) label: Span,
    pub(crate) value: Span,
    /// Its number among the controls. Text has none, so a warning that appears moves no focus.
    pub(crate) control: Option<usize>,
    pub(crate) enabled: bool,
    pub(crate) row: usize,
    pub(crate) column: usize,
    /// How many columns its row has room for.
    pub(crate) columns: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Content {
    text: String,
    pub(crate) items: Vec<Item>,
    pub(crate) title: Span,
    pub(crate) footer: Span,
    pub(crate) area: Option<Bounds>,
    pub(crate) bare: bool,
    /// Whether it is a box for dialogue.
    pub(crate) is_speech: bool,
    /// Whether the page takes no input until the player has stopped pressing.
    pub(crate) guarded: bool,
    /// Whether it has a question, and so must always open on the safe answer.
    pub(crate) asks: bool,
    /// How many controls there are so far.
    pub(crate) controls: usize,
    /// For the buttons that are yet to come.
    columns: usize,
    row_is_open: bool,
}

impl Content {
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.items.clear();
        *self = Self {
            text: std::mem::take(&mut self.text),
            items: std::mem::take(&mut self.items),
            ..Self::default()
        };
    }

    pub(crate) fn keep(&mut self, text: impl Display) -> Span {
        let start = self.text.len();
        // Only a `Display` that is itself at fault can fail here. What it wrote is shown.
        let _ = write!(self.text, "{text}");
        Span(start, self.text.len())
    }

    pub(crate) fn text(&self, Span(start, end): Span) -> &str {
        &self.text[start..end]
    }

    pub(crate) fn set_columns(&mut self, columns: usize) {
        self.columns = columns;
        self.row_is_open = false;
    }

    pub(crate) fn push(
        &mut self,
        kind: Kind,
        label: impl Display,
        value: impl Display,
    ) -> &mut Item {
        let columns = match kind {
            Kind::Button | Kind::Entry => self.columns.max(1),
            _ => 1,
        };
        let (row, column) = match self.items.last() {
            Some(last) if self.row_is_open && columns > 1 => (last.row, last.column + 1),
            Some(last) => (last.row + 1, 0),
            None => (0, 0),
        };
        self.row_is_open = column + 1 < columns;
        let is_control = !matches!(kind, Kind::Text | Kind::Warning);
        let item = Item {
            kind,
            label: self.keep(label),
            value: self.keep(value),
            control: is_control.then_some(self.controls),
            enabled: is_control,
            row,
            column,
            columns,
        };
        self.controls += usize::from(is_control);
        let index = self.items.len();
        self.items.push(item);
        &mut self.items[index]
    }

    /// The controls that can take the focus, with their numbers.
    pub(crate) fn enabled(&self) -> impl DoubleEndedIterator<Item = (usize, &Item)> {
        let items = self.items.iter().filter(|item| item.enabled);
        items.filter_map(|item| Some((item.control?, item)))
    }

    pub(crate) fn control(&self, number: usize) -> Option<&Item> {
        Some(self.enabled().find(|pair| pair.0 == number)?.1)
    }
}
