//! Bodies sorted by bucket.

use std::ops::Range;

use kumiki_services::Bounds;

use crate::key::{high, low, pack};
use crate::reserve_total;
use crate::sort::counting_sort;

/// The most bodies that one bucket takes. This bounds the work for each cell, whatever the scene.
pub(crate) const CROWD: usize = 32;

/// A *resident* is a body in a bucket. Residents are numbered in the order of their buckets.
#[derive(Debug, Default)]
pub(crate) struct Buckets {
    /// The first resident of each bucket, then the number of residents.
    starts: Vec<u32>,
    /// Each body's bucket, in the order of insertion.
    unsorted: Vec<u32>,
    /// The bucket and the place of each resident, then of each body that is left out.
    pub(crate) sorted: Vec<u64>,
    /// Those of each resident.
    pub(crate) bounds: Vec<Bounds>,
}

impl Buckets {
    pub(crate) fn warm(&mut self, bodies: usize, buckets: usize) {
        reserve_total(&mut self.starts, buckets + 1);
        reserve_total(&mut self.unsorted, bodies);
        reserve_total(&mut self.sorted, bodies);
        reserve_total(&mut self.bounds, bodies);
    }

    pub(crate) fn clear(&mut self) {
        self.sorted.clear();
        self.bounds.clear();
    }

    /// Sorts the bodies into `buckets` buckets. It leaves out those with no bucket or a crowded one.
    pub(crate) fn fill(
        &mut self,
        bodies: &[Bounds],
        buckets: u32,
        bucket: impl Fn(&Bounds) -> Option<u32>,
    ) {
        self.unsorted.clear();
        self.unsorted
            .extend(bodies.iter().map(move |it| bucket(it).unwrap_or(buckets)));
        self.sort(bodies, buckets);
        if has_crowd(&self.sorted[..self.bounds.len()]) {
            for bucket in &mut self.unsorted {
                let run = self.starts.get(*bucket as usize..*bucket as usize + 2);
                if run.is_some_and(|run| (run[1] - run[0]) as usize > CROWD) {
                    *bucket = buckets;
                }
            }
            self.sort(bodies, buckets);
        }
    }

    /// One more bucket, after the last, takes the bodies that are left out.
    fn sort(&mut self, bodies: &[Bounds], buckets: u32) {
        let count = bodies.len();
        self.starts.clear();
        self.starts.resize(buckets as usize + 1, 0);
        self.sorted.resize(count, 0);
        let (unsorted, sorted) = (&self.unsorted[..count], &mut self.sorted[..count]);
        let put = |place, bucket, to| {
            sorted[to] = pack(bucket, place as u32);
        };
        counting_sort(unsorted, |bucket| bucket as usize, &mut self.starts, put);
        let residents = &sorted[..self.starts[buckets as usize] as usize];
        self.bounds.clear();
        self.bounds
            .extend(residents.iter().map(|&key| bodies[low(key)]));
    }

    /// The places of the bodies that are in no bucket.
    pub(crate) fn left_out(&self) -> impl Iterator<Item = u32> {
        let keys = &self.sorted[self.bounds.len()..];
        keys.iter().map(|&key| low(key) as u32)
    }

    /// A resident's place in the order of insertion.
    #[inline]
    pub(crate) fn place(&self, resident: usize) -> u32 {
        low(self.sorted[resident]) as u32
    }

    /// The first resident of a bucket.
    #[inline]
    pub(crate) fn start(&self, bucket: u32) -> u32 {
        self.starts[bucket as usize]
    }

    /// Gives `each` the residents from `first` up to the bucket `end`: in two parts, if that is round the table's end.
    #[inline]
    pub(crate) fn run(&self, first: u32, end: u32, mut each: impl FnMut(Range<u32>)) {
        if let Some(&end) = self.starts.get(end as usize) {
            each(first..end);
        } else {
            each(first..self.bounds.len() as u32);
            each(0..self.starts[end as usize + 1 - self.starts.len()]);
        }
    }
}

/// Whether any bucket has more than [`CROWD`] of these.
fn has_crowd(sorted: &[u64]) -> bool {
    let later = sorted.get(CROWD..).unwrap_or_default();
    sorted.iter().zip(later).any(|(&a, &b)| high(a) == high(b))
}
