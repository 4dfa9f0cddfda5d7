//! Which control has the focus, and how far the page is scrolled.

use crate::content::{Content, Item};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    /// The number of a control.
    pub(crate) focus: usize,
    pub(crate) scroll: f32,
    /// Whether the next drawing must scroll to the focus.
    pub(crate) reveal: bool,
}

impl Cursor {
    /// Moves the focus off a control that is disabled or gone.
    pub(crate) fn settle(&mut self, content: &Content) {
        let next = content.enabled().find(|pair| pair.0 >= self.focus);
        if let Some((number, _)) = next.or_else(|| content.enabled().next_back()) {
            self.focus = number;
        }
    }

    /// The control in the next row up or down that is nearest to the focus.
    pub(crate) fn vertical(&self, content: &Content, step: isize) -> Option<usize> {
        let from = content.control(self.focus)?;
        nearest(content, from, |item| {
            Some(rows_on(from, item, step)).filter(|&rows| rows > 0)
        })
    }

    /// The same at the other end of the page.
    pub(crate) fn wrapped(&self, content: &Content, step: isize) -> Option<usize> {
        let from = content.control(self.focus)?;
        nearest(content, from, |item| Some(rows_on(from, item, step)))
    }

    /// The next control to the left or right in a grid.
    pub(crate) fn horizontal(&self, content: &Content, step: isize) -> Option<usize> {
        let from = content.control(self.focus)?;
        nearest(content, from, |item| {
            let columns = (item.column as isize - from.column as isize) * step;
            (item.row == from.row && columns > 0).then_some(columns)
        })
    }
}

fn rows_on(from: &Item, to: &Item, step: isize) -> isize {
    (to.row as isize - from.row as isize) * step
}

/// The control at the least `distance`, and of several, the one in the nearest column.
fn nearest(
    content: &Content,
    from: &Item,
    distance: impl Fn(&Item) -> Option<isize>,
) -> Option<usize> {
    let ranked = content.enabled().filter_map(|(number, item)| {
        Some((distance(item)?, item.column.abs_diff(from.column), number))
    });
    Some(ranked.min()?.2)
}
