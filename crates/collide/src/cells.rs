//! The uniform grid that holds the bodies of ordinary size.

use std::ops::Range;

use kumiki_services::Bounds;

use crate::buckets::{Buckets, CROWD};
use crate::key::{high, low};
use crate::layout::Layout;
use crate::outline::Outline;
use crate::packed::Packed;
use crate::reserve_total;
use crate::shortlist::{LONGEST_RUN, Shortlist};

/// How many probes are listed together.
pub(crate) const PROBES: usize = 256;

/// The most cells in a run, and so the most columns or rows in the window of a short path.
const SHORT: u32 = (LONGEST_RUN / CROWD) as u32;

/// A window of more cells than this is wide. A table that wraps round has at least this many buckets.
const WIDE: u64 = 64;

/// Bodies sorted by the cell of their top left corner. Each reaches no further than the next cell, right and down.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(crate) layout: Layout,
    pub(crate) buckets: Buckets,
    /// Those of each body, in the order of insertion.
    bounds: Vec<Bounds>,
}

/// The cells whose residents might reach into some bounds.
#[derive(Debug, Clone, Default)]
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
        self.buckets.warm(bodies, Layout::max_buckets(bodies));
        reserve_total(&mut self.bounds, bodies);
    }

    /// Sorts the bodies into cells, but for those that are too large or too crowded.
    pub(crate) fn build(&mut self, bodies: &[Packed]) {
        if bodies.is_empty() {
            return self.buckets.clear();
        }
        self.bounds.resize(bodies.len(), Outline::EMPTY.bounds);
        let layout = Layout::new(bodies, &mut self.bounds);
        self.layout = layout;
        self.buckets
            .fill(&self.bounds, layout.buckets as u32, move |bounds| {
                let [left, top, right, bottom] = layout.cells(bounds);
                let fits = (right - left) | (bottom - top) <= 1;
                fits.then_some(layout.bucket(left, top))
            });
    }

    #[inline]
    pub(crate) fn window(&self, bounds: &Bounds) -> Window {
        if self.buckets.bounds.is_empty() || !self.layout.world().intersects(bounds) {
            return Window::default();
        }
        let [left, top, right, bottom] = self.layout.cells(bounds);
        Window {
            columns: left - 1..right + 1,
            rows: top - 1..bottom + 1,
        }
    }

    /// Calls `found` with the place of each resident of the window that `bounds` intersect. Returns the work done.
    #[inline]
    pub(crate) fn visit(
        &self,
        window: Window,
        bounds: &Bounds,
        mut found: impl FnMut(u32),
    ) -> usize {
        let (layout, buckets) = (&self.layout, &self.buckets);
        if window.area() >= layout.buckets as u64 {
            for (resident, other) in buckets.bounds.iter().enumerate() {
                if bounds.intersects(other) {
                    found(buckets.place(resident));
                }
            }
            return buckets.bounds.len();
        }
        let mut work = window.rows.len();
        for row in window.rows {
            let first = layout.bucket(window.columns.start, row);
            let end = first + window.columns.len() as u32;
            buckets.run(buckets.start(first), end, |run| {
                work += run.len();
                for resident in run.start as usize..run.end as usize {
                    let other = &buckets.bounds[resident];
                    // Rows can share buckets, and a resident is to be found only once.
                    if bounds.intersects(other) && layout.cells(other)[1] == row {
                        found(buckets.place(resident));
                    }
                }
            });
        }
        work
    }

    /// Gives `found` the number of each short path, with the place of each resident that it intersects, some perhaps
    /// twice. Marks the other paths as `long`. Returns the work done.
    pub(crate) fn list_paths(
        &self,
        paths: &[Bounds],
        long: &mut [bool; PROBES],
        mut found: impl FnMut(usize, u32),
    ) -> usize {
        let (layout, buckets) = (self.layout, &self.buckets);
        if buckets.bounds.is_empty() {
            return 0;
        }
        let found = &mut |keys: &[u64]| {
            for &key in keys {
                found(high(key), buckets.place(low(key)));
            }
        };
        let candidates = &mut [0; _];
        let mut shortlist = Shortlist::new(paths, &buckets.bounds, candidates, found);
        for (path, asker) in paths.iter().zip(0..) {
            let [left, top, right, bottom] = layout.cells(path);
            let (columns, rows) = (right - left + 2, bottom - top + 2);
            if columns > SHORT || rows > SHORT {
                long[asker as usize] = true;
                continue;
            }
            let mut first = layout.bucket(left - 1, top - 1);
            for _ in 0..rows {
                buckets.run(buckets.start(first), first + columns, |run| {
                    shortlist.add(asker, run)
                });
                first = layout.below(first);
            }
        }
        paths.len() + shortlist.finish()
    }

    /// Gives `found` the places of each pair of a resident and a body that is left out whose bounds intersect, some
    /// perhaps twice. Returns the work done, and stops once that is over `budget`.
    pub(crate) fn list_left_out(&self, budget: usize, mut found: impl FnMut(u32, u32)) -> usize {
        let (layout, buckets) = (self.layout, &self.buckets);
        let found = &mut |keys: &[u64]| {
            for &key in keys {
                found(high(key) as u32, buckets.place(low(key)));
            }
        };
        let candidates = &mut [0; _];
        let mut shortlist = Shortlist::new(&self.bounds, &buckets.bounds, candidates, found);
        let mut runs = 0;
        for place in buckets.left_out() {
            let window = self.window(&self.bounds[place as usize]);
            if window.area() >= layout.buckets as u64 {
                let all = buckets.bounds.len() as u32;
                for first in (0..all).step_by(LONGEST_RUN) {
                    shortlist.add(place, first..all.min(first + LONGEST_RUN as u32));
                }
            } else {
                for column in window.columns.clone().step_by(SHORT as usize) {
                    let columns = SHORT.min(window.columns.end - column);
                    for row in window.rows.clone() {
                        let first = layout.bucket(column, row);
                        buckets.run(buckets.start(first), first + columns, |run| {
                            shortlist.add(place, run)
                        });
                    }
                    runs += window.rows.len();
                }
            }
            if runs + shortlist.tested > budget {
                break;
            }
        }
        runs + shortlist.finish()
    }

    /// Gives `found` the places of each pair of residents whose bounds intersect, once. Returns the work done.
    ///
    /// The nine cells round a resident have nine buckets, so no pair is seen from both sides.
    pub(crate) fn list_pairs(&self, mut found: impl FnMut(u32, u32)) -> usize {
        let (layout, buckets) = (self.layout, &self.buckets);
        let residents = &buckets.sorted[..buckets.bounds.len()];
        let found = &mut |keys: &[u64]| {
            for &key in keys {
                found(buckets.place(high(key)), buckets.place(low(key)));
            }
        };
        let candidates = &mut [0; _];
        let mut shortlist = Shortlist::new(&buckets.bounds, &buckets.bounds, candidates, found);
        for (&key, asker) in residents.iter().zip(0..) {
            // Half of the neighbourhood is enough: the residents of the other half look this way.
            let bucket = high(key) as u32;
            buckets.run(asker + 1, bucket + 2, |run| shortlist.add(asker, run));
            let below = layout.below(bucket.wrapping_sub(1));
            buckets.run(buckets.start(below), below + 3, |run| {
                shortlist.add(asker, run)
            });
        }
        residents.len() + shortlist.finish()
    }
}
