//! A new build's history starts where it took over. Once the inspector opens, a second game runs the
//! earlier input, a share in each frame, and its history is then put before that.

use std::time::{Duration, Instant};

use kumiki_replay::{GameError, History};

use super::panics::caught;
use super::state::{Dev, Rebuild};
use crate::game::Playable;
use crate::runner::notices::{Lasting, Notice};
use crate::runner::state::Runner;

impl<G: Playable> Dev<G> {
    pub(super) fn rebuild(
        &mut self,
        runner: &mut Runner<G>,
        time: Duration,
    ) -> Result<(), GameError> {
        let session = &runner.session;
        let joint = session.history.ticks().start() + session.earlier_ticks();
        let of = (session.history.revision(), joint);
        let is_wanted = runner.inspector.is_open() && runner.set_aside.is_none();
        self.rebuild.take_if(|rebuild| rebuild.of != of);
        if !is_wanted || joint <= self.journal.first {
            runner.notices.set(Lasting::CatchingUp, None);
            return Ok(());
        }

        let mut run = match self.rebuild.take() {
            Some(Rebuild { run: None, .. }) => Ok(None),
            Some(Rebuild { run, .. }) => Ok(run),
            None => caught(|| self.start_earlier_run(runner, joint).map(Some)),
        };
        if let Ok(Some((game, history))) = &mut run
            && let Err(error) = caught(|| run_for(game, history, time))
        {
            run = Err(error);
        }
        let run = run.unwrap_or_else(|error| {
            let headline = format!("The history before tick {joint} cannot be rebuilt.");
            runner.notices.show(Notice::warning(&headline, error));
            None
        });

        let mut progress = None;
        match run {
            Some((_, history)) if history.tick() == joint => {
                runner.session.prepend(history)?;
                self.journal.agree_with(&runner.session);
            }
            run => {
                progress = run.as_ref().map(|(_, history)| {
                    let text = format!("tick {} of {joint}", history.tick());
                    Notice::news("Rebuilding the earlier history.", text)
                });
                self.rebuild = Some(Rebuild { of, run });
            }
        }
        runner.notices.set(Lasting::CatchingUp, progress);
        Ok(())
    }

    fn start_earlier_run(
        &mut self,
        runner: &Runner<G>,
        joint: u64,
    ) -> Result<(G, History<G>), GameError> {
        // Each save is tried in a spare game, so that one in an old shape stops nothing.
        let mut spare = runner.new_game()?;
        let saves = &mut self.journal.saves;
        saves.retain(|save| kumiki_replay::load(&mut spare, &save.bytes).is_ok());

        let (mut game, first) = (runner.new_game()?, self.journal.first);
        if let Some(save) = self.journal.save_at(first) {
            kumiki_replay::load(&mut game, &save.bytes)?;
        }
        let budget = runner.loader.settings.history_bytes;
        let history = self.journal.history(&game, [first, joint], budget)?;
        Ok((game, history))
    }
}

fn run_for<G: Playable>(
    game: &mut G,
    history: &mut History<G>,
    time: Duration,
) -> Result<(), GameError> {
    let started = Instant::now();
    while history.tick() < *history.ticks().end() && started.elapsed() < time {
        history.seek(game, history.tick() + 1)?;
    }
    Ok(())
}
