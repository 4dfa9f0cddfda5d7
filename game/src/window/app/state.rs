//! What the window holds, and which screen is up.

use anyhow::Result;
use kumiki_inspect::Inspector;
use kumiki_level::Live;
use kumiki_macroquad::{Saves, Setup};
use kumiki_rules::{Outcome, TICKS_PER_SECOND};

use crate::cli::{Output, Window};
use crate::data::{Data, Files};
use crate::report::Frames;
use crate::session::{Player, Session};
use crate::window::high_score::HighScore;
use crate::window::jukebox::Jukebox;
use crate::window::notice::Notice;
use crate::window::screens::Card;
use crate::window::show::Show;

/// The ticks between the outcome and its card, in which the last explosion is seen.
pub(super) const LAST_LOOK: u32 = TICKS_PER_SECOND;
/// The ticks between the end of a replay and the closing of its window.
const LAST_WORD: u32 = 3 * TICKS_PER_SECOND;
/// More shapes and letters than the inspector, a card and a notice come to together.
const OVER_THE_GAME: usize = 12_000;
/// The name under which the quick save is stored.
pub(super) const SAVE: &str = "quick-save";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Screen {
    /// With the ticks for which it has been up.
    Title(u32),
    Playing,
    Paused,
}

pub(crate) struct App {
    pub(super) session: Session,
    /// The data and the seed of the player's own games. A window that only shows a scene has none.
    pub(super) source: Option<(Box<Live<Files>>, u64)>,
    /// The game that a dropped recording has interrupted.
    #[cfg(target_arch = "wasm32")]
    pub(super) set_aside: Option<Session>,
    pub(super) screen: Screen,
    /// The ticks since the outcome was decided, or the recording ran out.
    pub(super) since_end: u32,
    /// Whether the game is running, so that there is something to interpolate.
    pub(super) moving: bool,
    pub(super) input: kumiki_macroquad::Controls,
    pub(super) jukebox: Jukebox,
    pub(super) saves: Saves,
    pub(super) has_save: bool,
    pub(super) high_score: HighScore,
    /// Only a person who plays the shipped stages can set a high score.
    pub(super) competing: bool,
    pub(super) inspector: Inspector,
    pub(super) notice: Option<Notice>,
    pub(super) stop_at: Option<u64>,
    pub(super) output: Output,
    pub(super) frames: Frames,
    pub(super) failure: Option<anyhow::Error>,
}

impl App {
    pub(crate) fn new(
        setup: &mut Setup<'_>,
        data: &Data,
        show: Show,
        options: &Window,
        output: Output,
    ) -> Result<Self> {
        let session = show.session(data, setup.audio.clone())?;
        setup
            .canvas
            .reserve(session.lantern.game.most_drawn() + OVER_THE_GAME);
        let source = match show {
            Show::Play { run, files } => Some((files, run.seed)),
            _ => None,
        };
        if let Some(unwatched) = source.as_ref().and_then(|(files, _)| files.errors()) {
            tracing::warn!("{unwatched}");
        }
        let competing = source.is_some() && session.player == Player::Keys && data.is_embedded();
        let screen = match session.ticks() {
            _ if !competing || options.ticks.is_some() => Screen::Playing,
            0 => Screen::Title(0),
            _ => Screen::Paused,
        };
        let (high_score, complaint) = HighScore::load(setup.storage);
        tracing::info!("the high score is {}", high_score.best);
        let mut notice =
            complaint.map(|text| Notice::warning("The high score could not be read.", text));
        let save = kumiki_replay::fetch(setup.storage, SAVE);
        if let Err(kumiki_replay::Error::Storage(error)) = &save
            && notice.is_none()
        {
            notice = Some(Notice::warning(
                "The save could not be read.",
                error.to_string(),
            ));
        }
        Ok(Self {
            session,
            source,
            #[cfg(target_arch = "wasm32")]
            set_aside: None,
            screen,
            since_end: 0,
            moving: false,
            input: setup.input.clone(),
            jukebox: Jukebox::new(setup.audio.clone(), options.mute),
            saves: setup.storage.clone(),
            has_save: save.is_ok(),
            high_score,
            competing,
            inspector: Inspector::new(),
            notice,
            stop_at: options.ticks,
            output,
            frames: Frames::default(),
            failure: None,
        })
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.session.player == Player::Recording
    }

    pub(super) fn card(&self) -> Option<Card> {
        let shown = self.since_end >= LAST_LOOK;
        match self.session.lantern.game.outcome() {
            _ if self.session.has_run_out() => Some(Card::EndOfRecording),
            _ if self.is_replaying() => {
                (self.screen == Screen::Paused).then_some(Card::PausedReplay)
            }
            _ if self.screen == Screen::Paused => Some(Card::Paused),
            Outcome::Lost if shown => Some(Card::GameOver),
            Outcome::Won if shown => Some(Card::Victory),
            _ => None,
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.screen = screen;
        tracing::info!("screen: {screen:?}");
    }

    pub(super) fn keep_score(&mut self) {
        let Session {
            lantern, history, ..
        } = &self.session;
        let counts = self.competing
            && lantern.is_fair
            && !history.is_altered()
            && !self.session.is_in_the_past();
        if counts
            && let Some(complaint) = self.high_score.offer(lantern.game.score(), &mut self.saves)
        {
            self.notice = Some(Notice::warning(
                "The high score could not be saved.",
                complaint,
            ));
        }
    }

    pub(super) fn replay_is_over(&self) -> bool {
        let watched = self.screen == Screen::Paused || self.inspector.is_open();
        self.session.has_run_out() && self.since_end >= LAST_WORD && !watched
    }
}
