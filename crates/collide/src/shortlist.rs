//! Candidates for a meeting, gathered first and tested afterwards.
//!
//! A few cells hold none, one or two bodies, at random. A loop over them is mispredicted about every time, which costs
//! more than the tests in it. Neither gathering here nor sifting branches on what it finds.

use std::ops::Range;

use crate::entry::Outline;

/// How many places are copied at once, wanted or not. A list of places must end in this many spare ones.
pub(crate) const STRIDE: usize = 8;

/// How many candidates are gathered before they are sifted.
const BATCH: usize = 512;

/// Candidates: the place of a body, and the number of an asker whose outline might meet it.
#[derive(Debug)]
pub(crate) struct Shortlist<'a, F> {
    askers: &'a [Outline],
    bodies: &'a [Outline],
    met: F,
    numbers: [u32; BATCH + STRIDE],
    places: [u32; BATCH + STRIDE],
    len: usize,
    work: usize,
}

impl<'a, F: FnMut(u32, u32)> Shortlist<'a, F> {
    /// `met` will get the asker and the place of each candidate whose outlines meet, in the order of adding.
    #[inline]
    pub(crate) fn new(askers: &'a [Outline], bodies: &'a [Outline], met: F) -> Self {
        Self {
            askers,
            bodies,
            met,
            numbers: [0; _],
            places: [0; _],
            len: 0,
            work: 0,
        }
    }

    /// Adds `places[run]`.
    #[inline(always)]
    pub(crate) fn add(&mut self, asker: u32, places: &[u32], run: Range<usize>) {
        let count = run.end - run.start;
        if self.len <= BATCH && count <= STRIDE {
            self.copy(asker, &places[run.start..], count);
        } else {
            self.add_in_strides(asker, places, run);
        }
    }

    #[cold]
    fn add_in_strides(&mut self, asker: u32, places: &[u32], run: Range<usize>) {
        for from in run.clone().step_by(STRIDE) {
            if self.len > BATCH {
                self.sift();
            }
            self.copy(asker, &places[from..], STRIDE.min(run.end - from));
        }
    }

    /// Writes a whole stride, and keeps the first `count` of it.
    #[inline(always)]
    fn copy(&mut self, asker: u32, places: &[u32], count: usize) {
        let at = self.len;
        self.numbers[at..at + STRIDE].fill(asker);
        self.places[at..at + STRIDE].copy_from_slice(&places[..STRIDE]);
        self.len = at + count;
    }

    /// Tests the candidates that are left, and returns how many there were in all.
    pub(crate) fn finish(&mut self) -> usize {
        self.sift();
        self.work
    }

    #[inline(never)]
    fn sift(&mut self) {
        let (numbers, places) = (&mut self.numbers[..self.len], &mut self.places[..self.len]);
        let mut kept = 0;
        for at in 0..self.len {
            let (asker, place) = (numbers[at], places[at]);
            (numbers[kept], places[kept]) = (asker, place);
            kept += usize::from(self.askers[asker as usize].meets(&self.bodies[place as usize]));
        }
        for (&asker, &place) in numbers[..kept].iter().zip(&*places) {
            (self.met)(asker, place);
        }
        self.work += self.len;
        self.len = 0;
    }
}
