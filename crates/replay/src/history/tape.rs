//! The recording that a history is writing, if any.

use std::io::{self, Write};

use crate::error::Error;
use crate::origin::Origin;
use crate::recording::Recorder;
use crate::simulation::{Saveable, Simulation};

/// It keeps the game's `Saveable` side as functions, so that a history of any simulation can hold one.
pub(super) struct Tape<S: Simulation>(Option<Running<S>>);

struct Running<S: Simulation> {
    recorder: Recorder,
    origin: Origin,
    encode: fn(&S::Input, &mut Vec<u8>) -> postcard::Result<()>,
    save: fn(&S) -> Result<Vec<u8>, Error>,
}

impl<S: Saveable> Tape<S> {
    /// A recording from `tick` on. Unless the game `is_new`, it starts with a save.
    pub(super) fn new(
        game: &S,
        (tick, is_new): (u64, bool),
        out: Box<dyn Write + Send>,
    ) -> Result<Self, Error> {
        let mut tape = Self(Some(Running {
            recorder: Recorder::new(out).map_err(Error::Write)?,
            origin: game.origin(),
            encode: |input, bytes| postcard::to_io(input, bytes).map(drop),
            save: crate::save::save::<S>,
        }));
        tape.start(game, tick, is_new)?;
        Ok(tape)
    }
}

impl<S: Simulation> Tape<S> {
    pub(super) fn none() -> Self {
        Self(None)
    }

    pub(super) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn begin_tick(&mut self, input: &S::Input) -> Result<(), Error> {
        self.write(|tape| {
            tape.recorder
                .begin_tick(|bytes| (tape.encode)(input, bytes))
        })
    }

    pub(super) fn end_tick(&mut self, game: &S) -> Result<(), Error> {
        let hash = if self.is_running() { game.hash()? } else { 0 };
        self.write(|tape| tape.recorder.end_tick(hash))
    }

    pub(super) fn load(&mut self, save: &[u8]) -> Result<(), Error> {
        self.write(|tape| tape.recorder.load(save))
    }

    /// Goes on from `tick`, where the game is.
    pub(super) fn rewind(&mut self, game: &S, tick: u64) -> Result<(), Error> {
        match &self.0 {
            Some(tape) if tick < tape.recorder.first => self.start(game, tick, false),
            _ => self.write(|tape| tape.recorder.rewind(tick)),
        }
    }

    pub(super) fn start(&mut self, game: &S, tick: u64, is_new: bool) -> Result<(), Error> {
        let save = self
            .0
            .as_ref()
            .filter(|_| !is_new)
            .map(|tape| (tape.save)(game));
        let save = save.transpose()?;
        self.write(|tape| tape.recorder.start(tape.origin.clone(), tick))?;
        save.map_or(Ok(()), |save| self.load(&save))
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        let finished = self.write(|tape| tape.recorder.finish());
        self.0 = None;
        finished
    }

    /// A failure ends the recording.
    fn write(
        &mut self,
        write: impl FnOnce(&mut Running<S>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = self.0.as_mut().map_or(Ok(()), write);
        self.0.take_if(|_| written.is_err());
        written.map_err(Error::Write)
    }
}
