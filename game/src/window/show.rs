//! What the window is for.

use anyhow::Result;
use kumiki_level::Live;
use kumiki_macroquad::Speaker;
use kumiki_replay::Recording;
use kumiki_rules::StressLoad;

use crate::cli::Run;
use crate::data::{Data, Files};
use crate::session::{HISTORY_BYTES, Player, Session};
use crate::simulation::Lantern;

#[derive(Debug)]
pub(crate) enum Show {
    Play { run: Run, files: Box<Live<Files>> },
    Replay { recording: Recording, seek: u64 },
    Stress { load: StressLoad, seed: u64 },
}

impl Show {
    pub(super) fn session(&self, data: &Data, audio: Speaker) -> Result<Session> {
        match self {
            Self::Play { run, .. } => Session::start(data, run, audio, HISTORY_BYTES),
            Self::Replay { recording, seek } => {
                let mut session = Session::replay(data, recording, audio, HISTORY_BYTES)?;
                session.history.seek(&mut session.lantern, *seek)?;
                Ok(session)
            }
            // Snapshots would show in the times that the scene is there to measure.
            &Self::Stress { load, seed } => {
                Session::new(Lantern::stress(data, load, seed, audio)?, Player::Keys, 0)
            }
        }
    }
}
