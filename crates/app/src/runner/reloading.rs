//! Carries the game over to new data when its files are saved.

use kumiki_replay::GameError;

use super::notices::{Lasting, Notice};
use super::state::{Runner, Stale};
use crate::game::Playable;
use crate::run::Reloaded;

impl<G: Playable> Runner<G> {
    /// Loads the game's files again if one has been saved. Until then it allocates nothing.
    pub fn reload_if_saved(&mut self) {
        // A page has no files, and saying so here leaves all that code out of it.
        if !cfg!(target_arch = "wasm32") && !self.online.is_linked() {
            let _ = self.reload(false);
        }
    }

    /// Gives the errors that it shows, if the game goes on with its old data.
    pub(crate) fn reload(&mut self, at_once: bool) -> Result<(), GameError> {
        if self.online.is_linked() {
            return Err(self.words().not_online.as_str().into());
        }
        let Some(reloaded) = self.loader.reload(at_once) else {
            return Ok(());
        };
        let was_recording = self.session.history.is_recording();
        let changed = match reloaded {
            Reloaded::Refused => Err(self.loader.errors().unwrap_or_default().into()),
            Reloaded::Media => Ok(()),
            Reloaded::Data => self.change_data(),
        };
        self.stale = Stale::ALL;
        self.mistakes_shown = usize::MAX;
        self.dress();

        let headline = "Not reloaded. The game goes on with the files as they were.";
        let refusal = changed
            .as_ref()
            .err()
            .map(|it| Notice::warning(headline, it));
        self.notices.set(Lasting::NotReloaded, refusal);
        if changed.is_err() {
            self.notices.forget_news();
        } else if was_recording && !self.session.history.is_recording() {
            // What follows would not replay with the old data, nor from the start with the new.
            let text = format!("The recording ends here, at tick {}.", self.session.ticks());
            self.notices.show(Notice::news("Reloaded.", text));
        } else {
            self.notices.show(Notice::news("Reloaded.", ""));
        }
        changed
    }

    /// With the inspector open, or in a replay, the same input runs again on the new data. Otherwise play
    /// carries on in place.
    fn change_data(&mut self) -> Result<(), GameError> {
        if self.is_replaying() {
            let new = self.loader.new_game(self.session.game.origin().seed)?;
            return Ok(self.session.run_again_in(new)?);
        }
        let new = self.new_game()?;
        if self.inspector.is_open() {
            return Ok(self.session.run_again_in(new)?);
        }
        let was_saved = self.saved_at == Some(self.latest_point());
        match self.session.game.ticks() {
            0 if self.session.ticks() == 0 => {
                self.session.history.stop_recording()?;
                self.session.restart(new)?;
            }
            _ => self.session.carry_over_to(new)?,
        }
        self.saved_at = was_saved.then(|| self.latest_point());
        self.inspector.choose(None);
        Ok(())
    }
}
