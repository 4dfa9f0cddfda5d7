//! What the keys do on each screen, tick by tick.

use anyhow::Result;
use kumiki_macroquad::{Draw, Saves, Suspend, Tick};
use kumiki_replay::GameError;
use kumiki_rules::{Controls, Outcome};
use kumiki_services::{Audio, Input};

use super::state::{App, LAST_LOOK, Screen};
use crate::report::Report;
use crate::session::{Player, Session};
use crate::window::keys;
use crate::window::notice::Notice;
use crate::window::screens::Card;

impl App {
    /// Acts on the keys that are not the ship's. Gives the ship's, if the game should run a tick.
    fn obey_keys(&mut self, cx: &mut Tick<'_>) -> Option<Controls> {
        let pressed = |action| cx.input.pressed(action);
        if pressed(keys::MUTE) {
            self.jukebox.toggle_mute();
        }
        if pressed(keys::FULL_SCREEN) {
            cx.window.set_fullscreen(!cx.window.is_fullscreen());
        }
        let on_title = matches!(self.screen, Screen::Title(_));
        if self.source.is_some() && !self.is_replaying() {
            if pressed(keys::LOAD) || (on_title && self.has_save && pressed(keys::CONTINUE)) {
                self.quick_load();
                return None;
            } else if pressed(keys::SAVE) && !on_title {
                self.quick_save();
            }
        }

        let (before, card) = (self.screen, self.card());
        let ended = matches!(card, Some(Card::GameOver | Card::Victory));
        // In the inspector, Enter sets a number.
        let confirms = pressed(keys::CONFIRM) && !self.inspector.is_paused();
        let restart = ((ended || matches!(card, Some(Card::Paused))) && pressed(keys::RESTART))
            || (ended && confirms);
        if (card.is_some() || self.is_replaying() || on_title) && pressed(keys::QUIT) {
            self.leave(cx.window);
            return None;
        }
        // What has ended needs no pause, except to be looked into.
        let can_pause = !ended || self.inspector.is_open();
        self.screen = match before {
            Screen::Title(_) if confirms || pressed(Controls::FIRE) => Screen::Playing,
            Screen::Title(ticks) => Screen::Title(ticks.wrapping_add(1)),
            Screen::Playing if self.inspector.is_paused() && pressed(keys::PAUSE) => {
                self.inspector.set_paused(false);
                before
            }
            Screen::Playing if can_pause && pressed(keys::PAUSE) => Screen::Paused,
            Screen::Paused if restart || pressed(keys::PAUSE) || confirms => Screen::Playing,
            _ => before,
        };
        if restart || std::mem::discriminant(&before) != std::mem::discriminant(&self.screen) {
            self.jukebox.click();
            self.show(self.screen);
        }
        let steps = self.screen == Screen::Paused && pressed(keys::STEP);
        (self.screen == Screen::Playing || steps).then(|| Controls {
            restart,
            ..Controls::read(cx.input)
        })
    }

    fn play(&mut self, cx: &mut Tick<'_>) -> Result<()> {
        let keys = self.obey_keys(cx);
        let Session {
            lantern, history, ..
        } = &mut self.session;
        let was_paused = self.inspector.is_paused();
        // Under the game's own pause the inspector would play a recording on, so it is told to keep still.
        if self.screen == Screen::Paused && history.tick() < *history.ticks().end() {
            self.inspector.set_paused(true);
        }
        let runs = self.inspector.tick(cx.input, lantern, history)?;
        if self.inspector.is_paused() != was_paused {
            tracing::info!(
                "inspector: paused is {} at tick {}",
                !was_paused,
                history.tick()
            );
        }
        // One pause is enough, and the inspector's hides nothing.
        if self.inspector.is_paused() && self.screen == Screen::Paused {
            self.screen = Screen::Playing;
        }
        self.moving = self.screen == Screen::Playing && !self.session.has_run_out();
        let Some(keys) = keys.filter(|_| runs) else {
            return Ok(());
        };

        if self.is_replaying() && self.inspector.is_open() && self.session.is_in_the_past() {
            self.session.player = Player::Keys;
        }
        self.session.tick(keys)?;
        if keys.restart {
            self.session.history.reset_altered();
            self.session.lantern.is_fair = self.competing;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.failure.is_some()
            || self
                .stop_at
                .is_some_and(|tick| self.session.ticks() >= tick)
            || (self.replay_is_over() && self.source.is_none())
    }
}

impl kumiki_macroquad::Game for App {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        if self.is_done() {
            return cx.window.quit();
        }
        self.notice.take_if(Notice::tick);
        self.failure = self.play(cx).err();

        let outcome = self.session.lantern.game.outcome();
        let ended = outcome != Outcome::Playing || self.session.has_run_out();
        self.since_end = if ended {
            self.since_end.saturating_add(1)
        } else {
            0
        };
        if self.since_end == LAST_LOOK {
            tracing::info!("ended: {outcome:?}");
        }
        // A browser or a phone can still end a page without warning, so every break in play is a time to save.
        let resting = ended || self.screen == Screen::Paused || self.inspector.is_paused();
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
        self.draw_screen(cx);
    }

    fn suspend(&mut self, cx: &mut Suspend<'_>) -> Result<(), GameError> {
        self.keep_score();
        cx.audio.set_paused(true);
        // The bot, a replay and a run of so many ticks have no lives for the player to lose.
        let at_stake = self.session.player == Player::Keys && self.stop_at.is_none();
        if at_stake && self.screen == Screen::Playing && self.card().is_none() {
            self.show(Screen::Paused);
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), GameError> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.session.history.stop_recording()?;
        if self.output.json || self.output.list_actors {
            let mut report = Report::new(&self.session, self.output);
            report.window = Some(self.frames);
            report.print()?;
        }
        Ok(())
    }
}
