//! Finds, among many boxes, those that overlap another.
//!
//! Each box is filed once, under the cell that holds its top left corner. There are cells of eight widths and eight
//! heights, and a box takes the smallest that it fits. So a search looks in a few cells of each shape in use.

use super::{PIXEL, Point, Rect, X, Y, sub};

/// So few boxes are quicker to go through than to look up.
const FEW: usize = 8;
/// How many of the boxes that were found are put in order at a time.
const BATCH: usize = 64;
/// Buckets to a box, so that most are empty.
const BUCKETS_EACH: usize = 4;
const NONE: u32 = u32::MAX;

/// The size of a box's cell: its width in the low three bits, and its height in the next three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Scale(u32);

impl Scale {
    #[inline]
    fn of(size: Point) -> Self {
        let fits = |length| (0..7).find(|&n| length <= 1 << Self::bits(n)).unwrap_or(7);
        Self(fits(size[X]) | fits(size[Y]) << 3)
    }

    /// Which of the eight widths, or heights, it has.
    #[inline]
    const fn along(self, axis: usize) -> usize {
        (self.0 as usize >> (3 * axis)) & 7
    }

    /// The sizes start at 64 pixels, and each is four times the last. The eighth holds whatever is left.
    #[inline]
    const fn bits(size: u32) -> u32 {
        (64 * PIXEL).ilog2() + if size < 7 { 2 * size } else { 32 }
    }

    #[inline]
    const fn cell(self, point: Point) -> Point {
        [
            point[X] >> Self::bits(self.along(X) as u32),
            point[Y] >> Self::bits(self.along(Y) as u32),
        ]
    }
}

#[derive(Clone, Copy, Debug)]
struct Item {
    bounds: Rect,
    scale: Scale,
    /// The next item in the same bucket.
    next: u32,
}

/// Boxes, numbered in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    items: Vec<Item>,
    /// The first item in each bucket. Its length is a power of two.
    buckets: Vec<u32>,
    /// One bit for each scale that is in use.
    scales: u64,
    /// For each axis, the longest box in each of the eight sizes of cell.
    longest: [[i64; 8]; 2],
}

impl Grid {
    /// An empty grid that takes so many boxes without allocating.
    pub(crate) fn with_capacity(count: usize) -> Self {
        let count = count.next_power_of_two();
        Self {
            items: Vec::with_capacity(count),
            buckets: vec![NONE; BUCKETS_EACH * count],
            ..Self::default()
        }
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_capacity(self.items.len() + 1));
        old.items.iter().for_each(|item| self.push(item.bounds));
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.buckets.fill(NONE);
        self.scales = 0;
        self.longest = Default::default();
    }

    #[inline]
    pub(crate) fn push(&mut self, bounds: Rect) {
        if BUCKETS_EACH * self.items.len() == self.buckets.len() {
            self.grow();
        }
        let size = sub(bounds.max, bounds.min);
        let scale = Scale::of(size);
        for axis in [X, Y] {
            let longest = &mut self.longest[axis][scale.along(axis)];
            *longest = size[axis].max(*longest);
        }
        self.scales |= 1 << scale.0;
        let bucket = self.bucket(scale, scale.cell(bounds.min));
        let next = std::mem::replace(&mut self.buckets[bucket], self.items.len() as u32);
        self.items.push(Item {
            bounds,
            scale,
            next,
        });
    }

    #[inline]
    fn bucket(&self, scale: Scale, [x, y]: Point) -> usize {
        let key = (x ^ y << 26 ^ i64::from(scale.0) << 52) as u64;
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.buckets.len().ilog2())) as usize
    }

    /// Visits, in order, the number of each box that overlaps `rect`. It does not allocate.
    pub(crate) fn near(&self, rect: Rect, visit: &mut dyn FnMut(usize)) {
        let mut from = 0;
        if self.items.len() > FEW {
            let mut batch = [0; BATCH];
            while let Some(count) = self.lowest(rect, from, &mut batch) {
                batch[..count].iter().for_each(|&n| visit(n as usize));
                if count < BATCH {
                    return;
                }
                from = batch[BATCH - 1] + 1;
            }
        }
        for (index, item) in self.items.iter().enumerate().skip(from as usize) {
            if item.bounds.overlaps(rect) {
                visit(index);
            }
        }
    }

    /// Fills `batch` with the lowest numbers, not below `from`, of the boxes that overlap `rect`, and counts them.
    /// `None` if it is quicker to go through every box.
    fn lowest(&self, rect: Rect, from: u32, batch: &mut [u32; BATCH]) -> Option<usize> {
        let (mut count, mut scales) = (0, self.scales);
        while scales != 0 {
            let scale = Scale(scales.trailing_zeros());
            scales &= scales - 1;
            let reach = [
                self.longest[X][scale.along(X)],
                self.longest[Y][scale.along(Y)],
            ];
            let first = scale.cell(sub(rect.min, reach));
            let last = scale.cell(rect.max);
            let cells = (last[X] - first[X] + 1).saturating_mul(last[Y] - first[Y] + 1);
            if cells > self.items.len() as i64 {
                return None;
            }
            for y in first[Y]..last[Y] + 1 {
                for x in first[X]..last[X] + 1 {
                    self.in_cell(scale, [x, y], rect, |index| {
                        if index >= from {
                            count = insert(batch, count, index);
                        }
                    });
                }
            }
        }
        Some(count)
    }

    #[inline]
    fn in_cell(&self, scale: Scale, cell: Point, rect: Rect, mut visit: impl FnMut(u32)) {
        let mut index = self.buckets[self.bucket(scale, cell)];
        while let Some(item) = self.items.get(index as usize) {
            // Other cells share the bucket, and have their own turn.
            if item.bounds.overlaps(rect)
                && item.scale == scale
                && scale.cell(item.bounds.min) == cell
            {
                visit(index);
            }
            index = item.next;
        }
    }
}

/// Puts a number among the first `count`, which are in order, and returns how many there are. The highest may drop out.
fn insert(batch: &mut [u32; BATCH], count: usize, number: u32) -> usize {
    let (at, count) = (
        batch[..count].partition_point(|&other| other < number),
        (count + 1).min(BATCH),
    );
    if at < BATCH {
        batch.copy_within(at..count - 1, at + 1);
        batch[at] = number;
    }
    count
}
