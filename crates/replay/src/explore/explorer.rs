//! The one type that explores.

use std::fmt;

use super::play::{Explorable, NewGame, Saves, Setup, Task, Threads};
use super::results::{Report, conclude};
use super::search::{Options, Progress, search};
use crate::error::GameError;
use crate::recording::Recording;
use crate::simulation::Saveable;

/// Plays a game by itself. The [module's page](super) has an example.
pub struct Explorer<S: Explorable> {
    /// How long and how widely.
    pub options: Options,
    setup: Setup<S>,
    tell: Box<dyn Fn(&Progress)>,
}

impl<S: Explorable> Explorer<S> {
    /// An explorer of the games that `new_game` makes. They must all be the same, on any thread.
    pub fn new(new_game: impl Fn() -> Result<S, GameError> + Clone + Send + 'static) -> Self {
        Self::with_setup(move || Ok(new_game.clone()))
    }

    /// As [`new`](Self::new), for a game that has files to load. Each thread calls `set_up` once, and
    /// makes its games with what that gives.
    pub fn with_setup<F: Fn() -> Result<S, GameError> + 'static>(
        set_up: impl Fn() -> Result<F, GameError> + Clone + Send + 'static,
    ) -> Self {
        Self {
            options: Options::default(),
            setup: Setup {
                start: Box::new(move || {
                    let set_up = set_up.clone();
                    Box::new(move || Ok(Box::new(set_up()?) as NewGame<S>))
                }),
                saves: None,
            },
            tell: Box::new(|_| {}),
        }
    }

    /// Calls `tell` every two seconds, and when the search is over.
    #[must_use]
    pub fn on_progress(self, tell: impl Fn(&Progress) + 'static) -> Self {
        let tell = Box::new(tell);
        Self { tell, ..self }
    }

    /// Searches, and shrinks the route to each thing that it has found.
    ///
    /// A tick that never returns ends the search, and its thread runs on until the process ends.
    ///
    /// # Errors
    /// If no game can be made, or its input cannot be recorded.
    pub fn run(&self) -> Result<Report<S::Input>, GameError> {
        self.run_with(&self.options)
    }

    /// Explores until every goal is reached. This is the one call of a test.
    ///
    /// # Panics
    /// With the report, if a goal is not reached in the [ticks](Options::ticks) or anything is found wrong.
    #[track_caller]
    pub fn assert_passes(&self) -> Report<S::Input> {
        let mut options = self.options.clone();
        options.until_done = true;
        match self.run_with(&options) {
            Ok(report) if report.passes() => report,
            Ok(report) => panic!("{report}"),
            Err(error) => panic!("cannot explore: {error}"),
        }
    }

    fn run_with(&self, options: &Options) -> Result<Report<S::Input>, GameError> {
        let mut threads = Threads::new(&self.setup, options.threads.get(), options.patience)?;
        let found = search(&mut threads, options, &self.tell)?;
        conclude(&mut threads, found, options.shrink_ticks)
    }
}

impl<S: Explorable + Saveable> Explorer<S> {
    /// Makes it check saves too, and give each route as a recording.
    #[must_use]
    pub fn saving(mut self) -> Self {
        self.setup.saves = Some(Saves::new());
        self
    }

    /// Plays a recording's input in a new game, and gives the goals that it reaches.
    ///
    /// It ignores the recorded hashes. So as a regression test it outlives changes to the game, for as long
    /// as the input means the same.
    ///
    /// # Errors
    /// If the recording cannot be read, or the game does any of the things that it would be reported for.
    pub fn replay(&self, recording: &[u8]) -> Result<Vec<&'static str>, GameError> {
        let recording = Recording::parse(recording)?;
        if !recording.loads.is_empty() {
            return Err(
                "this recording goes on from a save, and a route starts with a new game".into(),
            );
        }
        let inputs = recording.inputs().collect::<Result<Vec<S::Input>, _>>()?;
        let seed = recording.origin.seed;
        let task: Task<S, _> = Box::new(move |player| match player.game.origin().seed {
            ours if ours == seed => player.check_route(&inputs).map_err(|fault| fault.text),
            ours => Err(format!(
                "the recording was made with the seed {seed}, not {ours}"
            )),
        });
        let mut threads = Threads::new(&self.setup, 1, self.options.patience)?;
        let played = threads
            .run(vec![task])?
            .pop()
            .ok_or("no thread has answered")?;
        Ok(played.map_err(|hang| hang.text)??)
    }
}

impl<S: Explorable> fmt::Debug for Explorer<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explorer")
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
