use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use kumiki_value::heap_bytes;
use serde::Serialize;

crate::values! {
    struct Item { count: u8, weight: f64, name: String }
    enum Cell { Empty, Full([u32; 8]) }
    struct Boxed { large: Box<[u64; 32]>, small: Option<Box<u8>> }
}

/// Compares with what a copy really allocates.
#[track_caller]
fn check(value: impl Serialize + Clone) {
    let real = kumiki_heap::count(|| value.clone()).1.net_bytes() as usize;
    let counted = kumiki_heap::assert_none(|| heap_bytes(&value));
    assert!((real..=4 * real).contains(&counted), "{counted} for {real}");
}

#[test]
fn it_counts_at_least_what_a_copy_allocates() {
    let item = Item {
        count: 1,
        weight: 2.0,
        name: "lantern".into(),
    };
    check((1, [2.0; 4], Cell::Empty));
    check(vec![1_u8; 1_000_000]);
    check(vec![(1_u8, 2_u64); 100]);
    check(vec![vec![0_u16; 30]; 30]);
    check(VecDeque::from(vec![Some(1_u32); 100]));
    check(vec![item.clone(); 100]);
    check(vec![Box::new(item.clone()); 100]);
    check(vec![Cell::Empty, Cell::Full([0; 8]), Cell::Empty]);
    check(Boxed {
        large: Box::new([0; 32]),
        small: Some(Box::new(1)),
    });
    for len in [3, 15, 113, 1000] {
        let entries = || (0..len).map(|key| (key, item.clone()));
        check(HashMap::<u32, _>::from_iter(entries()));
        check(BTreeMap::from_iter(entries()));
        check(BTreeSet::from_iter(0..len));
        check(HashSet::<u32>::from_iter(0..len.max(6)));
    }
}
