//! The recording that a history is writing, if any.

use std::io::{self, Write};

use crate::error::Error;
use crate::origin::Origin;
use crate::recording::Recorder;
use crate::simulation::{Saveable, Simulation};

/// A failure ends the recording, and is kept to be told later, so that it stops no tick and no load.
pub(super) struct Tape<S: Simulation> {
    running: Option<Running<S>>,
    failure: Option<io::Error>,
}

/// It keeps the game's `Saveable` side as functions, so that a history of any simulation can hold one.
struct Running<S: Simulation> {
    recorder: Recorder,
    origin: Origin,
    encode: fn(&S::Input, &mut Vec<u8>) -> Result<(), kumiki_value::Error>,
    save: fn(&S) -> Result<Vec<u8>, Error>,
}

impl<S: Saveable> Tape<S> {
    /// A recording from `tick` on. Unless the game `is_new`, it starts with a save.
    pub(super) fn new(
        game: &S,
        (tick, is_new): (u64, bool),
        out: Box<dyn Write + Send>,
    ) -> Result<Self, Error> {
        let running = Some(Running {
            recorder: Recorder::new(out).map_err(Error::Write)?,
            origin: game.origin(),
            encode: kumiki_value::encode_checked,
            save: crate::save::save::<S>,
        });
        let mut tape = Self {
            running,
            failure: None,
        };
        tape.start(game, tick, is_new);
        tape.take_failure().map(|()| tape)
    }
}

impl<S: Simulation> Tape<S> {
    pub(super) fn none() -> Self {
        Self {
            running: None,
            failure: None,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn take_failure(&mut self) -> Result<(), Error> {
        self.failure.take().map(Error::Write).map_or(Ok(()), Err)
    }

    pub(super) fn begin_tick(&mut self, input: &S::Input) {
        self.write(|tape| {
            tape.recorder
                .begin_tick(|bytes| (tape.encode)(input, bytes))
        });
    }

    pub(super) fn end_tick(&mut self, game: &S) {
        self.write(|tape| {
            tape.recorder
                .end_tick(game.hash().map_err(io::Error::other))
        });
    }

    pub(super) fn load(&mut self, save: &[u8]) {
        self.write(|tape| tape.recorder.load(save));
    }

    /// Goes on from `tick`, where the game is.
    pub(super) fn rewind(&mut self, game: &S, tick: u64) {
        match &self.running {
            Some(tape) if tick < tape.recorder.first => self.start(game, tick, false),
            _ => self.write(|tape| tape.recorder.rewind(tick)),
        }
    }

    pub(super) fn start(&mut self, game: &S, tick: u64, is_new: bool) {
        self.write(|tape| {
            let save = (!is_new).then(|| (tape.save)(game));
            let save = save.transpose().map_err(io::Error::other)?;
            tape.recorder
                .start(tape.origin.clone(), tick, save.as_deref())
        });
    }

    pub(super) fn finish(&mut self) {
        self.write(|tape| tape.recorder.finish());
        self.running = None;
    }

    fn write(&mut self, write: impl FnOnce(&mut Running<S>) -> io::Result<()>) {
        if let Some(Err(error)) = self.running.as_mut().map(write) {
            (self.running, self.failure) = (None, Some(error));
        }
    }
}
