//! Candidates for a meeting, gathered first and tested afterwards.
//!
//! A few cells hold none, one or two bodies, at random. A loop over them is mispredicted about every time, which costs
//! more than the tests in it. So runs of residents are laid end to end, and one loop goes through them all.

use std::ops::Range;

use kumiki_services::Bounds;

use crate::key::{high, low, pack};

/// How many candidates are gathered before they are tested.
const BATCH: usize = 256;

/// The most residents in a run.
pub(crate) const LONGEST_RUN: usize = 256;

/// Stands for a candidate that is not the first of its run: the same asker with the next resident.
const NEXT: u64 = u64::MAX;

/// Each is the [`pack`] of an asker's number and a resident's.
///
/// A [`Shortlist`] borrows them: if it held them, its own numbers could not stay in registers.
pub(crate) type Candidates = [u64; BATCH + LONGEST_RUN];

pub(crate) struct Shortlist<'a> {
    askers: &'a [Bounds],
    residents: &'a [Bounds],
    candidates: &'a mut Candidates,
    len: usize,
    pub(crate) tested: usize,
    found: &'a mut dyn FnMut(&[u64]),
}

impl<'a> Shortlist<'a> {
    /// `found` is given the candidates whose bounds intersect, a batch at a time.
    #[inline]
    pub(crate) fn new(
        askers: &'a [Bounds],
        residents: &'a [Bounds],
        candidates: &'a mut Candidates,
        found: &'a mut dyn FnMut(&[u64]),
    ) -> Self {
        candidates.fill(NEXT);
        Self {
            askers,
            residents,
            candidates,
            len: 0,
            tested: 0,
            found,
        }
    }

    /// Adds `asker` with each resident of the run.
    #[inline]
    pub(crate) fn add(&mut self, asker: u32, run: Range<u32>) {
        if self.len >= BATCH {
            self.flush();
        }
        // An empty run is written too, and then overwritten.
        self.candidates[self.len] = pack(asker, run.start);
        self.len += (run.end - run.start) as usize;
    }

    /// Tests the candidates that are waiting, and gives how many it has tested in all.
    #[inline]
    pub(crate) fn finish(mut self) -> usize {
        self.flush();
        self.tested
    }

    #[inline]
    fn flush(&mut self) {
        test(
            &mut self.candidates[..self.len],
            self.askers,
            self.residents,
            self.found,
        );
        self.tested += std::mem::take(&mut self.len);
    }
}

/// Gives `found` those that intersect, and leaves the candidates blank.
fn test(
    candidates: &mut [u64],
    askers: &[Bounds],
    residents: &[Bounds],
    found: &mut dyn FnMut(&[u64]),
) {
    let (mut key, mut kept) = (0, 0);
    for at in 0..candidates.len() {
        key = match candidates[at] {
            NEXT => key + 1,
            first => first,
        };
        // Which of them intersect is random, so they are moved to the front without a branch.
        candidates[kept] = key;
        let (asker, resident) = (&askers[high(key)], &residents[low(key)]);
        kept += usize::from(asker.intersects(resident));
    }
    found(&candidates[..kept]);
    candidates.fill(NEXT);
}
