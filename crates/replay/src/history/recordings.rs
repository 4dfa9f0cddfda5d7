//! Writing a history to a recording, and playing one back.

use std::io::Write;

use super::tape::Tape;
use super::timeline::{History, Load};
use crate::error::Error;
use crate::recording::Recording;
use crate::save::load;
use crate::simulation::Saveable;

impl<S: Saveable> History<S> {
    /// Records the run from here on, through loads, edits and rewinds. Unless the game is new, the
    /// recording starts with a save. If the game is in the past, the old future is dropped.
    ///
    /// Each second is written and flushed as it ends, so a kill loses less than a second, and a tick that
    /// panics is in the file. Each tick now takes a hash too.
    ///
    /// # Errors
    /// If the game cannot save its state, or `out` cannot be written.
    pub fn record(&mut self, game: &S, out: impl Write + Send + 'static) -> Result<(), Error> {
        self.stop_recording()?;
        self.drop_future(game);
        let is_new = self.starts_new && self.now == self.first();
        self.tape = Tape::new(game, (self.now, is_new), Box::new(out))?;
        Ok(())
    }

    /// Whether a recording is being written.
    pub fn is_recording(&self) -> bool {
        self.tape.is_running()
    }

    /// Ends the recording, if there is one. Dropping the history does so too, but can only log a failure.
    ///
    /// # Errors
    /// If its end cannot be written, or it has failed since the last step.
    pub fn stop_recording(&mut self) -> Result<(), Error> {
        self.tape.finish();
        self.tape.take_failure()
    }

    /// A history whose future is the recording. Give it a new game, made with the seed of the recording's
    /// [`origin`](Recording::origin). Then [`forward`](Self::forward) and [`seek`](Self::seek) play it, and
    /// check each tick's hash the first time that it runs.
    ///
    /// # Errors
    /// If other rules or data made the recording, unless it is [`unchecked`](Recording::unchecked).
    pub fn play(game: &mut S, recording: &Recording, budget: usize) -> Result<Self, Error> {
        let (theirs, ours) = (&recording.origin, game.origin());
        if theirs.game != ours.game {
            return Err(Error::OtherGame(theirs.game.clone()));
        }
        let (first, last) = recording.ticks().into_inner();
        let mut loads = &recording.loads[..];
        let start = loads.first().filter(|(tick, _)| *tick == first);
        let mut differences = theirs.differences(&ours);
        if start.is_none() && theirs.seed != ours.seed {
            differences.push(format!("the seed {}, not {}", theirs.seed, ours.seed));
        }
        if recording.is_checked && !differences.is_empty() {
            return Err(Error::OtherOrigin(differences));
        }

        let inputs = recording.inputs().collect::<Result<Vec<S::Input>, _>>()?;
        if let Some((_, save)) = start {
            load(game, save)?;
            loads = &loads[1..];
        }
        let mut history = Self::with_room(game, first, budget, (last - first) as usize)?;
        history.starts_new = start.is_none();
        history.inputs.extend(inputs);
        history
            .loads
            .extend(loads.iter().map(|(tick, save)| Load::new(*tick, save)));
        history.checks.reserve_exact(history.inputs.len());
        history.checks.extend(recording.checks());
        Ok(history)
    }
}

/// Plays a recording's file on a new game, and checks every tick. This makes a recording a regression test:
///
/// ```
/// # fn test(mut new_game: impl kumiki_replay::Saveable, the_file: &[u8]) {
/// kumiki_replay::verify(&mut new_game, the_file).unwrap();
/// # }
/// ```
///
/// # Errors
/// If the file cannot be read, other rules or data made it, or a tick ends on another hash.
pub fn verify<S: Saveable>(game: &mut S, bytes: &[u8]) -> Result<(), Error> {
    History::play(game, &Recording::parse(bytes)?, 0)?.seek(game, u64::MAX)
}
