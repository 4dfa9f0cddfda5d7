//! Verifies and plays a recording that is dropped on the page, which has no command line.

use std::path::PathBuf;

use anyhow::Result;
use kumiki_macroquad::Window;
use kumiki_rules::Game;
use kumiki_services::{Audio, NullAudio};

use super::{App, Screen};
use crate::cli::Run;
use crate::data::Data;
use crate::recording::{Playhead, Recording};
use crate::session::{Player, Session, devices};
use crate::window::notice::Notice;

#[derive(Debug)]
pub(super) struct Intake {
    data: Data,
    /// That of the player's own games.
    seed: u64,
}

impl Intake {
    pub(super) fn new(data: Data, Run { seed, .. }: Run, _: &[PathBuf]) -> Option<Self> {
        Some(Self { data, seed })
    }

    fn session(&self, recording: &Recording, audio: impl Audio + 'static) -> Result<Session> {
        let seed = recording.header.seed;
        let playhead = Playhead::new(recording.clone(), &self.data.header(seed))?;
        let game = Game::new(&self.data.content, seed, devices(audio));
        Ok(Session::new(game, Player::Recording(playhead)))
    }

    /// A session that will show the recording, and the verdict on it.
    fn open(&self, bytes: &[u8], audio: impl Audio + 'static) -> Result<(Session, String)> {
        let recording = Recording::parse(bytes)?;
        let mut trial = self.session(&recording, NullAudio::new())?;
        trial.run_until(|_| false)?;
        let (ticks, hash) = (trial.ticks(), trial.game.state_hash());
        let caveat = recording.caveat().unwrap_or_default();
        let verdict = format!("{ticks} ticks, state hash {hash:016x}\n{caveat}");
        Ok((self.session(&recording, audio)?, verdict))
    }
}

impl App {
    pub(super) fn take_in(&mut self, window: &mut Window) {
        let Some(intake) = &self.intake else {
            return;
        };
        // A page cannot close as a window does, so it goes back to the title.
        if self.replay_is_over() {
            let devices = devices(self.jukebox.speaker.clone());
            let game = Game::new(&intake.data.content, intake.seed, devices);
            self.session = Session::new(game, Player::Keys);
            (self.screen, self.competing) = (Screen::Title(0), true);
            tracing::info!("screen: {:?}", self.screen);
            self.inspector.choose(None);
        }
        let Some(file) = window.take_dropped_file() else {
            return;
        };
        let opened = file
            .bytes
            .map_err(Into::into)
            .and_then(|bytes| intake.open(&bytes, self.jukebox.speaker.clone()));
        self.keep_score();
        self.notice = Some(match opened {
            Ok((session, verdict)) => {
                (self.session, self.screen, self.competing) = (session, Screen::Playing, false);
                self.inspector.choose(None);
                Notice::news("The recording verifies.", verdict)
            }
            Err(error) => Notice::warning("Cannot play that file.", format!("{error:#}")),
        });
    }
}
