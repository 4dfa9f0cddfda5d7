//! Capturing a backtrace from inside the allocator.
//!
//! std allocates while it holds the lock that every capture takes, and that lock is not re-entrant. Nor can it be
//! tried, so another thread takes it first, to show that this one does not hold it.

use std::backtrace::Backtrace;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// Long enough for other threads to finish printing backtraces of their own.
const PATIENCE: Duration = Duration::from_secs(5);

/// This thread's backtrace, unless it is in the middle of capturing or printing one.
pub(crate) fn capture() -> Option<Backtrace> {
    (!thread::panicking() && !holds_lock()).then(Backtrace::force_capture)
}

fn holds_lock() -> bool {
    let (done, wait) = mpsc::channel();
    // Given no size, std would read one from the environment, whose lock this thread might hold too.
    let prober = thread::Builder::new().stack_size(1 << 20).spawn(move || {
        drop(Backtrace::force_capture());
        _ = done.send(());
    });
    // A platform without threads has no lock to wait for.
    prober.is_ok() && wait.recv_timeout(PATIENCE).is_err()
}
