//! Carries the game over to new data when its files are saved.

use kumiki_level::{Live, Reload};
use kumiki_macroquad::Window;
use kumiki_rules::Game;

use super::App;
use crate::data::{Data, Files};
use crate::session::devices;
use crate::window::notice::Notice;

#[derive(Debug)]
pub(super) struct Intake {
    files: Live<Files>,
    seed: u64,
}

impl Intake {
    pub(super) fn new(files: Live<Files>, seed: u64) -> Self {
        if let Some(unwatched) = files.errors() {
            tracing::warn!("{unwatched}");
        }
        Self { files, seed }
    }
}

impl App {
    pub(super) fn leave(&mut self, window: &mut Window) {
        window.quit();
    }

    pub(super) fn take_in(&mut self, _: &mut Window) {
        let Some(Intake { files, seed }) = &mut self.intake else {
            return;
        };
        let Some(reload) = files.poll() else {
            return;
        };
        let mut text = files.errors().unwrap_or_default().to_owned();
        if let Reload::Refused(_) = reload {
            let headline = "Not reloaded. The game goes on with the last good save.";
            self.notice = Some(Notice::warning(headline, text).lasting());
            return;
        }
        if reload == Reload::Changed {
            let devices = devices(self.jukebox.speaker.clone());
            let mut game = Game::new(&Data::new(files.get()).content, *seed, devices);
            game.resume(&self.session.game);
            self.session.game = game;
            self.inspector.choose(None);
            // What follows would not replay with the old data, nor from the start with the new.
            match self.session.stop_recording() {
                Ok(false) => {}
                Ok(true) => {
                    let ticks = self.session.ticks();
                    text = format!("The recording ends here, at tick {ticks}.\n{text}");
                }
                Err(error) => self.failure = Some(error),
            }
        }
        self.notice = Some(Notice::news("Reloaded.", text));
    }
}
