//! What made a save or a recording.

use serde::{Deserialize, Serialize};

/// The game, rules and data behind a run. A recording verifies only against its own, and a save warns
/// when it is loaded under others.
///
/// ```
/// let origin = kumiki_replay::Origin::new("moon-miner", 1).seed(7).data("levels", 0x51ab, None);
/// assert_eq!(origin.data[0].name, "levels");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The game's name, which must never change.
    pub game: String,
    /// Goes up whenever the same data and input would give another hash.
    pub rules: u32,
    /// What the game's random generator started from.
    pub seed: u64,
    /// The data that the game was made from.
    pub data: Vec<Data>,
}

/// One set of data files, such as the levels.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Data {
    /// What it is, in the plural, as in the message "made with other levels".
    pub name: String,
    /// A hash of its files.
    pub fingerprint: u64,
    /// A file's name, as a hint for whoever has to find it again. It is never compared.
    pub file: Option<String>,
}

impl Origin {
    /// With a seed of 0, and no data.
    pub fn new(game: &str, rules: u32) -> Self {
        Self {
            game: game.into(),
            rules,
            seed: 0,
            data: Vec::new(),
        }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds a set of data files.
    #[must_use]
    pub fn data(mut self, name: &str, fingerprint: u64, file: Option<&str>) -> Self {
        self.data.push(Data {
            name: name.into(),
            fingerprint,
            file: file.map(Into::into),
        });
        self
    }

    /// Each way in which the rules and data differ from `ours`, in words such as "other levels".
    pub fn differences(&self, ours: &Self) -> Vec<String> {
        let mut found = Vec::new();
        if self.rules != ours.rules {
            found.push(format!(
                "other rules (version {}, here {})",
                self.rules, ours.rules
            ));
        }
        for theirs in &self.data {
            let same =
                |ours: &Data| (&ours.name, ours.fingerprint) == (&theirs.name, theirs.fingerprint);
            if !ours.data.iter().any(same) {
                let file = theirs.file.as_ref().map(|file| format!(" ({file})"));
                found.push(format!("other {}{}", theirs.name, file.unwrap_or_default()));
            }
        }
        let is_new = |ours: &&Data| self.data.iter().all(|theirs| theirs.name != ours.name);
        found.extend(
            ours.data
                .iter()
                .filter(is_new)
                .map(|ours| format!("no {}", ours.name)),
        );
        found
    }
}
