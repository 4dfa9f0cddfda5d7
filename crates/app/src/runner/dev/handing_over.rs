//! What the old build writes, and how the new one goes on from it.

use std::time::Duration;

use kumiki_inspect::View;
use kumiki_replay::GameError;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::state::{CatchUp, Dev, Goal};
use crate::game::{Playable, Screen};
use crate::runner::notices::Notice;
use crate::runner::state::Runner;

/// How long a new build may catch up before it shows anything.
const BEFORE_FIRST_FRAME: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
struct Handover {
    /// The game's name.
    name: String,
    journal: Journal,
    /// The tick from which the input should run again.
    from: u64,
    goal: Goal,
    is_paused: bool,
    view: View,
}

impl<G: Playable> Dev<G> {
    /// The run, for the next build to [take over](Self::take_over). This build can still go on.
    ///
    /// With the inspector closed, the next goes on from the present state. With it open, the next runs the
    /// input again from the inspector's mark, or else from where the room was entered.
    ///
    /// # Errors
    /// If the game fails on the way to one of those ticks.
    pub fn hand_over(&mut self, runner: &mut Runner<G>) -> Result<Vec<u8>, GameError> {
        runner.leave_dropped_recording();
        let CatchUp { from, goal } = match self.catching_up {
            Some(unfinished) => unfinished,
            None => self.take_checkpoints(runner)?,
        };
        Ok(postcard::to_stdvec(&Handover {
            name: runner.loader.settings.name.clone(),
            journal: self.journal.clone(),
            from,
            goal,
            is_paused: !matches!(runner.first_screen(), Screen::Playing | Screen::Ending),
            view: runner.inspector.view(),
        })?)
    }

    /// Goes on from what another build has [handed over](Self::hand_over). If the state no longer loads, the
    /// input is played from the start, and the game says so. A game of another name takes nothing over.
    ///
    /// # Errors
    /// If the bytes, or the inputs in them, cannot be read. The runner is then as it was.
    pub fn take_over(&mut self, runner: &mut Runner<G>, bytes: &[u8]) -> Result<(), GameError> {
        let Handover {
            name,
            mut journal,
            mut from,
            goal,
            is_paused,
            view,
        } = postcard::from_bytes(bytes)?;
        if name != runner.loader.settings.name {
            return Ok(());
        }
        let (game, notice) = match start(runner, &journal, from) {
            Ok((game, warning)) => (game, Notice::news("New code.", warning.unwrap_or_default())),
            Err(error) => {
                from = journal.first;
                let game = start(runner, &journal, from).map(|(game, _)| game);
                let headline = "The state no longer loads, so the input is played from the start.";
                (
                    game.or_else(|_| runner.new_game())?,
                    Notice::warning(headline, error),
                )
            }
        };

        // What the old code made of the later ticks no longer holds. A load or an edit stays if it can.
        (journal.saves).retain(|it| it.tick <= from || !it.is_checkpoint);
        let before = journal.saves.len();
        if journal.saves.iter().any(|it| it.tick > from) {
            let mut spare = runner.new_game()?;
            let mut loads = |bytes: &[u8]| kumiki_replay::load(&mut spare, bytes).is_ok();
            (journal.saves).retain(|it| it.tick <= from || loads(&it.bytes));
        }
        journal.entries.retain(|&tick| tick <= from);
        let notice = match before - journal.saves.len() {
            0 => notice,
            lost => notice.and(format_args!(
                "{lost} of the run's loads and edits no longer fit."
            )),
        };

        let budget = runner.loader.settings.history_bytes;
        let history = journal.history(&game, [from, journal.last()], budget)?;
        runner.session.replace(game, history);
        runner.note_new_game();
        runner.inspector.set_view(view);
        match is_paused {
            true => runner.hold_still(),
            false => runner.go_to(Screen::Playing),
        }
        runner.notices.show(notice);
        journal.agree_with(&runner.session);
        self.journal = journal;
        self.place = (from, runner.session.game.room().to_owned());
        self.catching_up = Some(CatchUp { from, goal });
        self.guarded(runner, |dev, runner| {
            dev.catch_up(runner, BEFORE_FIRST_FRAME)
        });
        Ok(())
    }

    /// Saves each tick that this hand-over or a later one may start from, and gives this one's.
    fn take_checkpoints(&mut self, runner: &mut Runner<G>) -> Result<CatchUp, GameError> {
        self.follow(runner)?;
        let (session, inspector) = (&mut runner.session, &runner.inspector);
        let (now, offset) = (session.ticks(), session.earlier_ticks());
        let entry = self.journal.entry_before(now);
        let mark = inspector.mark().map(|mark| mark + offset);
        let mark = mark.filter(|&mark| mark <= now).unwrap_or(entry);
        let wanted = [entry, mark, now];
        for tick in wanted {
            if tick > self.journal.first && tick >= session.history.ticks().start() + offset {
                session.history.seek(&mut session.game, tick - offset)?;
                // A state that cannot be saved is reached by playing.
                if let Ok(save) = kumiki_replay::save(&session.game) {
                    self.journal.add_save(tick, save, true);
                }
            }
        }
        self.journal.thin(&wanted);

        let from = if inspector.is_open() { mark } else { now };
        let mut saved = self.journal.saves.iter().map(|save| save.tick);
        let stopped = self.stopped.filter(|it| it.at.1 + offset == now);
        let here = Goal {
            tick: now,
            goes_on: false,
        };
        Ok(CatchUp {
            from: saved
                .rfind(|&tick| tick <= from)
                .unwrap_or(self.journal.first),
            goal: stopped.map_or(here, |stopped| stopped.goal),
        })
    }
}

/// The game as the journal has it at a tick, and any warning about that.
fn start<G: Playable>(
    runner: &Runner<G>,
    journal: &Journal,
    tick: u64,
) -> Result<(G, Option<String>), GameError> {
    let mut game = runner.new_game()?;
    let warning = match journal.save_at(tick) {
        Some(save) => kumiki_replay::load(&mut game, &save.bytes)?,
        None => None,
    };
    Ok((game, warning))
}
