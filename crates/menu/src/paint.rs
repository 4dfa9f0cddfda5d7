//! Draws a page where its layout says.

use kumiki_services::{Align, Bounds, Canvas, Color, Region, Space, Sprite};

use crate::content::{Content, Item, Kind};
use crate::cursor::Cursor;
use crate::layout::{ARROW, Cell, Layout, PADDING, sized};
use crate::style::{Border, Style};

pub(crate) struct Painter<'a> {
    pub(crate) canvas: &'a mut dyn Canvas,
    pub(crate) content: &'a Content,
    pub(crate) layout: &'a Layout,
    pub(crate) style: &'a Style,
}

impl Painter<'_> {
    /// A page that is not `awake` shows no focus, and dims its controls.
    pub(crate) fn page(&mut self, cursor: Cursor, awake: bool) {
        let (content, layout) = (self.content, self.layout);
        let (space, clip) = (self.canvas.space(), self.canvas.clip());
        self.canvas.set_clip(None);
        if !content.bare && !content.is_speech {
            self.canvas.set_space(Space::Canvas);
            self.fill(sized([0.0; 2], self.canvas.size()), self.style.backdrop);
        }
        self.canvas.set_space(layout.space);
        if !content.bare {
            self.panel();
        }
        self.title_and_footer();
        self.scroll_bar(cursor.scroll);

        self.canvas.set_clip(Some(layout.view));
        for (item, cell) in content.items.iter().zip(&layout.cells) {
            let Bounds { min, max } = cell.bounds;
            if max[1] > layout.view.min[1] && min[1] < layout.view.max[1] {
                let enabled = item.enabled && awake;
                self.item(
                    item,
                    cell,
                    enabled,
                    enabled && cell.control == Some(cursor.focus),
                );
            }
        }
        self.canvas.set_space(space);
        self.canvas.set_clip(clip);
    }

    fn panel(&mut self) {
        let (panel, unit) = (self.layout.panel, self.layout.unit);
        if let Some(border) = self.style.panel_image {
            return self.border(border, panel);
        }
        let inner = inset(panel, unit);
        self.fill(inner, self.style.panel);
        let line = self.style.dim.faded(0.6);
        for edge in [panel.min[1], inner.max[1]] {
            self.fill(
                sized([inner.min[0], edge], [inner.max[0] - inner.min[0], unit]),
                line,
            );
        }
        for edge in [panel.min[0], inner.max[0]] {
            self.fill(
                sized([edge, inner.min[1]], [unit, inner.max[1] - inner.min[1]]),
                line,
            );
        }
    }

    fn title_and_footer(&mut self) {
        let Layout {
            panel,
            view,
            unit,
            title,
            text,
            ..
        } = *self.layout;
        let (middle, width) = (view.min[0].midpoint(view.max[0]), view.max[0] - view.min[0]);
        for (span, top, style) in [
            (
                self.content.title,
                panel.min[1],
                title.color(self.style.accent),
            ),
            (self.content.footer, view.max[1], text.color(self.style.dim)),
        ] {
            let (text, position) = (self.content.text(span), [middle, top + PADDING * unit]);
            self.canvas
                .paragraph(text, position, width, style.align(Align::Center));
        }
    }

    fn scroll_bar(&mut self, scroll: f32) {
        let Layout {
            view,
            unit,
            most_scroll,
            ..
        } = *self.layout;
        if most_scroll > 0.0 {
            let (left, height) = (view.max[0] + 2.0 * unit, view.max[1] - view.min[1]);
            let length = (height * height / (height + most_scroll))
                .max(4.0 * unit)
                .round();
            let top = view.min[1] + ((height - length) * scroll / most_scroll).round();
            self.fill(
                sized([left, view.min[1]], [2.0 * unit, height]),
                self.style.dim.faded(0.25),
            );
            self.fill(sized([left, top], [2.0 * unit, length]), self.style.dim);
        }
    }

    fn item(&mut self, item: &Item, cell: &Cell, enabled: bool, focused: bool) {
        let (style, unit) = (self.style, self.layout.unit);
        let [ink, quiet, lit] = match item.kind {
            Kind::Text => [style.text; 3],
            Kind::Warning => [style.warning; 3],
            _ if focused => [style.focused_text; 3],
            _ if enabled => [style.text, style.dim, style.accent],
            _ => [style.dim.faded(0.6); 3],
        };
        match style.focus_image {
            _ if !focused => {}
            Some(border) => self.border(border, cell.bounds),
            None => self.rounded(cell.bounds, style.accent),
        }
        let align = match item.kind {
            Kind::Text | Kind::Warning | Kind::Button => Align::Center,
            _ => Align::Left,
        };
        self.words(self.content.text(item.label), cell, cell.label, align, ink);

        let value = self.content.text(item.value);
        let [left, right] = cell.value;
        let middle = cell.bounds.min[1].midpoint(cell.bounds.max[1]).floor();
        let bar = |left: f32, width: f32, height: f32| {
            sized([left, middle - height * unit / 2.0], [width, height * unit])
        };
        match item.kind {
            Kind::Text | Kind::Warning | Kind::Button => {}
            Kind::Entry => self.words(value, cell, cell.value, Align::Right, quiet),
            Kind::Toggle(on) => {
                let (color, knob) = if on {
                    (lit, right - 7.0 * unit)
                } else {
                    (quiet.faded(0.35), left + unit)
                };
                self.rounded(bar(left, right - left, 8.0), color);
                let under = if focused { style.accent } else { style.panel };
                self.rounded(bar(knob, 6.0 * unit, 6.0), if on { under } else { quiet });
            }
            Kind::Slider(part) => {
                let filled = ((right - left - 4.0 * unit) * part).round();
                self.fill(bar(left, right - left, 2.0), quiet.faded(0.35));
                self.fill(bar(left, filled, 2.0), lit);
                self.rounded(bar(left + filled, 4.0 * unit, 8.0), ink);
            }
            Kind::Choice => {
                let between = [left + ARROW * unit, right - ARROW * unit];
                self.words(value, cell, between, Align::Center, ink);
                for step in [0.0, 1.0, 2.0] {
                    for x in [left + step * unit, right - (step + 1.0) * unit] {
                        self.fill(bar(x, unit, 2.0 + 2.0 * step), lit);
                    }
                }
            }
            Kind::Field => {
                self.words(value, cell, cell.value, Align::Left, ink);
                let line = sized(
                    [left, cell.bounds.max[1] - 2.0 * unit],
                    [right - left, unit],
                );
                self.fill(line, quiet.faded(0.5));
            }
        }
    }

    /// A paragraph between `left` and `right`, half way down the cell.
    fn words(
        &mut self,
        text: &str,
        cell: &Cell,
        [left, right]: [f32; 2],
        align: Align,
        color: Color,
    ) {
        let style = self.layout.text.color(color).align(align);
        let height = self.canvas.paragraph_size(text, right - left, style)[1];
        let top = (cell.bounds.min[1] + cell.bounds.max[1] - height) / 2.0;
        let x = match align {
            Align::Left => left,
            Align::Center => left.midpoint(right),
            Align::Right => right,
        };
        self.canvas
            .paragraph(text, [x.floor(), top.floor()], right - left, style);
    }

    fn fill(&mut self, bounds: Bounds, color: Color) {
        let (center, size) = center_and_size(bounds);
        self.canvas.rect(center, size, color);
    }

    /// A box that lacks its corners.
    fn rounded(&mut self, bounds: Bounds, color: Color) {
        let (unit, inner) = (self.layout.unit, inset(bounds, self.layout.unit));
        let [width, height] = center_and_size(inner).1;
        self.fill(
            sized([inner.min[0], bounds.min[1]], [width, height + 2.0 * unit]),
            color,
        );
        for edge in [bounds.min[0], inner.max[0]] {
            self.fill(sized([edge, inner.min[1]], [unit, height]), color);
        }
    }

    fn border(
        &mut self,
        Border {
            image,
            region,
            corner,
        }: Border,
        bounds: Bounds,
    ) {
        let start = [region.x, region.y];
        let mut size = [region.width, region.height];
        if let Some(whole) = self.canvas.image_size(image) {
            size = [0, 1].map(|axis| {
                let left = whole[axis].saturating_sub(start[axis].into());
                left.min(size[axis].into()) as u16
            });
        }
        let corner = corner.min(size[0] / 2).min(size[1] / 2);
        let [width, height] = center_and_size(bounds).1;
        let inner = inset(
            bounds,
            (f32::from(corner) * self.layout.unit).min(width.min(height) / 2.0),
        );
        // Three strips each way: where each starts in the image, its length there, and its edges here.
        let [columns, rows] = [0, 1].map(|axis| {
            let from = |offset: u16| start[axis].saturating_add(offset);
            [
                (from(0), corner, bounds.min[axis], inner.min[axis]),
                (
                    from(corner),
                    size[axis] - 2 * corner,
                    inner.min[axis],
                    inner.max[axis],
                ),
                (
                    from(size[axis] - corner),
                    corner,
                    inner.max[axis],
                    bounds.max[axis],
                ),
            ]
        });
        for (y, height, top, bottom) in rows {
            for (x, width, left, right) in columns {
                let (center, size) = center_and_size(Bounds {
                    min: [left, top],
                    max: [right, bottom],
                });
                self.canvas.sprite(
                    Sprite::new(image, center, size).region(Region::new(x, y, width, height)),
                );
            }
        }
    }
}

fn inset(Bounds { min, max }: Bounds, by: f32) -> Bounds {
    Bounds {
        min: min.map(|edge| edge + by),
        max: max.map(|edge| edge - by),
    }
}

fn center_and_size(Bounds { min, max }: Bounds) -> ([f32; 2], [f32; 2]) {
    let center = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
    (center, [max[0] - min[0], max[1] - min[1]])
}
