//! One tick: the shortcuts, the screen that is up, the inspector, the game and its sound.

use kumiki_replay::{Error, GameError};
use kumiki_services::{Audio, Bus, Input, NullInput};

use super::holding::Holding;
use super::hotkeys;
use super::request::Request;
use super::state::{HAS_INSPECTOR, Runner};
use crate::game::{Choice, MOST_PLAYERS, Playable, Screen};
use crate::progress::Slot;
use crate::run::PlayedBy;

/// The ticks between the end of a replay and its closing.
const LAST_WORD: u32 = 3 * 60;

impl<G: Playable> Runner<G> {
    /// Runs one tick of the screen that is up, and of the game unless that holds it still.
    pub fn tick(&mut self, audio: &mut dyn Audio) {
        self.tick_with(audio, None);
    }

    /// As [`tick`](Self::tick). A `script` stands in for the players' controllers.
    pub(crate) fn tick_with(&mut self, audio: &mut dyn Audio, script: Option<&[&dyn Input]>) {
        if !self.has_quit() {
            self.failure = self.try_tick(audio, script).err().or(self.failure.take());
        }
    }

    fn try_tick(
        &mut self,
        audio: &mut dyn Audio,
        script: Option<&[&dyn Input]>,
    ) -> Result<(), GameError> {
        self.clocks.since_start += 1;
        self.notices.tick();
        self.load_sounds(audio);
        let has_focus = self.controller.has_focus();
        if has_focus && !self.had_focus {
            // Another copy of the game may have saved meanwhile.
            self.list_saves();
        }
        self.had_focus = has_focus;

        let before = self.screen();
        self.menu.tick(&mut *self.controller, audio);
        if !self.menu.is_capturing() && !self.inspector.is_typing() {
            self.obey_shortcuts();
        }
        if let Some(request) = self.describe_page() {
            self.obey(request);
            // The page that it leads to shows at once, and hears the very next press.
            self.describe_page();
        }
        // The press that closes a screen is not the game's.
        self.is_moving = false;
        let is_steady = self.screen() == before && self.question.is_none();
        let has_controls = is_steady && before == Screen::Playing;
        if !self.tick_online(audio, script, has_controls) && is_steady {
            self.play(audio, script)?;
        }
        let shown = self.screen();
        self.follow_ending();
        if self.screen() != shown {
            self.describe_page();
        }
        self.keep_progress();
        self.mix(audio);
        let is_clear = self.screens.is_empty() && self.question.is_none() && !self.menu.is_open();
        (self.controller).show_touch_controls(is_clear && !self.inspector.is_open());
        Ok(())
    }

    /// Saves the player's progress and pauses, since they may not come back. It says whether the game
    /// that they were playing can now be continued.
    ///
    /// # Errors
    /// If something could not be saved.
    pub fn suspend(&mut self, audio: &mut dyn Audio) -> Result<bool, GameError> {
        // A game over a network goes on, whoever looks away.
        let can_pause = !self.online.is_linked();
        audio.set_paused(can_pause);
        self.had_focus = false;
        // The bot, a replay and a run of so many ticks have no lives for the player to lose.
        let is_played = self.session.player == PlayedBy::People && self.launch.stop_at.is_none();
        let is_at_stake = is_played && !self.has_ended();
        if can_pause && is_at_stake && self.screens.is_empty() && self.question.is_none() {
            self.hold_still();
        }
        self.save_progress();
        match self.not_saved() {
            Some(cause) => Err(format!("the game was not saved: {cause}").into()),
            None => Ok(self.session.is_own && self.is_under_way()),
        }
    }

    fn obey_shortcuts(&mut self) {
        if self.controller.pressed(hotkeys::MUTE) {
            self.options.switches.mute = !self.is_muted();
            self.launch.mute = false;
        }
        if self.controller.pressed(hotkeys::FULL_SCREEN) && self.launch.offers_full_screen {
            self.options.switches.full_screen ^= true;
        }
        if self.question.is_some() {
            return;
        }
        if self.is_pause_pressed() {
            self.toggle_pause();
        }
        if let Some(request) = self.shortcut().filter(|_| self.question.is_none()) {
            self.obey(request);
        }
    }

