//! Takes a recording or a save that is dropped on the window. A page has no command line.

use std::io;

use kumiki_replay::{Error, GameError};

use super::state::Runner;
use crate::game::{Playable, Screen};
use crate::run::{Session, caveat};

impl<G: Playable> Runner<G> {
    /// Asks to load a save, or verifies and shows a recording. The game that is being played is kept.
    pub fn open_file(&mut self, bytes: io::Result<Vec<u8>>) {
        if self.online.is_linked() {
            return self.warn(|words| &words.not_online, "");
        }
        let opened = match bytes {
            Ok(bytes) if matches!(kumiki_replay::save_origin(&bytes), Err(Error::NotASave)) => {
                self.watch(&bytes)
            }
            Ok(save) => {
                self.leave_dropped_recording();
                self.ask_to_load_file(save);
                Ok(())
            }
            Err(error) => Err(format!("{error}; drop the recording itself").into()),
        };
        if let Err(error) = opened {
            self.warn(|words| &words.cannot_play_file, error);
        }
    }

    fn watch(&mut self, bytes: &[u8]) -> Result<(), GameError> {
        let recording = G::parse_recording(bytes).map_err(|error| match error.downcast_ref() {
            Some(Error::NotARecording) => {
                format!("{error}; drop a file that the desktop game has recorded").into()
            }
            _ => error,
        })?;
        let mut replay = Session::replay(&self.loader, &recording)?;
        replay.history.seek(&mut replay.game, u64::MAX)?;
        let (ticks, hash) = (replay.ticks(), replay.game.hash()?);
        replay.history.seek(&mut replay.game, 0)?;

        self.save_progress();
        let is_saved = self.saved_at == Some(self.latest_point());
        let interrupted = std::mem::replace(&mut self.session, replay);
        if self.set_aside.is_none() {
            self.set_aside = Some((interrupted, self.first_screen(), is_saved));
        }
        self.note_new_game();
        self.go_to(Screen::Playing);
        let caveat = caveat(&recording).unwrap_or_default();
        let verdict = format!("{ticks} ticks, state hash {hash:016x}\n{caveat}");
        self.tell(|words| &words.recording_verifies, verdict);
        Ok(())
    }

    /// Goes back to the game that a dropped recording interrupted, and says whether there was one.
    pub(super) fn leave_dropped_recording(&mut self) -> bool {
        let Some((session, screen, is_saved)) = self.set_aside.take() else {
            return false;
        };
        self.session = session;
        self.note_new_game();
        self.saved_at = is_saved.then(|| self.latest_point());
        self.notices.forget_news();
        match screen {
            Screen::Playing if !self.has_ended() => self.hold_still(),
            screen => self.go_to(screen),
        }
        self.list_saves();
        true
    }
}
