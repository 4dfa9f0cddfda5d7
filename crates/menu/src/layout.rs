//! Where everything on a page goes. It is worked out for each drawing, and the pointer asks it.

use kumiki_services::{Bounds, Canvas, Space, TextStyle};

use crate::content::{Content, Item, Kind};
use crate::cursor::Cursor;
use crate::style::Style;

/// The least height of text for a finger, in the window's pixels.
const TOUCH_TEXT: f32 = 16.0;

// Lengths are in units, of which text is 8 high.
/// From the panel's edge to what is on it, and from a control's edge to its text.
pub(crate) const PADDING: f32 = 6.0;
pub(crate) const ARROW: f32 = 9.0;
const MARGIN: f32 = 4.0;
const LEAST_WIDTH: f32 = 110.0;
const MOST_WIDTH: f32 = 288.0;
/// A paragraph wraps, where a control would widen the panel.
const PARAGRAPH_WIDTH: f32 = 216.0;

const NOWHERE: Bounds = Bounds {
    min: [0.0; 2],
    max: [0.0; 2],
};

/// The place of one item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// The number of its control, if that is enabled.
    pub(crate) control: Option<usize>,
    pub(crate) bounds: Bounds,
    /// The left and right of its label, and of its value.
    pub(crate) label: [f32; 2],
    pub(crate) value: [f32; 2],
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) space: Space,
    /// The canvas's corner in that space, and the size there of one of its pixels.
    origin: [f32; 2],
    scale: f32,
    pub(crate) text: TextStyle,
    pub(crate) title: TextStyle,
    pub(crate) unit: f32,
    pub(crate) row_height: f32,
    pub(crate) panel: Bounds,
    /// The part of the panel that scrolls.
    pub(crate) view: Bounds,
    pub(crate) most_scroll: f32,
    /// One for each item.
    pub(crate) cells: Vec<Cell>,
}

impl Layout {
    pub(crate) fn new() -> Self {
        Self {
            space: Space::Canvas,
            origin: [0.0; 2],
            scale: 1.0,
            text: TextStyle::new(8.0),
            title: TextStyle::new(16.0),
            unit: 1.0,
            row_height: 14.0,
            panel: NOWHERE,
            view: NOWHERE,
            most_scroll: 0.0,
            cells: Vec::new(),
        }
    }

