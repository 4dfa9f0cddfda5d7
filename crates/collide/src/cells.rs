//! The uniform grid that holds the bodies of ordinary size.

use std::ops::Range;

use kumiki_services::Probe;

use crate::buckets::{Buckets, Home, LEFT_OUT, Resident, Run};
use crate::entry::{Entry, Outline};
use crate::layout::{Layout, STEPS, cells};
use crate::packed::Packed;
use crate::reserve_total;
use crate::shortlist::{Candidate, Shortlist, keep};
use crate::stamp::{Filter, SPAN, Stamp};
use crate::sweep::Sweep;

/// How many probes are listed together. Their numbers must fit in a byte.
pub(crate) const VOLLEY: usize = 256;

/// The most steps that a probe's path can span and still have a stamp. A resident spans less than two cells.
const SHORT: u32 = SPAN - 2 * STEPS;

/// A window of more cells than this is wide. A table that wraps round has at least this many buckets.
const WIDE: u64 = 64;

/// Bodies sorted by the cell of their top left corner. Each reaches no further than the next cell, right and down.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(crate) layout: Layout,
    buckets: Buckets,
    /// One for each body.
    homes: Vec<Home>,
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
        reserve_total(&mut self.homes, bodies);
    }

    /// Sorts the bodies into cells, and hands to `leave_out` those that are too large or too crowded.
    pub(crate) fn build(&mut self, bodies: &[Packed], mut leave_out: impl FnMut(Entry)) {
        if bodies.is_empty() {
            self.layout = Layout::default();
            self.buckets.residents.clear();
            return;
        }
        let layout = Layout::new(bodies);
        self.layout = layout;

        self.homes.clear();
        self.homes.extend(bodies.iter().map(move |body| {
            let outline = body.outline();
            let steps = layout.steps(&outline);
            let [left, top, right, bottom] = cells(steps);
            let fits = (right - left) | (bottom - top) <= 1;
            Home {
                bucket: if fits {
                    layout.bucket(left, top)
                } else {
                    LEFT_OUT
                },
                stamp: Stamp::new(steps),
                filter: Filter::new(outline.layers, outline.mask),
            }
        }));
        self.buckets.fill(layout.buckets, &mut self.homes, |place| {
            let outline = bodies[place as usize].outline();
            leave_out(Entry { outline, place });
        });
    }

    #[inline]
    pub(crate) fn window(&self, outline: &Outline) -> Window {
        if self.buckets.residents.is_empty() || !self.layout.world().intersects(&outline.bounds) {
            return Window::default();
        }
        let [left, top, right, bottom] = cells(self.layout.steps(outline));
        Window {
            columns: left - 1..right + 1,
            rows: top - 1..bottom + 1,
        }
    }

    /// Calls `found` with the place of each resident of the window that `outline` meets. Returns the work done.
    #[inline]
    pub(crate) fn visit(
        &self,
        window: Window,
        outline: &Outline,
        bodies: &[Packed],
        mut found: impl FnMut(u32),
    ) -> usize {
        let (area, residents) = (window.area(), &self.buckets.residents);
        if area == 0 {
            return 0;
        }
        if area >= self.layout.buckets as u64 {
            let places = residents.iter().map(|resident| resident.place);
            places
                .filter(|&place| outline.meets(&bodies[place as usize].outline()))
                .for_each(found);
            return residents.len();
        }
        let mut work = window.rows.len();
        for row in window.rows.clone() {
            let first = self.layout.bucket(window.columns.start, row);
            for part in self
                .buckets
                .parts(self.buckets.run(first, window.columns.len() as u32))
            {
                work += part.len();
                for &Resident { place, .. } in &residents[part.start as usize..part.end as usize] {
                    // Rows can share buckets, and a resident is to be found only once.
                    let other = bodies[place as usize].outline();
                    if outline.meets(&other) && self.layout.row(&other) == row {
                        found(place);
                    }
                }
            }
        }
        work
    }

    /// Gives `sift` each short probe's number with the place of each resident that it may meet, some perhaps twice.
    /// Marks the other probes as `long`. Returns the work done.
    pub(crate) fn list(
        &self,
        probes: &[Probe],
        long: &mut [bool; VOLLEY],
        sift: &mut dyn FnMut(&mut [Candidate]),
    ) -> usize {
        let (layout, buckets, count) = (self.layout, &self.buckets, probes.len().min(VOLLEY));
        if buckets.residents.is_empty() {
            return 0;
        }
        // The compiler gives the first loop four edges at a time, and the second four probes.
        let mut steps = [[0; 4]; VOLLEY];
        for (steps, probe) in steps.iter_mut().zip(probes) {
            *steps = layout.steps(&Sweep::of(probe).outline);
        }
        let [mut corners, mut widths, mut heights] = [[0; VOLLEY]; 3];
        let mut seekers = [Stamp::default().seeker(); VOLLEY];
        for at in 0..count {
            let [left, top, right, bottom] = steps[at];
            let short = (right - left <= SHORT) & (bottom - top <= SHORT);
            let [left, top, right, bottom] = cells(steps[at]);
            corners[at] = layout.bucket(left - 1, top - 1);
            widths[at] = if short { right - left + 2 } else { 0 };
            heights[at] = bottom - top + 2;
            seekers[at] = Stamp::new(steps[at]).seeker();
        }

        let sift = &mut |candidates: &mut [Candidate]| {
            for [_, resident] in &mut *candidates {
                *resident = buckets.places[*resident as usize];
            }
            sift(candidates);
        };
        let (mut shortlist, mut len) = (Shortlist::new(sift), 0);
        let mut add_row = |at: usize, first: u32| {
            len = shortlist.add(
                len,
                buckets,
                at as u32,
                seekers[at],
                buckets.run(first, widths[at]),
            );
        };
        // Every window has two rows. Which have more is random, so those are noted without a branch.
        let (mut unfinished, mut noted) = ([0_u8; VOLLEY], 0);
        for at in 0..count {
            for first in [corners[at], layout.below(corners[at])] {
                add_row(at, first);
            }
            unfinished[noted % VOLLEY] = at as u8;
            noted += usize::from((heights[at] > 2) | (widths[at] == 0));
        }
        let mut work = 2 * count;
        for at in unfinished[..noted].iter().map(|&at| usize::from(at)) {
            if widths[at] == 0 {
                long[at] = true;
                continue;
            }
            let mut first = layout.below(corners[at]);
            for _ in 2..heights[at] {
                first = layout.below(first);
                add_row(at, first);
                work += 1;
            }
        }
        work + shortlist.flush(len)
    }

    /// Gives `found` the places of each pair of residents that may meet, once. Returns the work done.
    ///
    /// The nine cells round a resident have nine buckets, so no pair is seen from both sides.
    pub(crate) fn list_pairs(&self, found: &mut dyn FnMut(&[Candidate])) -> usize {
        let (buckets, residents) = (&self.buckets, &self.buckets.residents[..]);
        let sift = &mut |candidates: &mut [Candidate]| {
            let filter = |resident: u32| residents[resident as usize].filter;
            let pairs = keep(candidates, |[a, b]| filter(a).may_heed(filter(b)));
            for resident in pairs.as_flattened_mut() {
                *resident = residents[*resident as usize].place;
            }
            found(pairs);
        };
        let (mut shortlist, mut len) = (Shortlist::new(sift), 0);
        for (&Resident { bucket, stamp, .. }, asker) in residents.iter().zip(0..) {
            // Half of the neighbourhood is enough: the residents of the other half look this way.
            let beside = Run {
                from: asker + 1,
                end: bucket as usize + 2,
            };
            len = shortlist.add(len, buckets, asker, stamp.seeker(), beside);
            let below = buckets.run(self.layout.below(bucket.wrapping_sub(1)), 3);
            len = shortlist.add(len, buckets, asker, stamp.seeker(), below);
        }
        2 * residents.len() + shortlist.flush(len)
    }
}
