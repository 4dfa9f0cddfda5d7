//! Quick save and quick load.

use kumiki_replay::Error;

use super::state::{App, SAVE, Screen};
use crate::session::Session;
use crate::window::notice::Notice;

impl App {
    pub(super) fn quick_save(&mut self) {
        let Session {
            lantern, history, ..
        } = &mut self.session;
        lantern.is_fair &= self.competing && !history.is_altered();
        self.notice = Some(match kumiki_replay::store(lantern, &mut self.saves, SAVE) {
            Ok(()) => {
                self.has_save = true;
                Notice::news("Saved.", String::new())
            }
            Err(error) => Notice::warning("Cannot save the game.", error.to_string()),
        });
    }

    pub(super) fn quick_load(&mut self) {
        let bytes = kumiki_replay::fetch(&mut self.saves, SAVE);
        self.load(bytes);
    }

    /// The game goes on paused, so that the player can see where they are.
    pub(super) fn load(&mut self, bytes: Result<Vec<u8>, Error>) {
        self.keep_score();
        let Session {
            lantern, history, ..
        } = &mut self.session;
        let warning = match bytes.and_then(|bytes| history.load(lantern, &bytes)) {
            Ok(warning) => warning,
            Err(error) => {
                self.notice = Some(Notice::warning("Cannot load the save.", error.to_string()));
                return;
            }
        };
        // The save says for itself whether its score counts.
        history.reset_altered();
        let game = &lantern.game;
        tracing::info!(
            "loaded tick {}, state hash {:016x}",
            game.ticks(),
            game.state_hash()
        );
        self.notice = Some(match warning {
            Some(warning) => Notice::warning("Loaded, but it may not play as it did:", warning),
            None => Notice::news("Loaded.", String::new()),
        });
        self.show(Screen::Paused);
    }
}
