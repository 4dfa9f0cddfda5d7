//! Keeps the loop from spinning where the display does not hold it back.

use std::time::Duration;

/// No display is this fast, so frames that come sooner did not wait for one.
const FASTEST_DISPLAY: Duration = Duration::from_micros(2500);

pub(crate) struct Pacer {
    /// The least time from one frame to the next.
    period: Duration,
    next: Duration,
}

impl Pacer {
    /// Judges from how long some blank frames took whether there is vsync.
    ///
    /// With none, frames come at the tick rate. With it the display sets the pace, and the pacer
    /// only steps in at twice that, as when a hidden window stops being held back.
    pub(crate) fn new(blank_frames: &mut [Duration], tick: Duration) -> Self {
        blank_frames.sort_unstable();
        let period = match blank_frames.get(blank_frames.len() / 2) {
            Some(&refresh) if refresh >= FASTEST_DISPLAY => (refresh / 2).min(tick),
            _ => tick,
        };
        Self {
            period,
            next: Duration::ZERO,
        }
    }

    /// How long to sleep before starting a frame that could start `now`.
    pub(crate) fn wait(&mut self, now: Duration) -> Duration {
        let start = self.next.max(now);
        self.next = start + self.period;
        start - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(16);

    /// The waits before four frames that each take `busy` milliseconds.
    fn waits(blank_frames: [u64; 5], busy: u64) -> [u128; 4] {
        let mut pacer = Pacer::new(&mut blank_frames.map(Duration::from_millis), TICK);
        let mut now = Duration::from_secs(1);
        [(); 4].map(|()| {
            let wait = pacer.wait(now);
            now += wait + Duration::from_millis(busy);
            wait.as_millis()
        })
    }

    #[test]
    fn without_vsync_frames_come_at_the_tick_rate() {
        assert_eq!(waits([40, 1, 1, 9, 1], 3), [0, 13, 13, 13]);
    }

    #[test]
    fn a_fast_display_is_not_held_back() {
        assert_eq!(waits([1, 1, 7, 7, 7], 7), [0; 4]);
    }

    #[test]
    fn a_window_that_loses_vsync_does_not_spin() {
        assert_eq!(waits([16; 5], 1), [0, 7, 7, 7]);
    }

    #[test]
    fn a_slow_frame_is_not_made_slower() {
        assert_eq!(waits([1; 5], 30), [0; 4]);
    }
}
