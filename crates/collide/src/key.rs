//! Two numbers in one, which is quick to copy and to sort.

/// The key that sorts by `high`, then by `low`.
#[inline]
pub(crate) fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// The key by which a pair of places sorts, whichever way round they come.
#[inline]
pub(crate) fn pair_key(a: u32, b: u32) -> u64 {
    pack(a.min(b), a.max(b))
}

/// The `high` of [`pack`].
#[inline]
pub(crate) fn high(key: u64) -> usize {
    (key >> 32) as usize
}

/// The `low` of [`pack`].
#[inline]
pub(crate) fn low(key: u64) -> usize {
    key as u32 as usize
}
