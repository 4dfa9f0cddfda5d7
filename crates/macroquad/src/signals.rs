//! SIGINT and SIGTERM, taken as requests to close.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// A game that has not finished so long after a signal is stuck, and the signal ends it after all.
const GRACE: Duration = Duration::from_secs(5);

/// Catches the signals until it is dropped.
pub(crate) struct Signals {
    /// The number of the signal that came, or 0.
    caught: Arc<AtomicUsize>,
    dropped: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn catch() -> Self {
        let signals = Self {
            caught: Arc::default(),
            dropped: Arc::default(),
        };
        for signal in [SIGINT, SIGTERM] {
            // A handler cannot be taken off again, so later this one does what the system would.
            let registered =
                flag::register_conditional_default(signal, Arc::clone(&signals.dropped)).and_then(
                    |_| flag::register_usize(signal, Arc::clone(&signals.caught), signal as usize),
                );
            if let Err(error) = registered {
                tracing::warn!("signal {signal} will end the game with no chance to save: {error}");
            }
        }
        let (caught, dropped) = (Arc::clone(&signals.caught), Arc::clone(&signals.dropped));
        thread::spawn(move || {
            while !dropped.load(Ordering::Relaxed) {
                let signal = caught.load(Ordering::Relaxed);
                thread::sleep(if signal == 0 {
                    Duration::from_millis(500)
                } else {
                    GRACE
                });
                if signal != 0 && !dropped.load(Ordering::Relaxed) {
                    let _ = low_level::emulate_default_handler(signal as i32);
                }
            }
        });
        signals
    }

    pub(crate) fn came(&self) -> bool {
        self.caught.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.dropped.store(true, Ordering::Relaxed);
    }
}
