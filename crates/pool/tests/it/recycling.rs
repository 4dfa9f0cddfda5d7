use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use kumiki_pool::{Pool, Reset, assert_resets};

#[test]
fn a_released_buffer_comes_back_empty() {
    let mut pool = Pool::<String>::new();
    let first = pool
        .acquire_with(|text| text.push_str("a long line of text"))
        .unwrap();
    pool.acquire().unwrap();
    let buffer = pool[first].as_ptr();
    pool.release(first).unwrap();
    let (_, text) = pool.acquire().unwrap();
    assert_eq!((text.as_str(), text.as_ptr()), ("", buffer));
}

#[test]
fn what_warming_left_in_an_object_does_not_show() {
    let mut pool = Pool::new();
    pool.warm(1, || vec![0_u8; 64]);
    assert!(pool.acquire().unwrap().1.is_empty());
}

#[test]
fn the_standard_types_reset() {
    assert_resets(VecDeque::from([1]));
    assert_resets(BTreeMap::from([(1, 2)]));
    assert_resets(Box::new([vec![1], vec![2]]));
    assert_resets(Some(1));
    assert_resets(2.5_f32);
    #[cfg(feature = "std")]
    assert_resets(std::collections::HashMap::from([(1, 2)]));
    let mut heap = BinaryHeap::from([1]);
    heap.reset();
    assert!(heap.is_empty() && heap.capacity() > 0);
}

#[derive(Debug, Default, PartialEq)]
struct Forgetful {
    points: Vec<u8>,
    width: u8,
}

impl Reset for Forgetful {
    fn reset(&mut self) {
        self.points.clear();
    }
}

#[test]
#[should_panic(expected = "reset: Forgetful { points: [], width: 3 }")]
fn the_helper_catches_a_forgotten_field() {
    assert_resets(Forgetful {
        points: vec![1],
        width: 3,
    });
}

#[test]
#[should_panic(expected = "already the default")]
fn the_helper_refuses_a_sample_that_proves_nothing() {
    assert_resets(Forgetful::default());
}
