use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use kumiki_frame::FramePool;
use kumiki_heap::assert_none;

#[test]
fn objects_out_together_are_distinct_while_the_pool_grows() {
    let pool = FramePool::new(Vec::new, Vec::clear);
    let mut taken: Vec<_> = (0..100).map(|_| pool.take()).collect();
    taken
        .iter_mut()
        .zip(0..)
        .for_each(|(list, number)| list.push(number));
    assert!(
        taken
            .iter()
            .zip(0..)
            .all(|(list, number)| **list == [number])
    );
}

#[test]
fn a_repeat_of_a_frame_finds_its_buffers_empty_and_large_enough() {
    let mut pool = FramePool::new(Vec::new, Vec::clear);
    let mut frame = || {
        for len in 0..200 {
            let list = pool.take();
            assert!(list.is_empty());
            list.extend(0..len);
        }
        pool.reset();
    };
    frame();
    assert_none(frame);
    let stats = pool.stats();
    assert_eq!((stats.live, stats.peak, stats.capacity), (0, 200, 200));
}

#[test]
fn a_fixed_pool_is_warm_from_the_start_and_counts_refusals() {
    let room = 8;
    let mut pool = FramePool::fixed(50, move || String::with_capacity(room), String::clear);
    assert_none(|| {
        for _ in 0..2 {
            assert_eq!(
                std::iter::from_fn(|| pool.try_take().ok())
                    .map(|text| text.push('a'))
                    .count(),
                50
            );
            pool.shrink_to(0);
        }
    });
    assert_eq!(pool.stats().refused, 2);
}

#[test]
#[should_panic(expected = "all 0 objects of the frame pool are taken")]
fn taking_from_an_exhausted_pool_says_so() {
    FramePool::fixed(0, String::new, String::clear).take();
}

#[test]
fn what_an_object_holds_is_let_go_when_the_frame_ends() {
    let (mut pool, witness) = (FramePool::new(Vec::new, Vec::clear), Rc::new(()));
    pool.take().push(witness.clone());
    pool.reset();
    assert_eq!(Rc::strong_count(&witness), 1);
}

#[test]
fn shrinking_and_dropping_drop_every_object_even_in_mid_frame() {
    let (mut pool, witness) = (FramePool::new(|| None, |_| ()), Rc::new(()));
    (0..20).for_each(|_| *pool.take() = Some(witness.clone()));
    pool.shrink_to(5);
    assert_eq!((Rc::strong_count(&witness), pool.stats().capacity), (6, 5));
    (0..10).for_each(|_| *pool.take() = Some(witness.clone()));
    drop(pool);
    assert_eq!(Rc::strong_count(&witness), 1);
}

#[test]
fn after_a_panic_in_clear_no_used_object_is_lent() {
    let mut pool = FramePool::new(
        || 0,
        |number| {
            if *number == 2 {
                resume_unwind(Box::new(()))
            } else {
                *number = 0
            }
        },
    );
    (1..=3).for_each(|number| *pool.take() = number);
    assert!(catch_unwind(AssertUnwindSafe(|| pool.reset())).is_err());
    assert_eq!([*pool.take(), *pool.take()], [0, 0]);
    pool.reset();
    assert_eq!([*pool.take(), *pool.take(), *pool.take()], [0, 0, 0]);
    assert_eq!(pool.stats().capacity, 3);
}
