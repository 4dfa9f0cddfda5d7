//! Sorting by counting.

use crate::key::{high, low};

/// With more places than this for each key, comparing the keys is quicker than counting at every place.
const SPARSE: usize = 16;

/// Gives `put` each item's number, the item, and its number in the order of buckets. The sort is stable.
///
/// `starts` has a zero for each bucket, and is left with where each starts.
#[inline]
pub(crate) fn counting_sort<T: Copy>(
    items: &[T],
    bucket: impl Fn(T) -> usize,
    starts: &mut [u32],
    mut put: impl FnMut(usize, T, usize),
) {
    for &item in items {
        starts[bucket(item)] += 1;
    }
    // Each count becomes its bucket's end, and goes back down to its start as the bucket fills.
    let mut total = 0;
    for count in &mut *starts {
        total += *count;
        *count = total;
    }
    for (from, &item) in items.iter().enumerate().rev() {
        let start = &mut starts[bucket(item)];
        *start -= 1;
        put(from, item, *start as usize);
    }
}

/// Sorts keys whose two halves are each less than `places`. It uses the spare room of `keys`, and never grows it.
pub(crate) fn sort_pairs(keys: &mut Vec<u64>, starts: &mut Vec<u32>, places: usize) {
    let len = keys.len();
    if len <= places / SPARSE || len > keys.capacity() / 2 {
        return keys.sort_unstable();
    }
    keys.resize(2 * len, 0);
    let (pairs, spare) = keys.split_at_mut(len);
    starts.clear();
    starts.resize(places, 0);
    counting_sort(pairs, low, starts, |_, key, to| spare[to] = key);
    starts.fill(0);
    counting_sort(spare, high, starts, |_, key, to| pairs[to] = key);
    keys.truncate(len);
}

#[cfg(test)]
mod tests {
    use super::sort_pairs;
    use crate::key::pack;

    #[test]
    fn few_or_many_keys_are_sorted_with_or_without_spare_room() {
        for places in [2, 1000, 15_999, 16_000, u32::MAX] {
            for room in [1000, 2000] {
                let place = |n: u32| places - 1 - n.wrapping_mul(0x9e37_79b9) % places;
                let mut keys = Vec::with_capacity(room);
                keys.extend((0..1000).map(|n| pack(place(n % 300), place(n))));
                let mut expected = keys.clone();
                expected.sort_unstable();
                sort_pairs(&mut keys, &mut Vec::new(), places as usize);
                assert_eq!((keys.capacity(), keys), (room, expected), "{places}");
            }
        }
    }
}
