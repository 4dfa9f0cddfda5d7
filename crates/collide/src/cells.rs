//! The uniform grid that holds the bodies of ordinary size.

use std::iter;
use std::ops::Range;

use crate::entry::{Entry, Outline};
use crate::layout::Layout;
use crate::reserve_total;
use crate::shortlist::{STRIDE, Shortlist};

/// The most bodies that one bucket takes. This bounds the work for each cell, whatever the scene.
const CROWD: u32 = 32;

/// A window of more cells than this is wide. A table that wraps round has at least this many buckets.
const WIDE: u64 = 64;

/// Stands for the bucket of a body that is left out.
const LEFT_OUT: u32 = u32::MAX;

/// Bodies sorted by the cell of their top left corner. Each reaches no further than the next cell, right and down.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(crate) layout: Layout,
    /// The places of the bodies, then [`STRIDE`] spare ones.
    residents: Vec<u32>,
    /// Bucket `b` is `residents[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    /// The bucket of each body.
    homes: Vec<u32>,
}

/// The cells whose residents might reach into some bounds.
#[derive(Debug, Clone)]
pub(crate) struct Window {
    columns: Range<u32>,
    rows: Range<u32>,
}

impl Window {
    #[inline]
    pub(crate) fn area(&self) -> u64 {
        self.columns.len() as u64 * self.rows.len() as u64
    }

    #[inline]
    pub(crate) fn is_wide(&self) -> bool {
        self.area() > WIDE
    }
}

impl Cells {
    pub(crate) fn warm(&mut self, bodies: usize) {
        reserve_total(&mut self.residents, bodies + STRIDE);
        reserve_total(&mut self.starts, Layout::max_buckets(bodies) + 1);
        reserve_total(&mut self.homes, bodies);
    }

    /// Sorts the bodies into cells by counting, and hands to `leave_out` those that are too large or too crowded.
    pub(crate) fn build(&mut self, outlines: &[Outline], mut leave_out: impl FnMut(Entry)) {
        if outlines.is_empty() {
            self.layout = Layout::default();
            self.residents.clear();
            return;
        }
        let layout = Layout::new(outlines);
        self.layout = layout;

        self.homes.clear();
        self.homes.extend(outlines.iter().map(move |outline| {
            let [left, top, right, bottom] = layout.cells(outline);
            let fits = (right - left) | (bottom - top) <= 1;
            if fits {
                layout.bucket(left, top) as u32
            } else {
                LEFT_OUT
            }
        }));

        self.starts.clear();
        self.starts.resize(layout.buckets + 1, 0);
        let mut fullest = 0;
        for &home in &self.homes {
            if let Some(count) = self.starts.get_mut(home as usize) {
                *count += 1;
                fullest = fullest.max(*count);
            }
        }
        if fullest > CROWD {
            self.evict_crowds();
        }

        // Each count becomes its bucket's end, and goes back down to its start as the bucket fills.
        let mut total = 0;
        for count in &mut self.starts {
            total += *count;
            *count = total;
        }
        self.residents.resize(total as usize + STRIDE, 0);
        let (starts, residents) = (&mut self.starts[..], &mut self.residents[..]);
        for (&home, place) in self.homes.iter().zip(0..) {
            match starts.get_mut(home as usize) {
                Some(start) => {
                    *start -= 1;
                    residents[*start as usize] = place;
                }
                None => leave_out(Entry {
                    outline: outlines[place as usize],
                    place,
                }),
            }
        }
    }

    fn evict_crowds(&mut self) {
        for home in &mut self.homes {
            if self
                .starts
                .get(*home as usize)
                .is_some_and(|&count| count > CROWD)
            {
                *home = LEFT_OUT;
            }
        }
        for count in self.starts.iter_mut().filter(|count| **count > CROWD) {
            *count = 0;
        }
    }

    #[inline]
    pub(crate) fn window(&self, outline: &Outline) -> Window {
        let [left, top, right, bottom] = self.layout.cells(outline);
        let occupied = self.layout.occupied;
        Window {
            columns: (left - 1).max(occupied[0])..right.min(occupied[2]) + 1,
            rows: (top - 1).max(occupied[1])..bottom.min(occupied[3]) + 1,
        }
    }

