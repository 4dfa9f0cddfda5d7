//! Recordings on disk, and what to tell a player about one.

mod format_1;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kumiki_replay::{Data, Ending, Error, Origin, Recording};

pub(crate) fn create(path: &Path) -> Result<File> {
    crate::overwrite::allow_only("recording", format_1::MAGIC, path)?;
    File::create(path).with_context(|| format!("cannot write the recording {}", path.display()))
}

pub(crate) fn open(path: &Path) -> Result<Recording> {
    let bytes = std::fs::read(path).map_err(anyhow::Error::from);
    bytes
        .and_then(|bytes| parse(&bytes))
        .with_context(|| format!("cannot read the recording {}", path.display()))
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Recording> {
    match Recording::parse(bytes) {
        Err(Error::Format(1)) => format_1::parse(bytes),
        Err(error @ Error::NotARecording) if cfg!(target_arch = "wasm32") => {
            bail!("{error}; drop a file that the desktop game has recorded")
        }
        Err(error @ Error::NotARecording) => bail!("{error}; --record writes one"),
        read => Ok(read?),
    }
}

/// What a viewer should know about how the file ends, unless it ends well.
pub(crate) fn caveat(recording: &Recording) -> Option<String> {
    let ticks = *recording.ticks().end();
    match recording.ending {
        Ending::CutShort => Some(format!(
            "the recording was cut short; it plays as far as tick {ticks}"
        )),
        Ending::Panicked => Some(format!(
            "the recorded game panicked in tick {ticks}, the last; the replay may do so too"
        )),
        _ => None,
    }
}

/// Fails, with advice for each difference, unless `ours` has the data that made the recording.
pub(crate) fn check_data(theirs: &Origin, ours: &Origin) -> Result<()> {
    let pairs = theirs
        .data
        .iter()
        .zip(&ours.data)
        .zip(["--level", "--prefabs"]);
    let differences =
        Vec::from_iter(pairs.filter_map(|((theirs, ours), flag)| difference(flag, theirs, ours)));
    // The history names another game, or other rules, and no flag would help with those.
    ensure!(
        differences.is_empty() || (&theirs.game, theirs.rules) != (&ours.game, ours.rules),
        "a recording replays only with the rules and data that made it, and this one has\n  {}",
        differences.join("\n  ")
    );
    Ok(())
}

fn difference(flag: &str, theirs: &Data, ours: &Data) -> Option<String> {
    let advice = match (&theirs.file, &ours.file) {
        (Some(name), _) if cfg!(target_arch = "wasm32") => {
            format!("it needs {name}, which this page does not have; watch it in the desktop game")
        }
        (Some(name), _) => format!("give {flag} with {name} as it was then"),
        (None, Some(_)) => format!("it used the embedded data, so leave out {flag}"),
        (None, None) => "it used the embedded data of another version of the game".to_owned(),
    };
    (theirs.fingerprint != ours.fingerprint).then(|| {
        format!(
            "other {} (fingerprint {:016x}, here {:016x}): {advice}",
            ours.name, theirs.fingerprint, ours.fingerprint
        )
    })
}
