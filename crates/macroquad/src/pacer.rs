//! Keeps the loop from spinning where the display does not hold it back.

use std::time::Duration;

/// Blank frames that take this long are waiting for a display, or are slow enough as they are.
const SURELY_HELD_BACK: Duration = Duration::from_micros(2500);
/// No display is this fast, so frames that come sooner did not wait for one.
const FASTEST_DISPLAY: Duration = Duration::from_micros(500);

/// Between those two, only a trial tells: work lengthens a frame unless it was waiting anyway.
pub(crate) fn work_to_try(blank: Duration) -> Option<Duration> {
    (FASTEST_DISPLAY..SURELY_HELD_BACK)
        .contains(&blank)
        .then_some(blank / 2)
}

pub(crate) struct Pacer {
    /// The least time from one frame to the next.
    pub(crate) period: Duration,
    next: Duration,
}

impl Pacer {
    /// Judges from how long a frame took, blank and with any [`work_to_try`], whether there is vsync.
    ///
    /// With none, frames come at the tick rate. With it the display sets the pace, and the pacer
    /// only steps in at twice that, as when a hidden window stops being held back.
    pub(crate) fn new(blank: Duration, busy: Option<Duration>, tick: Duration) -> Self {
        let has_vsync = match busy {
            Some(busy) => busy.abs_diff(blank) < blank / 8,
            None => blank >= SURELY_HELD_BACK,
        };
        let period = if has_vsync {
            (blank / 2).min(tick)
        } else {
            tick
        };
        Self::with_period(period)
    }

    pub(crate) fn with_period(period: Duration) -> Self {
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

    const TICK: Duration = Duration::from_millis(20);

    /// The frames that one second holds, if each costs so many microseconds. The display has a rate
    /// while it is judged and while it is played on, or none without vsync.
    fn frames(cost: u64, hertz: [Option<u32>; 2]) -> u32 {
        let cost = Duration::from_micros(cost);
        let shown_at = |ready: Duration, hertz: Option<u32>| {
            let refresh = hertz.map_or(1, |hertz| 1_000_000_000 / u128::from(hertz));
            Duration::from_nanos(ready.as_nanos().next_multiple_of(refresh) as u64)
        };
        let blank = shown_at(cost, hertz[0]);
        let busy = work_to_try(blank).map(|work| shown_at(cost + work, hertz[0]));
        let mut pacer = Pacer::new(blank, busy, TICK);
        let (mut now, mut frames) = (Duration::ZERO, 0);
        loop {
            now = shown_at(now + pacer.wait(now) + cost, hertz[1]);
            if now > Duration::from_secs(1) {
                return frames;
            }
            frames += 1;
        }
    }

    #[test]
    fn without_vsync_frames_come_at_the_tick_rate() {
        for cost in [50, 600, 1000, 2083] {
            assert_eq!(frames(cost, [None; 2]), 50, "at {cost} microseconds");
        }
    }

    #[test]
    fn every_frame_of_a_fast_display_is_drawn() {
        for hertz in [60, 144, 360, 480, 540, 1000] {
            assert_eq!(frames(300, [Some(hertz); 2]), hertz);
        }
    }

    #[test]
    fn a_window_that_loses_vsync_does_not_spin() {
        assert_eq!(frames(300, [Some(50), None]), 100);
    }

    #[test]
    fn a_slow_frame_is_not_made_slower() {
        assert_eq!(frames(40_000, [None; 2]), 25);
    }
}
