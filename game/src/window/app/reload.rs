//! Carries the game over to new data when its files are saved.

use anyhow::Result;
use kumiki_level::Reload;
use kumiki_macroquad::Window;
use kumiki_replay::History;

use super::state::App;
use crate::data::Data;
use crate::session::{HISTORY_BYTES, Session};
use crate::simulation::Lantern;
use crate::window::notice::Notice;

impl App {
    pub(super) fn leave(&mut self, window: &mut Window) {
        window.quit();
    }

    pub(super) fn take_in(&mut self, _: &mut Window) {
        let Some((files, seed)) = &mut self.source else {
            return;
        };
        let Some(reload) = files.poll() else { return };
        let mut text = files.errors().unwrap_or_default().to_owned();
        if let Reload::Refused(_) = reload {
            let headline = "Not reloaded. The game goes on with the last good save.";
            self.notice = Some(Notice::warning(headline, text).lasting());
            return;
        }
        if reload == Reload::Changed {
            let new = Lantern::new(&Data::new(files.get()), *seed, self.jukebox.speaker.clone());
            // What follows would not replay with the old data, nor from the start with the new.
            if self.session.history.is_recording() {
                text = format!(
                    "The recording ends here, at tick {}.\n{text}",
                    self.session.ticks()
                );
            }
            if let Err(error) = self.change_to(new) {
                let headline =
                    "Not reloaded. Close the inspector and save again, to carry on in place.";
                self.notice = Some(Notice::warning(headline, format!("{error:#}")));
                return;
            }
        }
        self.notice = Some(Notice::news("Reloaded.", text));
    }

    /// With the inspector open, the same input runs again on the new data. Otherwise play carries on in place.
    fn change_to(&mut self, mut new: Lantern) -> Result<()> {
        let Session {
            lantern,
            history,
            earlier_ticks,
            ..
        } = &mut self.session;
        if self.inspector.is_open() {
            // The history began where an earlier reload left the game, and so must the new one.
            if *earlier_ticks > 0 {
                let now = history.tick();
                history.seek(lantern, 0)?;
                new.game.resume(&lantern.game);
                history.seek(lantern, now)?;
            }
            return Ok(history.rerun(lantern, new)?);
        }
        self.failure = history.stop_recording().err().map(Into::into);
        new.game.resume(&lantern.game);
        new.tick_times.clone_from(&lantern.tick_times);
        *earlier_ticks += history.tick();
        (*history, *lantern) = (History::new(&new, HISTORY_BYTES)?, new);
        self.inspector.choose(None);
        Ok(())
    }
}
