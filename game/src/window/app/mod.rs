//! Which screen is up, and what the keys do there.

// What comes in from outside while the game runs: saved files, or a recording dropped on the page.
#[cfg_attr(not(target_arch = "wasm32"), path = "reload.rs")]
#[cfg_attr(target_arch = "wasm32", path = "dropped.rs")]
mod intake;

use anyhow::Result;
use kumiki_macroquad::{Device, Draw, Saves, Setup, Suspend, Tick};
use kumiki_rules::{Controls, Outcome, TICKS_PER_SECOND};
use kumiki_services::{Audio, Input};

use self::intake::Intake;
use super::high_score::HighScore;
use super::inspector::Inspector;
use super::jukebox::Jukebox;
use super::notice::Notice;
use super::screens::{self, Card};
use super::{Show, keys, touch};
use crate::cli::{Output, Window};
use crate::data::Data;
use crate::report::{Frames, Report};
use crate::session::{Player, Session};

/// The ticks between the outcome and its card, in which the last explosion is seen.
const LAST_LOOK: u32 = TICKS_PER_SECOND;
/// The ticks between the end of a replay and the closing of its window.
const LAST_WORD: u32 = 3 * TICKS_PER_SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Screen {
    /// With the ticks for which it has been up.
    Title(u32),
    Playing,
    Paused,
}

pub(super) struct App {
    session: Session,
    screen: Screen,
    /// The ticks since the outcome was decided, or the recording ran out.
    since_end: u32,
    /// Whether the game ran in the latest tick, so that there is something to interpolate.
    moving: bool,
    input: kumiki_macroquad::Controls,
    jukebox: Jukebox,
    saves: Saves,
    high_score: HighScore,
    /// Only a person who plays the shipped stages can set a high score.
    competing: bool,
    inspector: Inspector,
    notice: Option<Notice>,
    intake: Option<Intake>,
    stop_at: Option<u64>,
    output: Output,
    frames: Frames,
    failure: Option<anyhow::Error>,
}

impl App {
    pub(super) fn new(
        setup: &mut Setup<'_>,
        data: Data,
        show: Show,
        options: &Window,
        output: Output,
    ) -> Result<Self> {
        let game = show.game(&data, setup.audio.clone())?;
        let mut session = Session::new(game, Player::Keys);
        let (mut competing, mut intake) = (false, None);
        match show {
            Show::Play { run, files } => {
                session.player = Player::new(run.autoplay);
                session.record(run.record.as_deref(), &data.header(run.seed))?;
                competing = !run.autoplay && run.data.level.is_none() && run.data.prefabs.is_none();
                intake = Some(Intake::new(*files, run.seed));
            }
            Show::Replay { playhead, .. } => session.player = Player::Recording(playhead),
            Show::Stress { .. } => {}
        }
        let (high_score, complaint) = HighScore::load(setup.storage);
        tracing::info!("the high score is {}", high_score.best);
        let greets = competing && options.ticks.is_none();
        Ok(Self {
            session,
            screen: if greets {
                Screen::Title(0)
            } else {
                Screen::Playing
            },
            since_end: 0,
            moving: false,
            input: setup.input.clone(),
            jukebox: Jukebox::new(setup.audio.clone(), options.mute),
            saves: setup.storage.clone(),
            high_score,
            competing,
            inspector: Inspector::new(),
            notice: complaint
                .map(|text| Notice::warning("The high score could not be read.", text)),
            intake,
            stop_at: options.ticks,
            output,
            frames: Frames::default(),
            failure: None,
        })
    }

    fn is_replaying(&self) -> bool {
        matches!(self.session.player, Player::Recording(_))
    }

