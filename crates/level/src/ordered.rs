//! Collecting into a `BTreeMap`.

use std::collections::BTreeMap;

/// As `collect`, which would put a sort of its own in the program for each place that calls it.
pub(crate) fn map_of<K: Ord, V>(entries: impl Iterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}
