//! Feeds a recording to a game, and holds the game to it.

use anyhow::{Result, ensure};
use kumiki_rules::Controls;

use super::{Header, Origin, Recording};

#[derive(Debug)]
pub(crate) struct Playhead {
    recording: Recording,
    played: usize,
}

impl Playhead {
    /// Fails, naming each difference, unless `ours` has the rules and data that made the recording.
    pub(crate) fn new(recording: Recording, ours: &Header) -> Result<Self> {
        let theirs = &recording.header;
        let rules = (theirs.rules != ours.rules).then(|| {
            format!(
                "other rules: it was made with version {} and this game has version {}",
                theirs.rules, ours.rules
            )
        });
        let levels = difference("level data", "--level", &theirs.levels, &ours.levels);
        let prefabs = difference("prefabs", "--prefabs", &theirs.prefabs, &ours.prefabs);
        let differences: Vec<String> = [rules, levels, prefabs].into_iter().flatten().collect();
        ensure!(
            differences.is_empty(),
            "a recording replays only with the rules and data that made it, and this one has\n  {}",
            differences.join("\n  ")
        );
        Ok(Self {
            recording,
            played: 0,
        })
    }

    /// The next tick's input, until the recording ends.
    pub(crate) fn controls(&self) -> Option<Controls> {
        Some(self.recording.ticks.get(self.played)?.controls)
    }

    /// Checks the state after the tick that [`Self::controls`] gave, and moves on.
    pub(crate) fn advance(&mut self, state_hash: u64) -> Result<()> {
        let tick = self.recording.ticks[self.played];
        self.played += 1;
        ensure!(
            (tick.hash ^ state_hash) & tick.known == 0,
            "the replay first differs from the recording at tick {}: the data and the input are \
             the same, so these rules are not the ones that made it",
            self.played
        );
        Ok(())
    }
}

fn difference(what: &str, flag: &str, theirs: &Origin, ours: &Origin) -> Option<String> {
    let advice = match (&theirs.name, &ours.name) {
        (Some(name), _) if cfg!(target_arch = "wasm32") => {
            format!("it needs {name}, which this page does not have; watch it in the desktop game")
        }
        (Some(name), _) => format!("give {flag} with {name} as it was then"),
        (None, Some(_)) => format!("it used the embedded data, so leave out {flag}"),
        (None, None) => "it used the embedded data of another version of the game".to_owned(),
    };
    (theirs.fingerprint != ours.fingerprint).then(|| {
        format!(
            "other {what} (fingerprint {:016x}, here {:016x}): {advice}",
            theirs.fingerprint, ours.fingerprint
        )
    })
}
