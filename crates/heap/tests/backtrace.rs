//! A binary of its own, since it holds std's backtrace lock for seconds.

use std::backtrace::Backtrace;
use std::panic::catch_unwind;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// This is what making an `anyhow` error does when `RUST_BACKTRACE` is set.
#[test]
fn work_that_captures_a_backtrace_fails_and_does_not_hang() {
    let panic = catch_unwind(|| kumiki_heap::assert_none(Backtrace::force_capture)).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(
        message.contains("while a backtrace was being taken"),
        "{message}"
    );
}
