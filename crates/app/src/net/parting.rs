//! Why a game over a network ended early.

use std::time::Duration;

use kumiki_replay::{Error, GameError};

/// How long the other side may be silent.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const MOST_QUOTED: usize = 400;

/// Why a game over a network did not start, or ended early. The session holds the last confirmed tick.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Parting {
    /// No host answered in 10 seconds. One with another code never does.
    #[error(
        "the host did not answer; check the address and the code, and that UDP can reach that port"
    )]
    NoAnswer,
    /// The other player has this in place of our game, rules or data.
    #[error("the other player has {0}")]
    Refused(String),
    /// The other player left.
    #[error("the other player has left")]
    Left,
    /// Nothing has come from the other player for 10 seconds.
    #[error("the other player has been silent for {} seconds", PATIENCE.as_secs())]
    Silent,
    /// The other side sent what no game does.
    #[error("the other player's game sent something that makes no sense")]
    Garbled,
    /// The two games ended a tick in different states.
    #[error(
        "the two games first differ at tick {tick}. In the other player's, {difference}. {recording}"
    )]
    #[non_exhaustive]
    Desync {
        /// The first such tick.
        tick: u64,
        /// How the other player's state differs from ours.
        difference: String,
        /// A sentence that says where our recording is.
        recording: String,
    },
    /// Our own game failed.
    #[error(transparent)]
    Failed(#[from] GameError),
}

impl Parting {
    pub(super) fn refused(theirs: &str) -> Self {
        Self::Refused(quoted(theirs))
    }
}

/// Makes text that the other side had a hand in fit for a screen or a terminal.
pub(super) fn quoted(text: &str) -> String {
    let letters = text.chars().filter(|letter| !letter.is_control());
    letters.take(MOST_QUOTED).collect()
}

impl From<Error> for Parting {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}
