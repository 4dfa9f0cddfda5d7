//! The best score so far, kept between runs as `{"format":1,"score":N}`.

use kumiki_services::{Storage, StorageError};
use serde::{Deserialize, Serialize};

const NAME: &str = "high-score";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    score: u64,
}

#[derive(Debug, Default)]
pub(super) struct HighScore {
    pub(super) best: u64,
    /// False when saving might destroy a better score that this game cannot read.
    writable: bool,
}

impl HighScore {
    /// Also gives what the player should be told, if anything went wrong.
    pub(super) fn load(storage: &mut dyn Storage) -> (Self, Option<String>) {
        let (best, writable, complaint) = match storage.load(NAME) {
            Ok(None) => (0, true, None),
            Ok(Some(bytes)) => match serde_json::from_slice(&bytes) {
                Ok(Saved {
                    format: FORMAT,
                    score,
                }) => (score, true, None),
                _ => (
                    0,
                    false,
                    Some(
                        "the high score was saved by a newer game, and is left as it is".to_owned(),
                    ),
                ),
            },
            Err(error) => {
                let set_aside = matches!(error, StorageError::Damaged { .. });
                (0, set_aside, Some(error.to_string()))
            }
        };
        (Self { best, writable }, complaint)
    }

    /// Keeps `score` if it is the best. Another window may have done better since this one opened.
    pub(super) fn offer(&mut self, score: u64, storage: &mut dyn Storage) -> Option<String> {
        if score <= self.best {
            return None;
        }
        let (stored, complaint) = Self::load(storage);
        self.best = score.max(stored.best);
        if !stored.writable || score <= stored.best {
            return complaint;
        }
        let bytes = serde_json::to_vec(&Saved {
            format: FORMAT,
            score,
        })
        .expect("numbers serialize");
        storage
            .save(NAME, &bytes)
            .err()
            .map(|error| error.to_string())
            .or(complaint)
    }
}

#[cfg(test)]
mod tests {
    use kumiki_services::MemoryStorage;

    use super::*;

    fn holding(bytes: &[u8]) -> MemoryStorage {
        let mut storage = MemoryStorage::new();
        storage.save(NAME, bytes).unwrap();
        storage
    }

    #[test]
    fn format_1_opens_and_only_a_better_score_replaces_it() {
        let mut storage = holding(br#"{"format":1,"score":500}"#);
        let (mut high, complaint) = HighScore::load(&mut storage);
        assert_eq!((high.best, complaint), (500, None));
        for (offered, kept) in [(400, 500), (900, 900)] {
            assert_eq!(high.offer(offered, &mut storage), None);
            assert_eq!(HighScore::load(&mut storage).0.best, kept);
        }
    }

    #[test]
    fn a_better_score_from_another_window_is_kept() {
        let mut storage = MemoryStorage::new();
        let [mut first, mut second] = [(); 2].map(|()| HighScore::load(&mut storage).0);
        first.offer(900, &mut storage);
        second.offer(300, &mut storage);
        assert_eq!(HighScore::load(&mut storage).0.best, 900);
    }

    #[test]
    fn a_newer_format_is_reported_and_never_overwritten() {
        let newer = br#"{"format":2,"table":[7000]}"#;
        let mut storage = holding(newer);
        let (mut high, complaint) = HighScore::load(&mut storage);
        assert!(complaint.unwrap().contains("newer game"));
        high.offer(100, &mut storage);
        assert_eq!(storage.load(NAME).unwrap().unwrap(), newer);
    }

    #[test]
    fn after_damage_is_reported_scores_are_kept_again() {
        let mut storage = holding(br#"{"format":1,"score":500}"#);
        storage.damage(NAME);
        let (mut high, complaint) = HighScore::load(&mut storage);
        assert!(complaint.unwrap().contains("damaged"));
        high.offer(100, &mut storage);
        assert_eq!(HighScore::load(&mut storage).0.best, 100);
    }
}