    fn is_pause_pressed(&self) -> bool {
        // The first player's controller has the button of a touch screen.
        let mut controllers = self.players.first().into_iter().chain([&self.controller]);
        controllers.any(|controller| controller.pressed(hotkeys::PAUSE))
    }

    fn toggle_pause(&mut self) {
        // An ending that is on its way needs no pause.
        let awaits_ending = self.has_ended() && self.has(Screen::Ending);
        match self.screen() {
            Screen::Playing if self.inspector.is_open() => {
                self.inspector.set_paused(!self.inspector.is_paused());
            }
            Screen::Playing if !awaits_ending => self.choose(Choice::Show(Screen::Paused)),
            Screen::Paused => self.choose(Choice::Resume),
            _ => {}
        }
    }

    fn shortcut(&mut self) -> Option<Request> {
        use Screen::{Ending, Paused, Playing, Title};
        let pressed = |action| self.controller.pressed(action);
        let choice = match self.screen() {
            Playing | Paused | Ending if self.is_replaying() => {
                pressed(hotkeys::QUIT).then_some(Choice::Quit)?
            }
            Playing | Paused | Ending if pressed(hotkeys::QUICK_SAVE) => {
                return Some(Request::Save(Slot::Quick));
            }
            Playing | Paused | Ending | Title if pressed(hotkeys::QUICK_LOAD) => {
                self.quick_load();
                return None;
            }
            Title if pressed(hotkeys::CONTINUE) && self.can_continue() => Choice::Continue,
            Paused | Ending if pressed(hotkeys::NEW_GAME) => Choice::NewGame,
            Paused | Ending | Title if pressed(hotkeys::QUIT) => Choice::Quit,
            _ => return None,
        };
        Some(Request::Choice(choice))
    }

    /// Runs the inspector, and a tick of the game if it and the screen allow one.
    fn play(&mut self, audio: &mut dyn Audio, script: Option<&[&dyn Input]>) -> Result<(), Error> {
        let screen = self.screen();
        if !matches!(screen, Screen::Playing | Screen::Paused | Screen::Ending) {
            return Ok(());
        }
        let before = self.session.history.tick();
        let steps = screen != Screen::Paused || self.controller.pressed(hotkeys::STEP);
        let runs = self.inspect()? && steps;
        if runs {
            // Playing on from the inspector takes a replay over.
            if self.is_replaying() && self.inspector.is_open() && self.session.is_in_the_past() {
                self.session.player = PlayedBy::People;
            }
            self.step(script)?;
        }
        self.is_moving = self.screen() != Screen::Paused && !self.session.has_run_out();
        if self.session.history.tick() == before + 1 || (runs && !self.is_replaying()) {
            self.jukebox.play(self.session.game.sounds(), audio);
        }
        Ok(())
    }

    /// Gives false if the inspector holds the game still, or moves it itself.
    fn inspect(&mut self) -> Result<bool, Error> {
        if !HAS_INSPECTOR {
            return Ok(true);
        }
        let (was_open, was_paused) = (self.inspector.is_open(), self.inspector.is_paused());
        let session = &mut self.session;
        let runs = (self.inspector).tick(
            &mut *self.controller,
            &mut session.game,
            &mut session.history,
        )?;
        let is_paused = self.inspector.is_paused();
        if is_paused != was_paused {
            tracing::info!(
                "inspector: paused is {is_paused} at tick {}",
                session.history.tick()
            );
        }
        // A pause passes from the game's screen to the inspector as it opens, and back as it closes.
        let passes_pause = match (was_open, self.inspector.is_open()) {
            (false, true) => self.screen() == Screen::Paused,
            (true, false) => was_paused && !self.has_ended(),
            _ => return Ok(runs),
        };
        tracing::info!("inspector: open is {}", !was_open);
        match passes_pause {
            true => self.hold_still(),
            false => self.go_to(Screen::Playing),
        }
        Ok(runs && !passes_pause)
    }

