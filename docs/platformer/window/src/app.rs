//! The game in a window: its screens, saves, history and live reload.

use std::sync::Arc;

use kumiki_inspect::Inspector;
use kumiki_level::{Live, Reload};
use kumiki_macroquad::{Device, Draw, Saves, Setup, Suspend, Tick};
use kumiki_replay::{GameError, History, Simulation, fetch, store};
use kumiki_services::{Audio, Input};
use platformer_rules::{Buttons, Data, Game, Vec2, draw};

use crate::controls::{self, DOWN, FULL_SCREEN, JUMP, LOAD, PAUSE, SAVE};
use crate::media::Media;
use crate::{headless, screens};

const HISTORY_BYTES: usize = 32_000_000;
/// The names of the two saves. The second is written whenever the player leaves.
const QUICK: &str = "quick-save";
const CONTINUE: &str = "continue";

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title { has_save: bool },
    Playing,
    Paused,
}

pub struct App {
    game: Game,
    history: History<Game>,
    inspector: Inspector,
    data: Live<Data>,
    /// Where the history starts, if a reload has started it again.
    start: Option<(Arc<str>, Vec2)>,
    media: Media,
    screen: Screen,
    device: Device,
    /// With the ticks left in which to show it.
    notice: (String, u32),
    script: Vec<Buttons>,
    json: bool,
}

impl App {
    pub fn new(
        setup: &mut Setup<'_>,
        data: Live<Data>,
        media: Media,
        script: Vec<Buttons>,
        json: bool,
    ) -> Result<Self, GameError> {
        let (game, has_save) = (Game::new(data.get()), fetch(setup.storage, CONTINUE).is_ok());
        let (history, inspector) = (History::new(&game, HISTORY_BYTES)?, Inspector::new());
        let screen = if script.is_empty() { Screen::Title { has_save } } else { Screen::Playing };
        let (start, device, notice) = Default::default();
        Ok(Self {
            game,
            history,
            inspector,
            data,
            start,
            media,
            screen,
            device,
            notice,
            script,
            json,
        })
    }

    fn play(&mut self, cx: &mut Tick<'_>) -> Result<(), GameError> {
        let pressed = |action| cx.input.pressed(action);
        match self.screen {
            Screen::Title { .. } if pressed(DOWN) => self.load(cx.storage, CONTINUE)?,
            _ if pressed(LOAD) => self.load(cx.storage, QUICK)?,
            Screen::Playing | Screen::Paused if pressed(SAVE) => {
                store(&self.game, cx.storage, QUICK)?;
                self.notice = ("Saved.".into(), 90);
            }
            Screen::Playing if pressed(JUMP) && self.ending().is_some() => self.restart(None)?,
            Screen::Playing if pressed(PAUSE) => self.screen = Screen::Paused,
            _ if pressed(JUMP) || pressed(PAUSE) || self.inspector.is_open() => {
                self.screen = Screen::Playing
            }
            _ => {}
        }
        if pressed(FULL_SCREEN) {
            cx.window.set_fullscreen(!cx.window.is_fullscreen());
        }
        if self.inspector.tick(cx.input, &mut self.game, &mut self.history)?
            && self.screen == Screen::Playing
        {
            let scripted = self.script.get(self.game.ticks() as usize).copied();
            self.history.step(&mut self.game, scripted.unwrap_or(controls::read(cx.input)))?;
        }
        if self.data.poll().inspect(|_| self.media.room = None) == Some(Reload::Changed) {
            self.reload()?;
        }
        self.game.world.play_sounds(cx.audio);
        cx.audio.set_paused(self.screen == Screen::Paused || !cx.input.has_focus());
        self.media.follow(&self.game, cx.canvas, cx.audio)
    }

    fn load(&mut self, saves: &mut Saves, name: &str) -> Result<(), GameError> {
        let loaded = fetch(saves, name).and_then(|save| self.history.load(&mut self.game, &save));
        let warning = loaded.map_err(|error| format!("Cannot load the save: {error}."))?;
        self.notice =
            warning.map_or(("Loaded.".into(), 90), |it| (format!("Loaded, but {it}."), 400));
        self.screen = Screen::Paused;
        Ok(())
    }

    /// With the inspector open, the same input runs again on the new data. Otherwise the fox stays put.
    fn reload(&mut self) -> Result<(), GameError> {
        if self.inspector.is_open() {
            let new = self.new_game();
            return Ok(self.history.rerun(&mut self.game, new)?);
        }
        self.restart(Some((self.game.world.progress.room.clone(), self.game.fox().1.at)))
    }

    fn restart(&mut self, start: Option<(Arc<str>, Vec2)>) -> Result<(), GameError> {
        self.start = start;
        self.game = self.new_game();
        self.history = History::new(&self.game, HISTORY_BYTES)?;
        self.inspector.choose(None);
        Ok(())
    }

    fn new_game(&self) -> Game {
        let mut game = Game::new(self.data.get());
        self.start.iter().for_each(|start| game.go_to(start));
        game
    }

    /// The tick in which the game was won, once the player has had time to see it.
    fn ending(&self) -> Option<u64> {
        self.game.world.progress.won.filter(|won| self.game.ticks().saturating_sub(*won) > 120)
    }
}

impl kumiki_macroquad::Game for App {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        (self.device, self.notice.1) = (cx.input.last_device(), self.notice.1.saturating_sub(1));
        if let Err(error) = self.play(cx) {
            self.notice = (error.to_string(), 400);
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let alpha =
            if self.screen == Screen::Playing { self.inspector.alpha(cx.alpha) } else { 1.0 };
        draw::room(&self.game, cx.canvas, &self.media.art, alpha);
        match (self.screen, self.ending()) {
            (Screen::Title { has_save }, _) => screens::title(cx.canvas, has_save),
            (Screen::Paused, _) => screens::pause(cx.canvas),
            (Screen::Playing, Some(won)) => screens::ending(cx, &self.game, won),
            (Screen::Playing, None) => draw::hud(&self.game, cx.canvas, cx.frame),
        }
        screens::buttons(cx.canvas, self.device);
        if let Some(text) = self.data.errors().or((self.notice.1 > 0).then_some(&self.notice.0)) {
            screens::notice(cx.canvas, text);
        }
        self.inspector.draw(cx.canvas, &self.game, &self.history);
    }

    fn suspend(&mut self, cx: &mut Suspend<'_>) -> Result<(), GameError> {
        cx.audio.set_paused(true);
        if matches!(self.screen, Screen::Title { .. }) || !self.script.is_empty() {
            return Ok(());
        }
        self.screen = Screen::Paused;
        self.inspector.set_paused(true);
        Ok(store(&self.game, cx.storage, CONTINUE)?)
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), GameError> {
        if self.json {
            println!("{}", headless::report(&self.game)?);
        }
        Ok(())
    }
}
