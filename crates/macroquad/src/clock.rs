//! The time, on every platform.

use std::time::Duration;

/// The time since some moment early in the program. It never runs backwards.
///
/// Unlike [`std::time::Instant`] it works on the web too, where browsers round it to between
/// 5 microseconds and a millisecond.
///
/// ```
/// let start = kumiki_macroquad::now();
/// assert!(kumiki_macroquad::now() >= start);
/// ```
pub fn now() -> Duration {
    #[cfg(not(target_arch = "wasm32"))]
    {
        use std::{sync::LazyLock, time::Instant};
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
    #[cfg(target_arch = "wasm32")]
    Duration::from_secs_f64(crate::web::kumiki_seconds())
}
