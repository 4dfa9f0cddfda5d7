//! Plays a game from a test.

use kumiki_replay::GameError;
use kumiki_services::{
    Drawn, Input, Key, MemoryController, MemoryInput, MemoryStorage, RecordingAudio,
    RecordingCanvas, Storage,
};

use super::bench::Bench;
use crate::assets::Assets;
use crate::game::{Controls, Definition, MOST_PLAYERS, NewCollision, Playable, Screen};
use crate::run::Loader;
use crate::runner::Runner;

/// Plays a game with no window: press this, run that many ticks, and look.
///
/// `kumiki::drive` makes one. It runs the same [`Runner`] as the window does, on storage in memory.
///
/// Every method panics if the game fails or has made a [mistake](Assets::mistake), or is given a wrong
/// name.
#[derive(Debug)]
pub struct Driver<G: Playable> {
    bench: Bench<G>,
    script: [MemoryInput; MOST_PLAYERS],
    /// Whether the game hears the script. If not, it hears the keys of the controller.
    is_scripted: bool,
}

/// The actions and axes of one of a [`Driver`]'s players, by name.
#[derive(Debug)]
pub struct Hands<'a> {
    input: &'a mut MemoryInput,
    controls: &'a Controls,
    assets: &'a Assets,
}

impl Hands<'_> {
    /// Holds an action from the next tick on.
    pub fn hold(&mut self, action: &str) -> &mut Self {
        self.set(action, true)
    }

    /// Lets go of an action.
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.set(action, false)
    }

    /// Holds an axis at a value from -1 to 1.
    pub fn tilt(&mut self, axis: &str, value: f32) -> &mut Self {
        match self.controls.axis(axis) {
            Some(axis) => self.input.set_axis(axis, value),
            None => self.assets.mistake("axis", axis, self.controls.axes()),
        }
        self
    }

    fn set(&mut self, action: &str, held: bool) -> &mut Self {
        match self.controls.action(action) {
            Some(action) => self.input.set_held(action, held),
            None => self
                .assets
                .mistake("action", action, self.controls.actions()),
        }
        self
    }
}

#[track_caller]
fn or_panic<T>(result: Result<T, impl Into<GameError>>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{}", error.into()),
    }
}

impl<G: Playable> Driver<G> {
    /// A new game of what `define` defines, at its first tick.
    #[track_caller]
    pub fn new<D: Definition<Game = G>>(
        define: impl Fn() -> D + 'static,
        collision: NewCollision,
    ) -> Self {
        let loader = or_panic(Loader::new(define, None, collision));
        let mut driver = Self::open(loader, MemoryStorage::new());
        if driver.screen() != Screen::Playing {
            driver.bench.runner.start_new_game();
        }
        driver.check();
        driver
    }

    /// The game as it opens for a player who has this `storage`: on its title, unless it has none.
    #[track_caller]
    pub fn open(loader: Loader<G>, storage: impl Storage + 'static) -> Self {
        Self {
            bench: or_panic(Bench::new(loader, Box::new(storage))),
            script: Default::default(),
            is_scripted: false,
        }
    }

    /// The controls of a player, counted from 0.
    pub fn player(&mut self, player: usize) -> Hands<'_> {
        let loader = self.bench.runner.loader();
        self.is_scripted = true;
        Hands {
            input: &mut self.script[..loader.controls().players()][player],
            controls: loader.controls(),
            assets: loader.assets(),
        }
    }

    /// Holds an action of the first player from the next tick on.
    pub fn hold(&mut self, action: &str) -> &mut Self {
        self.player(0).hold(action);
        self
    }

    /// Lets go of an action of the first player.
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.player(0).release(action);
        self
    }

    /// Holds an axis of the first player at a value from -1 to 1.
    pub fn tilt(&mut self, axis: &str, value: f32) -> &mut Self {
        self.player(0).tilt(axis, value);
        self
    }

    /// Runs one tick with an action of the first player held, and lets go.
    #[track_caller]
    pub fn press(&mut self, action: &str) -> &mut Self {
        self.hold(action).run(1).release(action)
    }

    /// The keyboard, pads and touch screen, which work the screens too. The game hears these or the
    /// actions by name, whichever were used last.
    pub fn controller(&mut self) -> &mut MemoryController {
        self.is_scripted = false;
        &mut self.bench.controller
    }

    /// Presses a key for one tick, and runs one more with it up.
    #[track_caller]
    pub fn tap(&mut self, key: Key) -> &mut Self {
        for down in [true, false] {
            self.controller().set_key(key, down);
            self.run(1);
        }
        self
    }

    /// Runs so many ticks.
    #[track_caller]
    pub fn run(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            let Bench { runner, audio, .. } = &mut self.bench;
            let script = self.script.each_ref().map(|input| input as &dyn Input);
            runner.tick_with(audio, self.is_scripted.then_some(&script));
            self.script.iter_mut().for_each(MemoryInput::next_tick);
            self.bench.controller.next_tick();
            self.check();
        }
        self
    }

    /// Runs until `is_done`, and panics if that takes more than `most` ticks.
    #[track_caller]
    pub fn run_until(&mut self, most: u64, mut is_done: impl FnMut(&G) -> bool) -> &mut Self {
        let mut ticks = 0;
        while !is_done(self.game()) {
            assert!(ticks < most, "it was not so after {most} ticks");
            self.run(1);
            ticks += 1;
        }
        self
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.bench.runner.session().game
    }

    /// The profile.
    pub fn profile(&self) -> &G::Profile {
        self.bench.runner.profile()
    }

    /// The screen that is up.
    pub fn screen(&self) -> Screen {
        self.bench.runner.screen()
    }

    /// The runner, to suspend it or to drop a file on it.
    pub fn runner(&mut self) -> &mut Runner<G> {
        &mut self.bench.runner
    }

    /// Draws a frame, and gives what was drawn.
    #[track_caller]
    pub fn draw(&mut self) -> &RecordingCanvas {
        self.bench.draw();
        self.check();
        &self.bench.canvas
    }

    /// Draws a frame, and says whether a line of it has this text.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> bool {
        let mut drawn = self.draw().placed().map(|placed| &placed.drawn);
        drawn.any(|drawn| matches!(drawn, Drawn::Text { text: line, .. } if line.contains(text)))
    }

    /// How many times a sound has started.
    #[track_caller]
    pub fn heard(&mut self, sound: &str) -> usize {
        let sound = self.bench.runner.loader().assets().sound(sound);
        self.check();
        let played = self.bench.audio.played().iter();
        played.filter(|played| Some(played.sound) == sound).count()
    }

    /// All that has been played, and what still is.
    pub fn audio(&self) -> &RecordingAudio {
        &self.bench.audio
    }

    /// The game as it is, as the bytes of a save file.
    #[track_caller]
    pub fn save(&self) -> Vec<u8> {
        or_panic(kumiki_replay::save(self.game()))
    }

    /// Goes on from a save.
    #[track_caller]
    pub fn load(&mut self, save: &[u8]) -> &mut Self {
        or_panic(self.bench.runner.load_and_play(save));
        self
    }

    /// Loads the assets again, as when one has been saved.
    ///
    /// # Errors
    /// What is wrong with them. The game then goes on with its old data.
    pub fn reload(&mut self) -> Result<(), GameError> {
        self.bench.runner.reload(true)
    }

    #[track_caller]
    fn check(&mut self) {
        let runner = &mut self.bench.runner;
        if runner.has_quit() {
            or_panic(runner.finish());
        }
        or_panic(runner.loader().check_mistakes());
    }
}
