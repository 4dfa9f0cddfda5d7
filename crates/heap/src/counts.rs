use std::fmt;
use std::ops::{Add, AddAssign, Sub};

/// How much one thread used the heap.
///
/// Resizing a block counts as freeing the old one and allocating the new one. Subtract an earlier reading from a
/// later one to learn what happened in between. The figures wrap instead of overflowing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counts {
    /// Blocks allocated.
    pub allocations: u64,
    /// The total size of the blocks allocated.
    pub bytes: u64,
    /// Blocks freed, whichever thread allocated them.
    pub frees: u64,
    /// The total size of the blocks freed.
    pub freed_bytes: u64,
}

impl Counts {
    pub(crate) const ZERO: Self = Self {
        allocations: 0,
        bytes: 0,
        frees: 0,
        freed_bytes: 0,
    };

    /// Bytes allocated less bytes freed: how much the heap grew, or, if negative, shrank.
    pub fn net_bytes(&self) -> i64 {
        self.bytes.wrapping_sub(self.freed_bytes).cast_signed()
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            allocations: operation(self.allocations, other.allocations),
            bytes: operation(self.bytes, other.bytes),
            frees: operation(self.frees, other.frees),
            freed_bytes: operation(self.freed_bytes, other.freed_bytes),
        }
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, u64::wrapping_add)
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        self.combine(earlier, u64::wrapping_sub)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |n| if n == 1 { "" } else { "s" };
        let Self {
            allocations, bytes, ..
        } = *self;
        write!(
            f,
            "{allocations} allocation{} ({bytes} byte{})",
            plural(allocations),
            plural(bytes)
        )
    }
}
