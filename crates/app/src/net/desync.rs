//! What a developer needs after a desync: how the states differ, and a recording.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kumiki_replay::GameError;

use super::packet;
use super::parting::quoted;
use super::timeline::Timeline;
use crate::game::Playable;

/// A recording in memory, which becomes a file only after a desync.
#[derive(Debug, Clone)]
pub(super) struct Tape(Arc<Mutex<Vec<u8>>>);

impl Tape {
    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Vec::with_capacity(4 << 20))))
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes it to a new file in `folder`, and says where it is.
    pub(super) fn leave_in(&self, folder: &Path, is_host: bool) -> String {
        let write = || -> Result<_, GameError> {
            let side = if is_host { "host" } else { "guest" };
            let number = u32::from_le_bytes(packet::random()?);
            let path = folder.join(format!("desync-{side}-{number:08x}.kumiki"));
            File::create_new(&path)?.write_all(&self.bytes())?;
            Ok(path)
        };
        match write() {
            Ok(path) => format!("This side's recording is {}", path.display()),
            Err(error) => format!("No recording can be left in {}: {error}", folder.display()),
        }
    }
}

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A save of our confirmed state at `tick`. The shown game is left at that state.
pub(super) fn our_state<G: Playable>(
    timeline: &mut Timeline<G>,
    tick: u64,
) -> Result<Vec<u8>, GameError> {
    timeline.shown.restore(timeline.states.get(tick)?)?;
    Ok(kumiki_replay::save(&timeline.shown)?)
}

/// How the other side's save differs from our state at `tick`.
pub(super) fn difference<G: Playable>(
    timeline: &mut Timeline<G>,
    tick: u64,
    save: &[u8],
) -> String {
    let mut compare = || -> Result<_, GameError> {
        let mut theirs = G::Snapshot::default();
        kumiki_replay::load(&mut timeline.shown, save)?;
        timeline.shown.snapshot(&mut theirs)?;
        Ok(G::difference(timeline.states.get(tick)?, &theirs))
    };
    quoted(&match compare() {
        Ok(Some(difference)) => difference,
        Ok(None) => "only the hash is seen to differ".to_owned(),
        Err(error) => format!("the state cannot be compared: {error}"),
    })
}
