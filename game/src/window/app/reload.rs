//! Loads files again when they are saved, and carries the game over to the new data.

use std::path::PathBuf;

use kumiki_level::Watcher;
use kumiki_macroquad::Window;
use kumiki_rules::Game;

use super::App;
use crate::cli::Run;
use crate::data::Data;
use crate::session::devices;
use crate::window::notice::Notice;

#[derive(Debug)]
pub(super) struct Intake {
    run: Run,
    watcher: Watcher,
    /// What the game is running, so that a save that changes nothing disturbs nothing.
    data: Data,
}

impl Intake {
    /// A game is still worth playing where the system refuses to watch, so that is only a warning.
    pub(super) fn new(data: Data, run: Run, files: &[PathBuf]) -> Option<Self> {
        if files.is_empty() {
            return None;
        }
        let watcher = Watcher::new(files).inspect_err(|error| tracing::warn!("{error}"));
        Some(Self {
            run,
            watcher: watcher.ok()?,
            data,
        })
    }
}

impl App {
    pub(super) fn leave(&mut self, window: &mut Window) {
        window.quit();
    }

    pub(super) fn take_in(&mut self, _: &mut Window) {
        let Some(Intake { run, watcher, data }) = &mut self.intake else {
            return;
        };
        if !watcher.changed() {
            return;
        }
        let mut files = Vec::new();
        let loaded = Data::load_noting_files(&run.data, &mut files);
        if let Err(error) = watcher.watch(files) {
            tracing::warn!("{error}");
        }
        let new = match loaded {
            Ok(new) => new,
            Err(problems) => {
                let headline = "Not reloaded. The game goes on with the last good save.";
                self.notice = Some(Notice::warning(headline, problems.to_string()).lasting());
                return;
            }
        };
        let mut text = String::new();
        if new.header(run.seed) != data.header(run.seed) {
            *data = new;
            let mut game = Game::new(
                &data.content,
                run.seed,
                devices(self.jukebox.speaker.clone()),
            );
            game.resume(&self.session.game);
            self.session.game = game;
            self.inspector.choose(None);
            // What follows would not replay with the old data, nor from the start with the new.
            match self.session.stop_recording() {
                Ok(false) => {}
                Ok(true) => {
                    text = format!("The recording ends here, at tick {}.", self.session.ticks())
                }
                Err(error) => self.failure = Some(error),
            }
        }
        self.notice = Some(Notice::news("Reloaded.", text));
    }
}
