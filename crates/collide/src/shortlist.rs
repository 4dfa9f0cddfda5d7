//! Candidates for a meeting, gathered first and tested afterwards.
//!
//! A few cells hold none, one or two bodies, at random. A loop over them is mispredicted about every time, which costs
//! more than the tests in it. So a fixed number of stamps is tested, and nothing branches on what is found.

use crate::buckets::{Buckets, Run};
use crate::stamp::{LANES, Seeker};

/// How many finds are gathered before they are sifted.
const BATCH: usize = 128;

/// The number of an asker, and of a body that it may meet.
pub(crate) type Candidate = [u32; 2];

/// What one test of stamps found.
#[derive(Debug, Clone, Copy, Default)]
struct Find {
    asker: u32,
    from: u32,
    /// A bit for each resident from `from` on.
    bits: u32,
}

/// Gathers candidates, and hands them to a function a batch at a time.
///
/// The caller holds `len`, the count of finds, and passes it through each call, so that it stays in a register.
pub(crate) struct Shortlist<'a> {
    sift: &'a mut dyn FnMut(&mut [Candidate]),
    finds: [Find; BATCH],
    work: usize,
}

impl<'a> Shortlist<'a> {
    #[inline]
    pub(crate) fn new(sift: &'a mut dyn FnMut(&mut [Candidate])) -> Self {
        Self {
            sift,
            finds: [Find::default(); _],
            work: 0,
        }
    }

    /// Adds those residents of a run that the seeker may meet. Returns the new `len`.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        len: usize,
        buckets: &Buckets,
        asker: u32,
        seeker: Seeker,
        run: Run,
    ) -> usize {
        if let Some(&end) = buckets.starts.get(run.end)
            && end - run.from <= LANES
            && len < BATCH
        {
            self.note(
                len,
                asker,
                run.from,
                buckets.test(seeker, run.from, end - run.from),
            )
        } else {
            self.add_slowly(len, buckets, asker, seeker, run)
        }
    }

    /// For a run that is long or goes round the table's end, and for a full batch.
    #[cold]
    #[inline(never)]
    fn add_slowly(
        &mut self,
        mut len: usize,
        buckets: &Buckets,
        asker: u32,
        seeker: Seeker,
        run: Run,
    ) -> usize {
        for mut part in buckets.parts(run) {
            while !part.is_empty() {
                if len == BATCH {
                    self.flush(len);
                    len = 0;
                }
                let count = LANES.min(part.end - part.start);
                len = self.note(
                    len,
                    asker,
                    part.start,
                    buckets.test(seeker, part.start, count),
                );
                part.start += count;
                self.work += 1;
            }
        }
        len
    }

    /// An empty find is written too, and then overwritten.
    #[inline(always)]
    fn note(&mut self, len: usize, asker: u32, from: u32, bits: u32) -> usize {
        self.finds[len] = Find { asker, from, bits };
        len + usize::from(bits != 0)
    }

    /// Hands on every candidate, which leaves none. Returns the work done so far.
    #[inline(never)]
    pub(crate) fn flush(&mut self, mut len: usize) -> usize {
        let mut candidates = [[0; 2]; BATCH];
        // Each round takes one resident from every find, and keeps the finds that have more.
        while len > 0 {
            self.work += len;
            let (finds, candidates) = (&mut self.finds[..len], &mut candidates[..len]);
            len = 0;
            for (at, candidate) in candidates.iter_mut().enumerate() {
                let mut find = finds[at];
                *candidate = [find.asker, find.from + find.bits.trailing_zeros()];
                find.bits &= find.bits - 1;
                finds[len] = find;
                len += usize::from(find.bits != 0);
            }
            (self.sift)(candidates);
        }
        self.work
    }
}

/// Moves the items that are wanted to the front, with no branch on which they are, and gives those.
#[inline(always)]
pub(crate) fn keep<T: Copy>(items: &mut [T], wanted: impl Fn(T) -> bool) -> &mut [T] {
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(wanted(item));
    }
    &mut items[..kept]
}
