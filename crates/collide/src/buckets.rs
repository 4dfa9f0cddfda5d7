//! Bodies sorted into buckets by counting.

use std::ops::Range;

use crate::reserve_total;
use crate::stamp::{Filter, LANES, Seeker, Stamp};

/// The most bodies that one bucket takes. This bounds the work for each cell, whatever the scene.
const CROWD: u32 = 32;

/// Stands for the bucket of a body that is left out.
pub(crate) const LEFT_OUT: u32 = u32::MAX;

/// Where a body is to go, and what is kept of it there.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Home {
    pub(crate) bucket: u32,
    pub(crate) stamp: Stamp,
    pub(crate) filter: Filter,
}

/// A body in a bucket.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Resident {
    /// Its place in the order of insertion.
    pub(crate) place: u32,
    pub(crate) bucket: u32,
    pub(crate) stamp: Stamp,
    pub(crate) filter: Filter,
}

/// The residents from number `from` up to the start of bucket `end`, which may be round the table's end.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Run {
    pub(crate) from: u32,
    pub(crate) end: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Buckets {
    /// Bucket `b` is `residents[starts[b]..starts[b + 1]]`.
    pub(crate) starts: Vec<u32>,
    pub(crate) residents: Vec<Resident>,
    /// The residents' stamps side by side, then [`LANES`] spare ones, so that a test can start at any.
    stamps: Vec<Stamp>,
    /// Their places side by side, for probes. These stay in the cache when the residents would not.
    pub(crate) places: Vec<u32>,
}

impl Buckets {
    pub(crate) fn warm(&mut self, bodies: usize, buckets: usize) {
        reserve_total(&mut self.starts, buckets + 1);
        reserve_total(&mut self.residents, bodies);
        reserve_total(&mut self.places, bodies);
        reserve_total(&mut self.stamps, bodies + LANES as usize);
    }

    /// Sorts the bodies into `buckets` buckets. `leave_out` gets the places of those with no bucket or a crowded one.
    pub(crate) fn fill(
        &mut self,
        buckets: usize,
        homes: &mut [Home],
        mut leave_out: impl FnMut(u32),
    ) {
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        let starts = &mut self.starts[..];
        let mut fullest = 0;
        for home in &*homes {
            if let Some(count) = starts.get_mut(home.bucket as usize) {
                *count += 1;
                fullest = fullest.max(*count);
            }
        }
        if fullest > CROWD {
            evict_crowds(starts, homes);
        }

        // Each count becomes its bucket's end, and goes back down to its start as the bucket fills.
        let mut total = 0;
        for count in &mut *starts {
            total += *count;
            *count = total;
        }
        let total = total as usize;
        // Writing them in order first brings them into the cache sooner than scattered writes would.
        self.residents.clear();
        self.residents.resize(total, Resident::default());
        let residents = &mut self.residents[..total];
        for (
            &Home {
                bucket,
                stamp,
                filter,
            },
            place,
        ) in homes.iter().zip(0..)
        {
            match starts.get_mut(bucket as usize) {
                Some(start) => {
                    *start -= 1;
                    let at = *start as usize;
                    residents[at] = Resident {
                        place,
                        bucket,
                        stamp,
                        filter,
                    };
                }
                None => leave_out(place),
            }
        }
        self.places.clear();
        self.places
            .extend(residents.iter().map(|resident| resident.place));
        self.stamps.clear();
        self.stamps
            .extend(residents.iter().map(|resident| resident.stamp));
        self.stamps.extend([Stamp::default(); LANES as usize]);
    }

    /// The residents of `count` buckets from `first` on.
    #[inline(always)]
    pub(crate) fn run(&self, first: u32, count: u32) -> Run {
        Run {
            from: self.starts[first as usize],
            end: first as usize + count as usize,
        }
    }

    /// A bit for each of up to [`LANES`] residents from `from` on, which is set if the seeker may meet it.
    #[inline(always)]
    pub(crate) fn test(&self, seeker: Seeker, from: u32, count: u32) -> u32 {
        const WANTED: [u8; LANES as usize + 1] = [0, 0b1, 0b11, 0b111, 0b1111];
        let stamps = &self.stamps[from as usize..from as usize + LANES as usize];
        seeker.test(stamps.try_into().expect("it has that length"))
            & u32::from(WANTED[count as usize])
    }

    /// The numbers of a run's residents. The second part is empty unless the run goes round the table's end.
    #[inline]
    pub(crate) fn parts(&self, Run { from, end }: Run) -> [Range<u32>; 2] {
        match self.starts.get(end) {
            Some(&end) => [from..end, 0..0],
            None => [
                from..self.residents.len() as u32,
                0..self.starts[end + 1 - self.starts.len()],
            ],
        }
    }
}

fn evict_crowds(counts: &mut [u32], homes: &mut [Home]) {
    for Home { bucket, .. } in homes {
        if counts
            .get(*bucket as usize)
            .is_some_and(|&count| count > CROWD)
        {
            *bucket = LEFT_OUT;
        }
    }
    for count in counts.iter_mut().filter(|count| **count > CROWD) {
        *count = 0;
    }
}