    /// Calls `found` with the place of each resident of the window that `outline` meets. Returns the work done.
    #[inline]
    pub(crate) fn visit(
        &self,
        window: Window,
        outline: &Outline,
        outlines: &[Outline],
        mut found: impl FnMut(u32),
    ) -> usize {
        let area = window.area();
        if area == 0 {
            return 0;
        }
        if area >= self.layout.buckets as u64 {
            let met = self
                .all()
                .iter()
                .filter(|&&place| outline.meets(&outlines[place as usize]));
            met.for_each(|&place| found(place));
            return self.all().len();
        }
        let mut work = window.rows.len();
        for row in window.rows.clone() {
            let (from, end) = self.row(&window, row);
            let (run, wrapped) = self.run(from, end);
            for run in iter::once(run).chain(wrapped) {
                work += run.len();
                for &place in &self.residents[run] {
                    // Rows can share buckets, and a resident is to be found only once.
                    let other = &outlines[place as usize];
                    if outline.meets(other) && self.layout.cells(other)[1] == row {
                        found(place);
                    }
                }
            }
        }
        work
    }

    /// Lists the residents of a window that is not [wide](Window::is_wide), some perhaps twice. Returns the work done.
    #[inline(always)]
    pub(crate) fn list(
        &self,
        window: Window,
        asker: u32,
        shortlist: &mut Shortlist<impl FnMut(u32, u32)>,
    ) -> usize {
        if window.area() == 0 {
            return 0;
        }
        for row in window.rows.clone() {
            let (from, end) = self.row(&window, row);
            self.list_run(from, end, asker, shortlist);
        }
        window.rows.len()
    }

    /// Lists each pair of residents that are in the same cell or in neighbouring ones, once.
    ///
    /// The nine cells round a resident have nine buckets. So whoever else is in those is too far off to meet it.
    pub(crate) fn list_pairs(&self, shortlist: &mut Shortlist<impl FnMut(u32, u32)>) {
        let mut homes = [0; 64];
        let mut next = 0;
        for places in self.all().chunks(homes.len()) {
            // In a loop of their own, these scattered reads wait for memory together.
            for (home, &place) in homes.iter_mut().zip(places) {
                *home = self.homes[place as usize];
            }
            for (&place, &home) in places.iter().zip(&homes) {
                // Half of the neighbourhood is enough: the residents of the other half look this way.
                next += 1;
                self.list_run(next, home as usize + 2, place, shortlist);
                let below = self.layout.below_left(home);
                self.list_run(self.starts[below] as usize, below + 3, place, shortlist);
            }
        }
    }

    #[inline(always)]
    fn list_run(
        &self,
        from: usize,
        end: usize,
        asker: u32,
        shortlist: &mut Shortlist<impl FnMut(u32, u32)>,
    ) {
        let (run, wrapped) = self.run(from, end);
        shortlist.add(asker, &self.residents, run);
        if let Some(run) = wrapped {
            shortlist.add(asker, &self.residents, run);
        }
    }

    fn all(&self) -> &[u32] {
        &self.residents[..self.residents.len().saturating_sub(STRIDE)]
    }

    /// Where in `residents` a row of the window starts, and the bucket after its last.
    #[inline]
    fn row(&self, window: &Window, row: u32) -> (usize, usize) {
        let first = self.layout.bucket(window.columns.start, row);
        (self.starts[first] as usize, first + window.columns.len())
    }

    /// The residents from `from` up to the start of bucket `end`: in two parts, if that is round the table's end.
    #[inline]
    fn run(&self, from: usize, end: usize) -> (Range<usize>, Option<Range<usize>>) {
        match self.starts.get(end) {
            Some(&end) => (from..end as usize, None),
            None => (
                from..self.all().len(),
                Some(0..self.starts[end - self.layout.buckets] as usize),
            ),
        }
    }
}
