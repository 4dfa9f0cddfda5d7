//! What to tell whoever opens a recording.

use kumiki_replay::{Data, Ending, GameError, Origin, Recording};

/// What a viewer should know about how a recording ends, unless it ends well.
pub fn caveat(recording: &Recording) -> Option<String> {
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
pub(super) fn check_data(theirs: &Origin, ours: &Origin) -> Result<(), GameError> {
    let pairs = theirs.data.iter().zip(&ours.data);
    let differences = Vec::from_iter(pairs.filter_map(|(theirs, ours)| difference(theirs, ours)));
    // The history names another game, or other rules, and no file would help with those.
    if differences.is_empty() || (&theirs.game, theirs.rules) != (&ours.game, ours.rules) {
        return Ok(());
    }
    let differences = differences.join("\n  ");
    let rule = "a recording replays only with the rules and data that made it";
    Err(format!("{rule}, and this one has\n  {differences}").into())
}

fn difference(theirs: &Data, ours: &Data) -> Option<String> {
    let advice = match (&theirs.file, &ours.file) {
        (Some(name), _) if cfg!(target_arch = "wasm32") => {
            format!("it needs {name}, which this page does not have; watch it in the desktop game")
        }
        (Some(name), _) => format!("name {name} on the command line, as it was then"),
        (None, Some(name)) => format!("it used the game's own files, so leave out {name}"),
        (None, None) => "it used the files of another version of the game".to_owned(),
    };
    (theirs.fingerprint != ours.fingerprint).then(|| {
        format!(
            "other {} (fingerprint {:016x}, here {:016x}): {advice}",
            ours.name, theirs.fingerprint, ours.fingerprint
        )
    })
}
