//! Turns real time into whole ticks.

use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// What a frame has to do to catch up with the clock.
#[derive(Debug, PartialEq)]
pub(crate) struct Due {
    pub(crate) ticks: u32,
    /// Ticks that were due as well, but lay past the cap.
    pub(crate) skipped: u64,
    /// How far the clock is into the next tick, from 0 to 1.
    pub(crate) alpha: f32,
}

pub(crate) struct Timestep {
    ticks_per_second: u32,
    max_ticks: u32,
    /// Billionths of a tick: whole numbers, so that no rounding builds up into drift.
    owed: u128,
}

impl Timestep {
    /// The first frame always runs a tick, so that nothing is drawn before the game has begun.
    pub(crate) fn new(ticks_per_second: u32, max_ticks: u32) -> Self {
        Self {
            ticks_per_second,
            max_ticks,
            // Half a tick more keeps a display of the same rate away from the boundary, where
            // jitter would make frames alternate between no tick and two.
            owed: NANOS_PER_SECOND * 3 / 2,
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) -> Due {
        self.owed += elapsed.as_nanos() * u128::from(self.ticks_per_second);
        let whole = self.owed / NANOS_PER_SECOND;
        self.owed %= NANOS_PER_SECOND;
        let ticks = whole.min(self.max_ticks.into());
        Due {
            ticks: ticks as u32,
            skipped: (whole - ticks) as u64,
            alpha: self.owed as f32 / NANOS_PER_SECOND as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn started() -> Timestep {
        let mut timestep = Timestep::new(60, 5);
        assert_eq!(timestep.advance(Duration::ZERO).ticks, 1);
        timestep
    }

    #[test]
    fn an_hour_holds_the_same_ticks_at_any_frame_rate() {
        for millis in [4, 16, 25, 80] {
            let mut timestep = started();
            let ticks: u32 = (0..3_600_000 / millis)
                .map(|_| timestep.advance(Duration::from_millis(millis)).ticks)
                .sum();
            assert_eq!(ticks, 216_000, "at {millis} ms a frame");
        }
    }

    #[test]
    fn alpha_is_the_part_of_a_tick_left_over() {
        let mut timestep = started();
        let due = timestep.advance(Duration::from_millis(5));
        assert_eq!((due.ticks, due.alpha), (0, 0.8));
        let due = timestep.advance(Duration::from_millis(5));
        assert_eq!((due.ticks, due.alpha), (1, 0.1));
    }

    #[test]
    fn a_stall_is_cut_to_the_cap_and_then_forgotten() {
        let mut timestep = started();
        let due = timestep.advance(Duration::from_secs(10));
        assert_eq!((due.ticks, due.skipped), (5, 595));
        assert_eq!(timestep.advance(Duration::from_millis(1)).ticks, 0);
    }
}
