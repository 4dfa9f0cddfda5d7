//! What the player carries from stage to stage.

use serde::{Deserialize, Serialize};

/// The most lives, and the most bombs, that the player can hold.
pub(crate) const MOST_HELD: u8 = 9;

/// The service that keeps score, lives and bombs.
pub(crate) trait Scoreboard {
    fn award(&mut self, points: u32);

    fn gain_life(&mut self);

    /// Whether a life is left after this one.
    fn lose_life(&mut self) -> bool;

    fn gain_bomb(&mut self);

    /// Whether there was a bomb to spend.
    fn spend_bomb(&mut self) -> bool;
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) score: u64,
    pub(crate) lives: u8,
    pub(crate) bombs: u8,
}

impl Scoreboard for Tally {
    fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points.into());
    }

    fn gain_life(&mut self) {
        self.lives = (self.lives + 1).min(MOST_HELD);
    }

    fn lose_life(&mut self) -> bool {
        self.lives = self.lives.saturating_sub(1);
        self.lives > 0
    }

    fn gain_bomb(&mut self) {
        self.bombs = (self.bombs + 1).min(MOST_HELD);
    }

    fn spend_bomb(&mut self) -> bool {
        let had_one = self.bombs > 0;
        self.bombs -= u8::from(had_one);
        had_one
    }
}
