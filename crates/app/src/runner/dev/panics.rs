//! Turns a panic into an error that says where it was.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use kumiki_replay::GameError;

thread_local! {
    /// Only a hook is told the file and the line.
    static LATEST: Cell<String> = const { Cell::new(String::new()) };
}

/// Whatever `work` was changing may be left half changed.
pub(super) fn caught<T>(work: impl FnOnce() -> Result<T, GameError>) -> Result<T, GameError> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let _ = LATEST.try_with(|latest| latest.set(panic.to_string()));
            usual(panic);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(LATEST.take().into()))
}
