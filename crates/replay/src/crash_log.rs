//! The latest play, kept so that a panic can leave a recording.

use std::fmt;
use std::io::{self, Write};

use crate::error::Error;
use crate::origin::Origin;
use crate::recording::Recorder;
use crate::save::save;
use crate::simulation::Saveable;

/// Ten minutes at 60 ticks a second.
const MOST_TICKS: usize = 36_000;

/// A save, and the input of up to ten minutes since. It is apart from the game, so a panic hook can
/// [write](Self::write) it even where a panic does not unwind, as in a browser.
///
/// It takes no hashes, so a tick pays only for a copy of its input.
pub struct CrashLog<S: Saveable> {
    start: Option<(Origin, u64, Vec<u8>)>,
    inputs: Vec<S::Input>,
}

impl<S: Saveable> Default for CrashLog<S> {
    fn default() -> Self {
        Self {
            start: None,
            inputs: Vec::with_capacity(MOST_TICKS),
        }
    }
}

impl<S: Saveable> CrashLog<S> {
    /// Starts again from the game as it is. Call it at first, and when anything but a tick has changed the
    /// game. It allocates. A state that cannot be saved leaves the log empty.
    pub fn restart(&mut self, game: &S) {
        self.inputs.clear();
        self.start = (save(game).ok()).map(|save| (game.origin(), game.ticks(), save));
    }

    /// Notes the input of the tick that is about to run. When the log is full, it starts again.
    pub fn note(&mut self, game: &S, input: &S::Input) {
        if self.inputs.len() == MOST_TICKS {
            self.restart(game);
        }
        self.inputs.push(input.clone());
    }

    /// Writes a [`Recording`](crate::Recording) that ends in a panic.
    ///
    /// # Errors
    /// If the log is empty, or `out` cannot be written.
    pub fn write(&self, out: impl Write + Send + 'static) -> Result<(), Error> {
        let (origin, tick, save) = self.start.as_ref().ok_or(Error::NoSave)?;
        let write = || {
            let mut inputs = vec![Vec::new(); self.inputs.len()];
            for (input, bytes) in self.inputs.iter().zip(&mut inputs) {
                kumiki_value::encode(input, bytes).map_err(io::Error::other)?;
            }
            let mut recorder = Recorder::new(Box::new(out))?;
            recorder.start(origin.clone(), *tick, Some(save))?;
            recorder.finish_with_panic(&inputs)
        };
        write().map_err(Error::Write)
    }
}

impl<S: Saveable> fmt::Debug for CrashLog<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrashLog")
            .field("ticks", &self.inputs.len())
            .finish_non_exhaustive()
    }
}
