use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use kumiki_heap::{assert_none, count, peak_bytes, thread_counts};

use crate::allocate;

fn failure(work: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(work))
        .unwrap_err()
        .downcast::<String>()
        .unwrap()
}

#[test]
fn plain_zeroed_and_resized_blocks_are_all_counted() {
    let (_kept, counts) = count(|| {
        drop(black_box(vec![0_u8; 7]));
        let mut grown = allocate(10);
        grown.reserve_exact(100);
        grown
    });
    assert_eq!((counts.allocations, counts.bytes), (3, 117));
    assert_eq!((counts.frees, counts.freed_bytes), (2, 17));
    assert_eq!(counts.net_bytes(), 100);
    assert_eq!(counts.to_string(), "3 allocations (117 bytes)");
}

#[test]
fn a_refused_request_is_not_counted() {
    let (refused, counts) = count(|| {
        black_box(&mut Vec::<u8>::new())
            .try_reserve(isize::MAX as usize)
            .is_err()
    });
    assert_eq!(counts.allocations, u64::from(!refused));
}

#[test]
fn freeing_is_allowed_and_the_result_comes_back() {
    let block = allocate(8);
    assert_eq!(assert_none(move || block.capacity()), 8);
}

#[inline(never)]
fn first_culprit() {
    black_box(allocate(24));
}

#[inline(never)]
fn second_culprit() {
    black_box(allocate(8));
}

#[test]
fn a_failure_shows_the_first_offender_only() {
    let message = failure(|| {
        assert_none(|| {
            first_culprit();
            second_culprit();
        })
    });
    assert!(
        message.contains("2 allocations (32 bytes); the first, of size 24"),
        "{message}"
    );
    assert!(
        message.contains("first_culprit") && !message.contains("second_culprit"),
        "{message}"
    );
}

#[test]
fn an_inner_assertion_leaves_the_outer_one_watching() {
    let message = failure(|| {
        assert_none(|| {
            assert_none(|| ());
            first_culprit();
            assert_none(|| ());
        })
    });
    assert!(
        message.contains("1 allocation (24 bytes)") && message.contains("first_culprit"),
        "{message}"
    );
}

#[test]
fn a_panic_inside_comes_through_and_counting_goes_on() {
    assert_eq!(
        failure(|| assert_none(|| panic!("lives: {}", black_box(0)))),
        "lives: 0"
    );
    assert_eq!(count(|| allocate(5)).1.bytes, 5);
    assert!(failure(|| assert_none(second_culprit)).contains("second_culprit"));
}

#[test]
fn another_thread_does_not_disturb_the_count() {
    let step = AtomicU8::new(0);
    let wait_for = |value| {
        while step.load(SeqCst) != value {
            std::thread::yield_now();
        }
    };
    std::thread::scope(|threads| {
        threads.spawn(|| {
            wait_for(1);
            allocate(64);
            step.store(2, SeqCst);
        });
        assert_none(|| {
            step.store(1, SeqCst);
            wait_for(2);
        });
    });
}

#[test]
fn running_totals_subtract() {
    let before = thread_counts();
    let _block = allocate(40);
    assert_eq!((thread_counts() - before).bytes, 40);
}

#[test]
fn peaks_nest_and_ignore_what_came_before() {
    allocate(10_000);
    let _held = allocate(5_000);
    let (inner, outer) = peak_bytes(|| {
        allocate(900);
        let _held = allocate(100);
        peak_bytes(|| allocate(30)).1
    });
    assert_eq!((inner, outer), (30, 900));
}
