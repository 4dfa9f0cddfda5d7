use std::hint::black_box;

use crate::ledger::{self, Offender};
use crate::{Counts, is_installed, thread_counts};

/// Runs `work` and counts what it does to the heap on this thread.
///
/// ```
/// # #[global_allocator] static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
/// let (_buffer, counts) = kumiki_heap::count(|| Vec::<u8>::with_capacity(100));
/// assert_eq!((counts.allocations, counts.bytes), (1, 100));
/// ```
///
/// # Panics
///
/// If [`Counting`](crate::Counting) is not installed, since every count would be zero.
#[track_caller]
pub fn count<R>(work: impl FnOnce() -> R) -> (R, Counts) {
    assert!(
        is_installed(),
        "allocations are not being counted; add this to the test binary or program:\n\
         #[global_allocator]\n\
         static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();"
    );
    let before = thread_counts();
    // Stops an optimiser from moving the work's allocations outside the two readings.
    let result = black_box(black_box(work)());
    (result, thread_counts() - before)
}

/// Runs `work` and gives the most bytes that it held at any one time, above what this thread held before.
///
/// ```
/// # #[global_allocator] static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
/// let ((), peak) = kumiki_heap::peak_bytes(|| {
///     for size in [100, 300, 200] {
///         std::hint::black_box(vec![0_u8; size]);
///     }
/// });
/// assert_eq!(peak, 300);
/// ```
///
/// # Panics
///
/// If [`Counting`](crate::Counting) is not installed.
#[track_caller]
pub fn peak_bytes<R>(work: impl FnOnce() -> R) -> (R, u64) {
    let start = thread_counts().net_bytes();
    let _outer = OuterPeak(ledger::replace_peak(start));
    let (result, _) = count(work);
    (result, ledger::peak().abs_diff(start))
}

/// Runs `work` and fails if it allocates or resizes a block on this thread. Freeing is allowed.
///
/// An optimised build may remove an allocation that a debug build makes. If the first allocation is
/// itself part of capturing a backtrace, failing takes five seconds.
///
/// ```
/// # #[global_allocator] static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
/// let mut scores = Vec::with_capacity(8);
/// kumiki_heap::assert_none(|| scores.push(1200));
/// ```
///
/// # Panics
///
/// Once `work` has returned, if it allocated. The message has the number of allocations and the backtrace of the
/// first, whatever `RUST_BACKTRACE` says, unless that one was made in capturing a backtrace or in panicking. Also
/// if [`Counting`](crate::Counting) is not installed.
#[track_caller]
pub fn assert_none<R>(work: impl FnOnce() -> R) -> R {
    let ((result, first), counts) = count(|| {
        let _outer = OuterWatch(ledger::replace_watch(true, None));
        let result = black_box(black_box(work)());
        (result, ledger::replace_watch(false, None).1)
    });
    match first {
        _ if counts.allocations == 0 => result,
        Some(Offender {
            size,
            backtrace: Some(backtrace),
        }) => {
            panic!(
                "expected no heap allocation, but saw {counts}; the first, of size {size}, came from:\n{backtrace}"
            )
        }
        Some(Offender { size, .. }) => panic!(
            "expected no heap allocation, but saw {counts}; the first, of size {size}, came while a backtrace was being taken, as for a panic or an error"
        ),
        None => panic!("expected no heap allocation, but saw {counts}"),
    }
}

/// Gives an enclosing [`peak_bytes`] its figure back, even in a panic.
struct OuterPeak(i64);

impl Drop for OuterPeak {
    fn drop(&mut self) {
        ledger::replace_peak(self.0.max(ledger::peak()));
    }
}

/// Gives an enclosing [`assert_none`] its watch back, even in a panic.
struct OuterWatch((bool, Option<Offender>));

impl Drop for OuterWatch {
    fn drop(&mut self) {
        let (armed, offender) = std::mem::take(&mut self.0);
        ledger::uncounted(|| drop(ledger::replace_watch(armed, offender)));
    }
}
