//! Verifies and plays a recording that is dropped on the page, which has no command line.

use anyhow::{Result, anyhow};
use kumiki_level::Live;
use kumiki_macroquad::Window;
use kumiki_rules::Game;
use kumiki_services::{Audio, NullAudio};

use super::{App, Screen};
use crate::data::{Data, Files};
use crate::recording::{Playhead, Recording};
use crate::session::{Player, Session, devices};
use crate::window::notice::Notice;

#[derive(Debug)]
pub(super) struct Intake {
    data: Data,
    /// That of the player's own games.
    seed: u64,
    /// The game that a replay has interrupted.
    set_aside: Option<Session>,
}

impl Intake {
    pub(super) fn new(files: Live<Files>, seed: u64) -> Self {
        Self {
            data: Data::new(files.get()),
            seed,
            set_aside: None,
        }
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
        if self.replay_is_over() {
            self.leave(window);
        }
        let Some(file) = window.take_dropped_file() else {
            return;
        };
        self.keep_score();
        let Some(intake) = &mut self.intake else {
            return;
        };
        let opened = file
            .bytes
            .map_err(|error| anyhow!("{error}; drop the recording itself"))
            .and_then(|bytes| intake.open(&bytes, self.jukebox.speaker.clone()));
        self.notice = Some(match opened {
            Ok((session, verdict)) => {
                let old = std::mem::replace(&mut self.session, session);
                if self.competing && !matches!(self.screen, Screen::Title(_)) {
                    intake.set_aside = Some(old);
                }
                (self.screen, self.competing, self.since_end) = (Screen::Playing, false, 0);
                self.inspector.choose(None);
                Notice::news("The recording verifies.", verdict)
            }
            Err(error) => Notice::warning("Cannot play that file.", format!("{error:#}")),
        });
    }

    /// A page cannot close as a window does, so a replay gives way to what came before it.
    pub(super) fn leave(&mut self, _: &mut Window) {
        let replaying = self.is_replaying();
        let Some(intake) = self.intake.as_mut().filter(|_| replaying) else {
            return;
        };
        (self.session, self.screen) = match intake.set_aside.take() {
            Some(session) => (session, Screen::Paused),
            None => {
                let devices = devices(self.jukebox.speaker.clone());
                let game = Game::new(&intake.data.content, intake.seed, devices);
                (Session::new(game, Player::Keys), Screen::Title(0))
            }
        };
        (self.competing, self.since_end, self.notice) = (true, 0, None);
        self.inspector.choose(None);
        tracing::info!("screen: {:?}", self.screen);
    }
}
