//! Puts the keys of pairs in order.

/// With fewer keys than this, comparing them is quicker.
const FEW: usize = 512;

/// The most bits that one pass sorts by.
const DIGIT: u32 = 10;

/// Sorts keys whose two halves are each less than `places`. It uses the vector's spare room, and never allocates.
pub(crate) fn sort_pairs(keys: &mut Vec<u64>, places: usize) {
    let len = keys.len();
    if len < FEW || len > keys.capacity() / 2 {
        return keys.sort_unstable();
    }
    keys.resize(2 * len, 0);
    let (mut from, mut to) = keys.split_at_mut(len);
    let bits = places.ilog2() + 1;
    let passes = bits.div_ceil(DIGIT);
    let width = bits.div_ceil(passes).min(DIGIT);
    // Both halves take as many passes, so the keys end where they began.
    for half in [0, 32] {
        for pass in 0..passes {
            let digit = |key: u64| (key >> (half + pass * width)) as usize & ((1 << width) - 1);
            let mut starts = [0_u32; 1 << DIGIT];
            for &key in &*from {
                starts[digit(key)] += 1;
            }
            let mut total = 0;
            for start in &mut starts[..1 << width] {
                (*start, total) = (total, total + *start);
            }
            for &key in &*from {
                let start = &mut starts[digit(key)];
                to[*start as usize] = key;
                *start += 1;
            }
            (from, to) = (to, from);
        }
    }
    keys.truncate(len);
}

#[cfg(test)]
mod tests {
    use super::sort_pairs;
    use crate::entry::pack;

    #[test]
    fn keys_of_any_width_are_sorted_with_or_without_spare_room() {
        for places in [
            2,
            1023,
            1024,
            1025,
            100_000,
            1 << 20,
            (1 << 30) + 1,
            u32::MAX,
        ] {
            for room in [1000, 2000] {
                let place = |n: u32| places - 1 - n.wrapping_mul(0x9e37_79b9) % places;
                let mut keys = Vec::with_capacity(room);
                keys.extend((0..1000).map(|n| pack(place(n % 300), place(n))));
                let mut expected = keys.clone();
                expected.sort_unstable();
                sort_pairs(&mut keys, places as usize);
                assert_eq!((keys.capacity(), keys), (room, expected), "{places}");
            }
        }
    }
}
