//! Verifies and plays a recording that is dropped on the page, which has no command line.

use std::path::PathBuf;

use anyhow::Result;
use kumiki_rules::Game;
use kumiki_services::{Audio, NullAudio};

use super::{App, Screen};
use crate::cli::Run;
use crate::data::Data;
use crate::recording::{Playhead, Recording};
use crate::session::{Player, Session, devices};
use crate::window::notice::Notice;

#[derive(Debug)]
pub(super) struct Intake(Data);

impl Intake {
    pub(super) fn new(data: Data, _: Run, _: &[PathBuf]) -> Option<Self> {
        Some(Self(data))
    }

    fn session(&self, recording: &Recording, audio: impl Audio + 'static) -> Result<Session> {
        let seed = recording.header.seed;
        let playhead = Playhead::new(recording.clone(), &self.0.header(seed))?;
        let game = Game::new(&self.0.content, seed, devices(audio));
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
    pub(super) fn take_in(&mut self) {
        let dropped = macroquad::input::get_dropped_files().pop();
        let (Some(intake), Some(bytes)) = (&self.intake, dropped.and_then(|file| file.bytes))
        else {
            return;
        };
        self.notice = Some(match intake.open(&bytes, self.jukebox.speaker.clone()) {
            Ok((session, verdict)) => {
                (self.session, self.screen, self.competing) = (session, Screen::Playing, false);
                self.inspector.choose(None);
                Notice::news("The recording verifies.", verdict)
            }
            Err(error) => Notice::warning("Cannot play that file.", format!("{error:#}")),
        });
    }
}