    fn step(&mut self, script: Option<&[&dyn Input]>) -> Result<(), Error> {
        let mut controllers: [&dyn Input; MOST_PLAYERS] = [&NullInput; MOST_PLAYERS];
        for (controller, player) in controllers.iter_mut().zip(&self.players) {
            *controller = &**player;
        }
        let first = Holding {
            controller: &**self.players.first().unwrap_or(&self.controller),
            controls: self.loader.controls(),
        };
        controllers[0] = &first;
        // The game runs on behind its ending, but the keys are the menu's.
        let players = match self.screen() {
            Screen::Ending => &[],
            _ if self.inspector.has_input() => &[],
            _ => script.unwrap_or(&controllers),
        };
        match self.session.step(players) {
            Err(error @ Error::Write(_)) => self.warn(|words| &words.recording_ended, error),
            stepped => stepped?,
        }
        self.note_ticks_played(1);
        Ok(())
    }

    pub(super) fn note_ticks_played(&mut self, ticks: u32) {
        self.clocks.since_save += ticks;
        // A designer sees the profile change too, but it is never stored.
        if self.session.is_own || self.slots.are_designers() {
            self.session.game.update_profile(&mut self.profile.current);
        }
    }

    /// Opens the ending once the player has seen the end, and closes a replay some time later.
    fn follow_ending(&mut self) {
        if !self.has_ended() {
            self.clocks.since_end = 0;
            if self.first_screen() == Screen::Ending {
                self.go_to(Screen::Playing);
            }
            return;
        }
        self.clocks.since_end = self.clocks.since_end.saturating_add(1);
        if self.clocks.since_end == 1 {
            self.save_progress();
        }
        let delay = self.loader.settings.screens.ending_delay;
        let is_watched = self.inspector.is_open() || self.question.is_some();
        if self.clocks.since_end <= delay || is_watched {
            return;
        }
        if self.screens.is_empty() && self.has(Screen::Ending) {
            tracing::info!("ended: {:?}", self.session.game.outcome());
            self.go_to(Screen::Ending);
            self.list_saves();
        }
        let is_left_alone = matches!(self.screen(), Screen::Playing | Screen::Ending);
        if self.is_replaying() && is_left_alone && self.clocks.since_end > LAST_WORD {
            self.choose(Choice::Quit);
        }
    }

    pub(super) fn is_muted(&self) -> bool {
        self.options.switches.mute || self.launch.mute
    }

    pub(super) fn load_sounds(&mut self, audio: &mut dyn Audio) {
        if std::mem::take(&mut self.stale.sounds) {
            self.jukebox.load_effects(self.loader.assets(), audio);
        }
    }

    pub(super) fn mix(&mut self, audio: &mut dyn Audio) {
        let master = if self.is_muted() { 0.0 } else { 1.0 };
        if audio.master_volume() != master {
            audio.set_master_volume(master);
        }
        let switches = self.options.switches;
        for (bus, volume) in [
            (Bus::Music, switches.music),
            (Bus::Effects, switches.effects),
        ] {
            if audio.bus_volume(bus) != volume {
                audio.set_bus_volume(bus, volume);
            }
        }
        // After the player has been away, the game is silent until they go on from the pause.
        if audio.is_paused() && self.had_focus && self.screen() != Screen::Paused {
            audio.set_paused(false);
        }

        let is_running = self.is_moving && !self.inspector.is_paused();
        let is_resting = self.screen() == Screen::Paused || self.inspector.is_paused();
        let game = self.online.shown().unwrap_or(&self.session.game);
        self.jukebox
            .follow_loops(is_running.then(|| game.sounds()), audio);
        self.jukebox
            .follow_music(game.music(), self.loader.assets(), audio);
        let has_ended = self.has_ended() && self.first_screen() != Screen::Title;
        self.jukebox.hush(is_resting || has_ended, audio);
    }
}
