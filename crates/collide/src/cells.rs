//! The uniform grid that holds the bodies of ordinary size.

use std::ops::Range;

use crate::entry::{Entry, Outline, pair_key};
use crate::layout::Layout;
use crate::reserve_total;

/// The most bodies that one bucket takes. This bounds the work for each cell, whatever the scene.
const CROWD: u32 = 32;

/// Stands for the bucket of a body that is left out.
const LEFT_OUT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Resident {
    entry: Entry,
    /// Tells it from the residents of other rows that share its bucket.
    row: u32,
}

/// Bodies sorted by the cell of their top left corner. Each reaches no further than the next cell, right and down.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cells {
    layout: Layout,
    residents: Vec<Resident>,
    /// Bucket `b` is `residents[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    /// The bucket of each body, while building.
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
}

impl Cells {
    pub(crate) fn warm(&mut self, bodies: usize) {
        reserve_total(&mut self.residents, bodies);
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
        let world = outlines
            .iter()
            .fold(Outline::EMPTY, |world, outline| world.union(outline));
        let layout = Layout::new(outlines, &world);
        self.layout = layout;

        self.starts.clear();
        self.starts.resize(layout.buckets + 1, 0);
        let counts = &mut self.starts[..];
        let mut fullest = 0;
        self.homes.clear();
        self.homes.extend(outlines.iter().map(|outline| {
            let [left, top, right, bottom] = layout.cells(outline);
            if (right - left) | (bottom - top) > 1 {
                return LEFT_OUT;
            }
            let bucket = layout.bucket(left, top);
            counts[bucket] += 1;
            fullest = fullest.max(counts[bucket]);
            bucket as u32
        }));
        if fullest > CROWD {
            self.evict_crowds();
        }

        // Each count becomes its bucket's end, and goes back down to its start as the bucket fills.
        let mut total = 0;
        for count in &mut self.starts {
            total += *count;
            *count = total;
        }
        self.residents.resize(
            total as usize,
            Resident {
                entry: Entry {
                    outline: Outline::EMPTY,
                    place: 0,
                },
                row: 0,
            },
        );
        let (starts, residents) = (&mut self.starts[..], &mut self.residents[..]);
        for ((&outline, &home), place) in outlines.iter().zip(&self.homes).zip(0..) {
            let entry = Entry { outline, place };
            match starts.get_mut(home as usize) {
                Some(start) => {
                    *start -= 1;
                    residents[*start as usize] = Resident {
                        entry,
                        row: layout.cells(&outline)[1],
                    };
                }
                None => leave_out(entry),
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
        mut found: impl FnMut(u32),
    ) -> usize {
        let area = window.area();
        if area == 0 {
            return 0;
        }
        if area >= self.layout.buckets as u64 {
            let met = self
                .residents
                .iter()
                .filter(|resident| outline.meets(&resident.entry.outline));
            met.for_each(|resident| found(resident.entry.place));
            return self.residents.len();
        }
        let mut work = window.rows.len();
        for row in window.rows {
            let first = self.layout.bucket(window.columns.start, row);
            work += self.scan(
                self.starts[first] as usize,
                first + window.columns.len(),
                |resident| {
                    if (resident.row == row) & outline.meets(&resident.entry.outline) {
                        found(resident.entry.place);
                    }
                },
            );
        }
        work
    }

    /// Adds the key of each pair of residents that meet, but stops soon after there are `limit`. Returns the work done.
    pub(crate) fn pairs(&self, keys: &mut Vec<u64>, limit: usize) -> usize {
        let mut work = 0;
        for (at, Resident { entry, row }) in self.residents.iter().enumerate() {
            let column = self.layout.cells(&entry.outline)[0];
            let mut test = |other: &Resident, row| {
                if (other.row == row) & entry.outline.meets(&other.entry.outline) {
                    keys.push(pair_key(entry.place, other.entry.place));
                }
            };
            // Half of the neighbourhood is enough: the residents of the other half look this way.
            let (own, below) = (
                self.layout.bucket(column, *row),
                self.layout.bucket(column - 1, row + 1),
            );
            work += self.scan(at + 1, own + 2, |other| test(other, *row));
            work += self.scan(self.starts[below] as usize, below + 3, |other| {
                test(other, row + 1)
            });
            if keys.len() > limit {
                break;
            }
        }
        work
    }

    /// Goes through the residents from `from` up to the start of bucket `end`, which may be round the table's end.
    #[inline]
    fn scan(&self, mut from: usize, mut end: usize, mut each: impl FnMut(&Resident)) -> usize {
        let mut work = 0;
        loop {
            let run = &self.residents[from..self.starts[end.min(self.layout.buckets)] as usize];
            run.iter().for_each(&mut each);
            work += run.len();
            if end <= self.layout.buckets {
                return work;
            }
            (from, end) = (0, end - self.layout.buckets);
        }
    }
}
