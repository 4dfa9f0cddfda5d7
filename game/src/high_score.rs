//! The game's profile.

use kumiki_services::Storage;
use serde::{Deserialize, Serialize};

/// The best score of a person who played the shipped stages with no help.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HighScore {
    pub(crate) best: u64,
}

/// What earlier releases stored as `high-score`.
#[derive(Deserialize)]
struct Old {
    format: u32,
    score: u64,
}

impl HighScore {
    pub(crate) fn offer(&mut self, score: u64) {
        self.best = self.best.max(score);
    }

    pub(crate) fn import(&mut self, storage: &mut dyn Storage) {
        let stored = storage.load("high-score");
        let stored = stored.inspect_err(|error| tracing::warn!("{error}"));
        if let Ok(Some(bytes)) = stored
            && let Ok(Old { format: 1, score }) = serde_json::from_slice(&bytes)
        {
            self.offer(score);
        }
        tracing::info!("the high score is {}", self.best);
    }
}
