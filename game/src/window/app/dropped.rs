//! Takes a recording or a save that is dropped on the page, which has no command line.

use anyhow::{Context, Result, anyhow};
use kumiki_macroquad::Window;
use kumiki_services::NullAudio;

use super::state::{App, Screen};
use crate::data::Data;
use crate::recording;
use crate::session::{HISTORY_BYTES, Player, Session};
use crate::simulation::Lantern;
use crate::window::notice::Notice;

impl App {
    pub(super) fn take_in(&mut self, window: &mut Window) {
        if self.replay_is_over() {
            self.leave(window);
        }
        let Some(file) = window.take_dropped_file() else {
            return;
        };
        self.keep_score();
        let bytes = file
            .bytes
            .map_err(|error| anyhow!("{error}; drop the recording itself"));
        let taken = bytes.and_then(|bytes| {
            if !bytes.starts_with(b"KUMIKISV") {
                return self.watch(&bytes);
            }
            self.leave(window);
            self.load(Ok(bytes));
            Ok(())
        });
        if let Err(error) = taken {
            self.notice = Some(Notice::warning(
                "Cannot play that file.",
                format!("{error:#}"),
            ));
        }
    }

    /// Verifies a recording, and then shows it.
    fn watch(&mut self, bytes: &[u8]) -> Result<()> {
        let (recording, (data, _)) = (recording::parse(bytes)?, self.data()?);
        let mut trial = Session::replay(&data, &recording, NullAudio::new(), 0)?;
        trial.run_until(|_| false)?;
        let (ticks, hash) = (trial.ticks(), trial.lantern.game.state_hash());
        let caveat = recording::caveat(&recording).unwrap_or_default();

        let session = Session::replay(
            &data,
            &recording,
            self.jukebox.speaker.clone(),
            HISTORY_BYTES,
        )?;
        let old = std::mem::replace(&mut self.session, session);
        if self.competing && !matches!(self.screen, Screen::Title(_)) {
            self.set_aside = Some(old);
        }
        (self.screen, self.competing, self.since_end) = (Screen::Playing, false, 0);
        self.inspector.choose(None);
        let verdict = format!("{ticks} ticks, state hash {hash:016x}\n{caveat}");
        self.notice = Some(Notice::news("The recording verifies.", verdict));
        Ok(())
    }

    /// A page cannot close as a window does, so a replay gives way to what came before it.
    pub(super) fn leave(&mut self, _: &mut Window) {
        if self.competing {
            return;
        }
        let screen = if self.set_aside.is_some() {
            Screen::Paused
        } else {
            Screen::Title(0)
        };
        match self.set_aside.take().map_or_else(|| self.new_session(), Ok) {
            Ok(session) => self.session = session,
            Err(error) => self.failure = Some(error),
        }
        (self.competing, self.since_end, self.notice) = (true, 0, None);
        self.inspector.choose(None);
        self.show(screen);
    }

    fn new_session(&self) -> Result<Session> {
        let (data, seed) = self.data()?;
        let mut lantern = Lantern::new(&data, seed, self.jukebox.speaker.clone());
        lantern.is_fair = true;
        Session::new(lantern, Player::Keys, HISTORY_BYTES)
    }

    fn data(&self) -> Result<(Data, u64)> {
        let (files, seed) = self
            .source
            .as_ref()
            .context("this window only shows a scene")?;
        Ok((Data::new(files.get()), *seed))
    }
}
