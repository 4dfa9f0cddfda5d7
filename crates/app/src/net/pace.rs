//! How long input is held back, and when to wait for the other side.

use std::time::Duration;

/// The most ticks that are run on a guess. After that, the game stalls.
pub(super) const MOST_GUESSED: usize = 16;
/// More than this is felt more than a rollback is.
const LONGEST_DELAY: f32 = 5.0;
/// Whoever is ahead runs this many ticks between two waits, and so never stops.
const BETWEEN_WAITS: u32 = 4;

#[derive(Debug)]
pub(super) struct Pace {
    /// The ticks between reading an input and running it.
    pub(super) delay: usize,
    /// The other side's latest [lead](super::timeline::Timeline::lead).
    pub(super) their_lead: i8,
    /// How many ticks we are ahead, on average.
    ahead: f32,
    since_wait: u32,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            delay: 1,
            their_lead: 0,
            ahead: 0.0,
            since_wait: 0,
        }
    }

    /// The delay hides half of the time that an input travels, and guessing hides the rest.
    pub(super) fn suit(&mut self, round_trip: Duration) {
        let one_way = round_trip.as_secs_f32() * 60.0 / 2.0;
        let best = (one_way / 2.0).clamp(1.0, LONGEST_DELAY);
        if (best - self.delay as f32).abs() > 0.75 {
            self.delay = best.round() as usize;
        }
    }

    /// Whether to let this tick pass, so that neither side has to guess more than the other.
    pub(super) fn should_wait(&mut self, our_lead: i8) -> bool {
        let ahead = (f32::from(our_lead) - f32::from(self.their_lead)) / 2.0;
        self.ahead += (ahead - self.ahead) / 16.0;
        self.since_wait = self.since_wait.saturating_add(1);
        let waits = self.ahead > 1.0 && self.since_wait > BETWEEN_WAITS;
        if waits {
            self.ahead -= 1.0;
            self.since_wait = 0;
        }
        waits
    }
}
