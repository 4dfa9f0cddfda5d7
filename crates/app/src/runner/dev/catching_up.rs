//! Running the old build's input on the new code, a share in each frame.

use std::time::{Duration, Instant};

use kumiki_replay::GameError;

use super::state::{CatchUp, Dev};
use crate::game::Playable;
use crate::runner::notices::{Lasting, Notice};
use crate::runner::state::Runner;

impl<G: Playable> Dev<G> {
    /// Whether input is still running again, on the way to the tick that the old build was at.
    pub fn is_catching_up(&self) -> bool {
        self.catching_up.is_some()
    }

    pub(super) fn catch_up(
        &mut self,
        runner: &mut Runner<G>,
        time: Duration,
    ) -> Result<(), GameError> {
        let Some(CatchUp { from, goal }) = self.catching_up else {
            return Ok(());
        };
        let started = Instant::now();
        while runner.session.ticks() < goal.tick {
            let session = &mut runner.session;
            (session.history).seek(&mut session.game, session.history.tick() + 1)?;
            self.follow(runner)?;
            if started.elapsed() > time {
                let (done, all) = (runner.session.ticks() - from, goal.tick - from);
                let text = format!("{done} of {all} ticks, from tick {from}");
                let notice = Notice::news("Playing the input again on the new code.", text);
                runner.notices.set(Lasting::CatchingUp, Some(notice));
                return Ok(());
            }
        }

        if goal.goes_on {
            let session = &mut runner.session;
            // If all that is left is the tick that panicked, the game is the player's again after it.
            if *session.history.ticks().end() == goal.tick + 1 {
                session.history.seek(&mut session.game, goal.tick + 1)?;
            }
            runner.inspector.set_paused(false);
        }
        self.catching_up = None;
        runner.notices.set(Lasting::CatchingUp, None);
        tracing::info!("caught up at tick {}", goal.tick);
        self.follow(runner)
    }
}