    /// Until the next drawing, nothing is anywhere.
    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.most_scroll = 0.0;
    }

    /// Where a point of the canvas is in this layout's space.
    pub(crate) fn place_of(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.scale)
    }

    pub(crate) fn control_at(&self, point: [f32; 2]) -> Option<usize> {
        let is_in =
            |Bounds { min, max }| (0..2).all(|axis| (min[axis]..max[axis]).contains(&point[axis]));
        let cell = self.cells.iter().find(|cell| is_in(cell.bounds));
        cell.filter(|_| is_in(self.view))?.control
    }

    pub(crate) fn cell(&self, control: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.control == Some(control))
    }

    pub(crate) fn arrange(
        &mut self,
        canvas: &dyn Canvas,
        content: &Content,
        style: &Style,
        for_touch: bool,
        cursor: &mut Cursor,
    ) {
        let area = self.choose_sizes(canvas, content, style, for_touch);
        let padding = PADDING * self.unit;
        let room = [0, 1].map(|axis| {
            let around = 2.0 * (MARGIN * self.unit + padding);
            (area.max[axis] - area.min[axis] - around).max(self.row_height)
        });
        let title = content.text(content.title);
        let widest = room[0].min(MOST_WIDTH * self.unit);
        if content.is_speech || canvas.line_width(title, self.title) > widest {
            self.title = self.text;
        }
        let width = match content.is_speech {
            true => widest,
            false => self.natural_width(canvas, content).min(widest),
        };
        let [above, below] = [
            (title, self.title),
            (content.text(content.footer), self.text),
        ]
        .map(|(text, style)| {
            let height = canvas.paragraph_size(text, width, style)[1];
            if text.is_empty() {
                0.0
            } else {
                height + padding
            }
        });
        let length = self.stack(canvas, content, width);
        let height = length.min((room[1] - above - below).max(self.row_height));

        let size = [
            width + 2.0 * padding,
            above + height + below + 2.0 * padding,
        ];
        let mut corner =
            [0, 1].map(|axis| ((area.min[axis] + area.max[axis] - size[axis]) / 2.0).floor());
        if content.is_speech {
            corner[1] = (area.max[1] - size[1] - MARGIN * self.unit).floor();
        }
        self.panel = sized(corner, size);
        self.view = sized(
            [corner[0] + padding, corner[1] + padding + above],
            [width, height],
        );
        self.most_scroll = length - height;
        self.scroll(cursor, height);
    }

    /// Gives the area that the panel goes in the middle of.
    fn choose_sizes(
        &mut self,
        canvas: &dyn Canvas,
        content: &Content,
        style: &Style,
        for_touch: bool,
    ) -> Bounds {
        let [width, height] = canvas.size();
        let mut size = style.text_size_on([width, height]);
        let mut area = content.area.unwrap_or(sized([0.0; 2], [width, height]));
        (self.space, self.origin, self.scale) = (Space::Canvas, [0.0; 2], 1.0);

        // On an upright phone the picture is too small for fingers, so the page spreads into the bars.
        let (field, window) = (canvas.field_bounds(), canvas.window_size());
        let scale = (field.max[0] - field.min[0]) / width;
        if for_touch && size * scale < TOUCH_TEXT && window[1] > window[0] {
            (self.space, self.origin, self.scale) = (Space::Window, field.min, scale);
            size *= (TOUCH_TEXT / size).ceil();
            let top = content.area.map_or(0.0, |area| self.place_of(area.min)[1]);
            area = Bounds {
                min: [0.0, top],
                max: window,
            };
        }

        self.unit = size / 8.0;
        self.row_height = self.unit * if for_touch { 20.0 } else { 14.0 };
        self.text = TextStyle::new(size);
        self.text.font = style.font;
        self.title = self.text;
        self.title.size *= 2.0;
        area
    }

    /// The widths that an item's label and value would like.
    fn widths(&self, canvas: &dyn Canvas, content: &Content, item: &Item) -> [f32; 2] {
        let [label, value] = [item.label, item.value].map(|span| {
            canvas.paragraph_size(content.text(span), f32::INFINITY, self.text)[0].ceil()
        });
        // The least widths keep the panel from changing its size with every value.
        let value = match item.kind {
            Kind::Text | Kind::Warning => return [label.min(PARAGRAPH_WIDTH * self.unit), 0.0],
            Kind::Button => 0.0,
            Kind::Toggle(_) => 16.0 * self.unit,
            Kind::Slider(_) => 60.0 * self.unit,
            Kind::Choice => (value + 2.0 * ARROW * self.unit).max(60.0 * self.unit),
            Kind::Entry | Kind::Field => value.max(78.0 * self.unit),
        };
        [label, value]
    }

    fn natural_width(&self, canvas: &dyn Canvas, content: &Content) -> f32 {
        let padding = PADDING * self.unit;
        let rows = content.items.iter().map(|item| {
            let [label, value] = self.widths(canvas, content, item);
            let gap = if value > 0.0 { 2.0 * padding } else { 0.0 };
            (label + gap + value + 2.0 * padding) * item.columns as f32
        });
        let title = canvas.line_width(content.text(content.title), self.title);
        let footer = canvas.line_width(content.text(content.footer), self.text);
        rows.chain([title, footer])
            .fold(LEAST_WIDTH * self.unit, f32::max)
            .ceil()
    }

    /// Makes the cells, from 0 down, and gives their height in all.
    fn stack(&mut self, canvas: &dyn Canvas, content: &Content, width: f32) -> f32 {
        self.cells.clear();
        let mut top = 0.0;
        for row in content.items.chunk_by(|a, b| a.row == b.row) {
            let first = self.cells.len();
            let mut bottom = top;
            for item in row {
                let cell = self.measure(canvas, content, item, top, width);
                bottom = cell.bounds.max[1].max(bottom);
                self.cells.push(cell);
            }
            for cell in &mut self.cells[first..] {
                cell.bounds.max[1] = bottom;
            }
            top = bottom;
        }
        top
    }

    fn measure(
        &self,
        canvas: &dyn Canvas,
        content: &Content,
        item: &Item,
        top: f32,
        width: f32,
    ) -> Cell {
        let padding = PADDING * self.unit;
        let edge = |column: usize| (width * column as f32 / item.columns as f32).floor();
        let [left, right] = [edge(item.column), edge(item.column + 1)];
        let inner = [left + padding, right - padding];
        let shared = inner[1] - inner[0] - padding;
        let [label, value] = self.widths(canvas, content, item);
        let value = value.min((shared - label).max(shared / 2.0)).max(0.0);
        let gap = if value > 0.0 { padding } else { 0.0 };
        let label = [inner[0], inner[1] - value - gap];
        let arrows = if item.kind == Kind::Choice {
            2.0 * ARROW * self.unit
        } else {
            0.0
        };

        let text = [
            (item.label, label[1] - label[0]),
            (item.value, value - arrows),
        ]
        .map(|(span, width)| canvas.paragraph_size(content.text(span), width, self.text)[1]);
        let spare = match item.control {
            Some(_) => self.row_height - self.text.size,
            None => 10.0 * self.unit,
        };
        let height = (text[0].max(text[1]).max(self.text.size) + spare).ceil();
        Cell {
            control: item.control.filter(|_| item.enabled),
            bounds: sized([left, top], [right - left, height]),
            label,
            value: [inner[1] - value, inner[1]],
        }
    }

    /// Moves the cells into the view, which is `height` high.
    fn scroll(&mut self, cursor: &mut Cursor, height: f32) {
        if std::mem::take(&mut cursor.reveal)
            && let Some(Cell { bounds, .. }) = self.cell(cursor.focus)
        {
            // The next row shows too, if there is room.
            let spare = height - (bounds.max[1] - bounds.min[1]);
            let more = (spare / 2.0).min(self.row_height).max(0.0);
            let least = bounds.max[1] + more - height;
            cursor.scroll = cursor.scroll.max(least).min(bounds.min[1] - more);
        }
        cursor.scroll = cursor.scroll.min(self.most_scroll).max(0.0);
        let shift = [self.view.min[0], self.view.min[1] - cursor.scroll.round()];
        for cell in &mut self.cells {
            let Bounds { min, max } = &mut cell.bounds;
            for corner in [min, max] {
                *corner = [corner[0] + shift[0], corner[1] + shift[1]];
            }
            cell.label = cell.label.map(|x| x + shift[0]);
            cell.value = cell.value.map(|x| x + shift[0]);
        }
    }
}

pub(crate) fn sized(min: [f32; 2], size: [f32; 2]) -> Bounds {
    Bounds {
        min,
        max: [min[0] + size[0], min[1] + size[1]],
    }
}