    fn card(&self) -> Option<Card> {
        let shown = self.since_end >= LAST_LOOK;
        match self.session.game.outcome() {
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

    /// Acts on the keys that are not the ship's. Gives the ship's, if the game should run a tick.
    fn obey_keys(&mut self, cx: &mut Tick<'_>) -> Option<Controls> {
        let pressed = |action| cx.input.pressed(action);
        if pressed(keys::MUTE) {
            self.jukebox.toggle_mute();
        }
        if pressed(keys::FULL_SCREEN) {
            cx.window.set_fullscreen(!cx.window.is_fullscreen());
        }
        self.inspector.obey(cx.input, &self.session.game);

        let (before, card) = (self.screen, self.card());
        let ended = matches!(card, Some(Card::GameOver | Card::Victory));
        let restart = ((ended || matches!(card, Some(Card::Paused))) && pressed(keys::RESTART))
            || (ended && pressed(keys::CONFIRM));
        let can_quit = card.is_some() || self.is_replaying() || matches!(before, Screen::Title(_));
        if can_quit && pressed(keys::QUIT) {
            self.leave(cx.window);
            return None;
        }
        // What has ended needs no pause, except to be looked into.
        let can_pause = !ended || self.inspector.is_open();
        self.screen = match before {
            Screen::Title(_) if pressed(keys::CONFIRM) || pressed(Controls::FIRE) => {
                Screen::Playing
            }
            Screen::Title(ticks) => Screen::Title(ticks.wrapping_add(1)),
            Screen::Playing if can_pause && pressed(keys::PAUSE) => Screen::Paused,
            Screen::Paused if restart || pressed(keys::PAUSE) || pressed(keys::CONFIRM) => {
                Screen::Playing
            }
            _ => before,
        };
        if restart || std::mem::discriminant(&before) != std::mem::discriminant(&self.screen) {
            self.jukebox.click();
            tracing::info!("screen: {:?}", self.screen);
        }
        let steps = self.screen == Screen::Paused && pressed(keys::STEP);
        (self.screen == Screen::Playing || steps).then(|| Controls {
            restart,
            ..Controls::read(cx.input)
        })
    }

    fn keep_score(&mut self) {
        if self.competing
            && let Some(complaint) = self
                .high_score
                .offer(self.session.game.score(), &mut self.saves)
        {
            self.notice = Some(Notice::warning(
                "The high score could not be saved.",
                complaint,
            ));
        }
    }

    fn replay_is_over(&self) -> bool {
        let watched = self.screen == Screen::Paused || self.inspector.is_open();
        self.session.has_run_out() && self.since_end >= LAST_WORD && !watched
    }

    fn is_done(&self) -> bool {
        self.failure.is_some()
            || self.stop_at == Some(self.session.ticks())
            || (self.replay_is_over() && self.intake.is_none())
    }

    fn mode(&self) -> &'static str {
        match (&self.session.player, self.jukebox.is_muted()) {
            (Player::Bot, _) => "AUTOPLAY",
            (Player::Recording(_), _) => "REPLAY   Q leave",
            (Player::Keys, true) => "MUTED",
            (Player::Keys, false) => "",
        }
    }
}

impl kumiki_macroquad::Game for App {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        if self.is_done() {
            return cx.window.quit();
        }
        self.notice.take_if(Notice::tick);
        let keys = self.obey_keys(cx);
        self.moving =
            keys.is_some() && self.screen == Screen::Playing && !self.session.has_run_out();
        if let Some(keys) = keys {
            let timed = |phase, time| self.inspector.note_phase(phase, time);
            self.failure = self.session.tick(keys, cx.frame, timed).err();
            self.inspector.note_tick(&self.session.game, cx.frame);
        }

        let ended = self.session.game.outcome() != Outcome::Playing || self.session.has_run_out();
        self.since_end = if ended {
            self.since_end.saturating_add(1)
        } else {
            0
        };
        if self.since_end == LAST_LOOK {
            tracing::info!("ended: {:?}", self.session.game.outcome());
        }
        // A browser or a phone can still end a page without warning, so every break in play is a time to save.
        let resting = ended || self.screen == Screen::Paused;
        if resting {
            self.keep_score();
        }
        self.jukebox.hush(resting);
        if cx.input.has_focus() && self.screen != Screen::Paused {
            cx.audio.set_paused(false);
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        self.take_in(cx.window);
        let stats = cx.window.stats();
        self.frames.frames += 1;
        self.frames.allocations += stats.allocations;
        self.frames.macroquad_allocations += stats.macroquad_allocations;
        self.inspector.note_frame(stats);

        let (game, best) = (&self.session.game, self.high_score.best);
        let device = self.input.last_device();
        if let Screen::Title(ticks) = self.screen {
            let seconds = (ticks as f32 + cx.alpha) / TICKS_PER_SECOND as f32;
            screens::title(cx.canvas, cx.frame, seconds, best, device);
        } else {
            let alpha = if self.moving { cx.alpha } else { 1.0 };
            game.draw(cx.canvas, cx.frame, alpha);
            if self.inspector.is_open() {
                self.inspector.draw(cx.canvas, cx.frame, game, alpha);
            } else if let Some(card) = self.card() {
                screens::card(cx.canvas, cx.frame, card, game.score(), best, device);
            } else if device == Device::Touch {
                touch::draw(cx.canvas, &self.input);
            }
        }
        screens::tag(cx.canvas, self.mode());
        if let Some(notice) = &self.notice {
            notice.draw(cx.canvas);
        }
    }

    fn suspend(
        &mut self,
        cx: &mut Suspend<'_>,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        self.keep_score();
        cx.audio.set_paused(true);
        // The bot, a replay and a run of so many ticks have no lives for the player to lose.
        let at_stake = matches!(self.session.player, Player::Keys) && self.stop_at.is_none();
        if at_stake && self.screen == Screen::Playing && self.card().is_none() {
            self.screen = Screen::Paused;
            tracing::info!("screen: {:?}", self.screen);
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.session.stop_recording()?;
        if self.output.json || self.output.list_actors {
            let mut report = Report::new(&self.session, self.output);
            report.window = Some(self.frames);
            report.print()?;
        }
        Ok(())
    }
}
