//! What a build under development holds beside its runner.

use std::fmt;

use kumiki_replay::{GameError, History};
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::panics::caught;
use crate::game::{Playable, Screen};
use crate::runner::notices::{Lasting, Notice};
use crate::runner::state::{Runner, require_inspector};

/// Runs a [`Runner`] so that its code can be changed: it survives a panic, shows a compiler's errors, and
/// [hands the run over](Self::hand_over) to the next build. `cargo kumiki dev` turns it on.
///
/// Call its [`tick`](Self::tick) and [`draw`](Self::draw) in place of the runner's. It allocates as it goes.
pub struct Dev<G: Playable> {
    pub(super) journal: Journal,
    /// The tick and the room that the game was last seen at.
    pub(super) place: (u64, String),
    pub(super) catching_up: Option<CatchUp>,
    pub(super) stopped: Option<Stopped>,
    pub(super) rebuild: Option<Rebuild<G>>,
    /// Whether the game's drawing has panicked. It then stands still until the next build.
    pub(super) cannot_draw: bool,
}

/// Where a new build should end up.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Goal {
    pub(super) tick: u64,
    /// Whether play should go on there, since only a panic has stopped it.
    pub(super) goes_on: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct CatchUp {
    pub(super) from: u64,
    pub(super) goal: Goal,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Stopped {
    /// The runner's latest point, at which it has stopped.
    pub(super) at: (u64, u64),
    pub(super) goal: Goal,
}

/// The ticks before the session's history, on their way to being put before it.
pub(super) struct Rebuild<G: Playable> {
    /// The revision and the first tick of the history that it is for.
    pub(super) of: (u64, u64),
    /// `None` if the new code has failed at them.
    pub(super) run: Option<(G, History<G>)>,
}

impl<G: Playable> Dev<G> {
    /// Starts to follow a runner, whose loader should be [for development](crate::Loader::develop).
    ///
    /// # Errors
    /// If the game starts from a state that it cannot save, or this build has no inspector.
    pub fn new(runner: &mut Runner<G>) -> Result<Self, GameError> {
        require_inspector()?;
        runner.inspector.offer_mark();
        let mut dev = Self {
            journal: Journal::default(),
            place: Default::default(),
            catching_up: None,
            stopped: None,
            rebuild: None,
            cannot_draw: false,
        };
        dev.follow(runner).map(|()| dev)
    }

    /// The tick that the run is at, or is catching up to.
    pub fn ticks(&self, runner: &Runner<G>) -> u64 {
        (self.catching_up).map_or(runner.session.ticks(), |it| it.goal.tick)
    }

    /// Says over the game that a build is under way.
    pub fn show_building(&self, runner: &mut Runner<G>) {
        let notice = Notice::news("Building.", "");
        runner.notices.set(Lasting::Build, Some(notice));
    }

    /// Shows over the game why there is no new build. `None` takes down what is said about building.
    pub fn show_errors(&self, runner: &mut Runner<G>, errors: Option<&str>) {
        let headline = "The new build has failed. The game goes on with the old.";
        let notice = errors.map(|errors| Notice::warning(headline, errors));
        runner.notices.set_quietly(Lasting::Build, notice);
    }

    /// Notes what has happened to the run since the last call.
    pub(super) fn follow(&mut self, runner: &mut Runner<G>) -> Result<(), GameError> {
        // A dropped recording is no part of it.
        if runner.set_aside.is_some() {
            return Ok(());
        }
        self.journal.follow(&mut runner.session)?;
        let (tick, room) = (runner.session.ticks(), runner.session.game.room());
        if self.place.1 != room {
            room.clone_into(&mut self.place.1);
            runner.stale.room = true;
            if tick == self.place.0 + 1 {
                self.journal.note_entry(tick);
            }
        }
        self.place.0 = tick;
        if self
            .stopped
            .take_if(|it| it.at != runner.latest_point())
            .is_some()
        {
            runner.notices.set(Lasting::Stopped, None);
        }
        Ok(())
    }

    /// Does `work`, and stops the game if that panics or fails.
    pub(super) fn guarded(
        &mut self,
        runner: &mut Runner<G>,
        work: impl FnOnce(&mut Self, &mut Runner<G>) -> Result<(), GameError>,
    ) {
        let was_running = !runner.inspector.is_paused();
        if let Err(cause) = caught(|| work(self, runner)) {
            runner.failure = caught(|| self.stop(runner, &cause, was_running)).err();
        }
    }

    /// Goes to the last tick that ran whole, and opens the inspector there.
    fn stop(
        &mut self,
        runner: &mut Runner<G>,
        cause: &GameError,
        was_running: bool,
    ) -> Result<(), GameError> {
        let here = (
            runner.session.history.revision(),
            runner.session.history.tick(),
        );
        let again = self.stopped.filter(|stopped| stopped.at == here);
        // A second try at the same tick must not cost the input that came after the first.
        if again.is_none() && runner.set_aside.is_none() {
            self.journal.follow(&mut runner.session)?;
        }
        let session = &mut runner.session;
        session.history.recover(&mut session.game)?;
        self.journal.agree_with(session);

        let tick = session.ticks();
        let goal = match self.catching_up.take() {
            Some(CatchUp { goal, .. }) => Goal {
                goes_on: goal.goes_on || was_running,
                ..goal
            },
            None => Goal {
                tick,
                goes_on: was_running,
            },
        };
        self.stopped = Some(Stopped {
            at: runner.latest_point(),
            goal: again.map_or(goal, |first| first.goal),
        });
        runner.hang_up();
        runner.inspector.open_paused();
        runner.go_to(Screen::Playing);
        runner.stale.room = true;
        let headline = format!("Stopped after tick {tick}. Mend the code and save, to go on.");
        (runner.notices).set(Lasting::Stopped, Some(Notice::warning(&headline, cause)));
        runner.notices.set(Lasting::CatchingUp, None);
        Ok(())
    }
}

impl<G: Playable> fmt::Debug for Dev<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dev")
            .field("catching_up", &self.catching_up)
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
