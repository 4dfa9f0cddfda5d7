//! A game's settings with its data loaded, from which games are made.

use std::fmt;
use std::path::Path;

use kumiki_level::{Live, Loaded, Reload};
use kumiki_replay::{Error, GameError, History};

use crate::assets::Assets;
use crate::game::{Controls, Definition, Loading, NewCollision, Playable, Settings};

/// Starts the history of a game, within a budget of bytes.
pub(crate) type NewHistory<G> = fn(&G, usize) -> Result<History<G>, Error>;

/// A game's settings with its data loaded, from which any number of games can be made.
pub struct Loader<G: Playable> {
    pub(crate) settings: Settings<G>,
    pub(crate) new_history: NewHistory<G>,
    live: Live<(Assets, G::Data)>,
}

/// What a window needs to know of its game.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct WindowSetup<'a> {
    /// What the game's saves are kept under.
    pub name: &'a str,
    /// What the window is called.
    pub title: &'a str,
    /// The width and height of the canvas.
    pub size: [u16; 2],
    /// Whether the canvas is scaled by whole numbers only.
    pub pixel_art: bool,
}

/// What came of loading the files again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reloaded {
    /// They have problems, and the data is that of the last good load.
    Refused,
    /// At most, what is only seen or heard has changed.
    Media,
    Data,
}

impl<G: Playable> Loader<G> {
    /// Loads the data of the game that `define` defines. A `level` on disk makes this a designer's run.
    ///
    /// # Errors
    /// What is wrong with the settings, or every problem in the files.
    pub fn new<D: Definition<Game = G>>(
        define: impl Fn() -> D + 'static,
        level: Option<&Path>,
        collision: NewCollision,
    ) -> Result<Self, GameError> {
        let mut settings = D::settings(define);
        settings.controls.check()?;
        settings.is_designers |= level.is_some();
        if let Some(assets) = level.and_then(|level| assets_round(level, settings.marks_of_assets))
        {
            settings.assets = assets;
        }

        let level = level.map(Path::to_owned);
        let assets = settings.assets.clone();
        let controls = settings.controls.clone();
        let [images, sounds] = settings.numbered.clone();
        let load = settings.load.clone();
        let live = Live::new(move || {
            let assets = assets.refreshed(&images, &sounds);
            let files = Loaded::new(()).watching(assets.source(), "");
            let files = files.check(|(), problems| problems.extend(assets.problems().clone()));
            let data = files.and(|()| {
                load(&Loading {
                    assets: &assets,
                    level: level.as_deref(),
                    controls: &controls,
                    collision,
                })
            });
            data.map(|((), data)| (assets, data))
        })?;
        Ok(Self {
            settings,
            new_history: History::new,
            live,
        })
    }

    /// Makes its games a designer's, for a [`Dev`](crate::Dev) to run. Their histories reserve no memory,
    /// so that a new build starts sooner.
    pub fn develop(&mut self) {
        self.settings.is_designers = true;
        self.new_history = History::growing;
    }

    /// The files, as they were at the last good load.
    pub fn assets(&self) -> &Assets {
        &self.live.get().0
    }

    /// The data of the last good load.
    pub fn data(&self) -> &G::Data {
        &self.live.get().1
    }

    /// The players, actions and axes.
    pub fn controls(&self) -> &Controls {
        &self.settings.controls
    }

    /// What a window needs to know of the game.
    pub fn window_setup(&self) -> WindowSetup<'_> {
        let settings = &self.settings;
        WindowSetup {
            name: &settings.name,
            title: &settings.title,
            size: settings.size,
            pixel_art: settings.pixel_art,
        }
    }

    /// A game at its first tick.
    ///
    /// # Errors
    /// The game's own.
    pub fn new_game(&self, seed: u64) -> Result<G, GameError> {
        G::new(self.data(), seed)
    }

    /// Fails if any game of this data has made a [mistake](Assets::mistake).
    ///
    /// # Errors
    /// A line for each.
    pub fn check_mistakes(&self) -> Result<(), GameError> {
        match self.assets().mistake_count() {
            0 => Ok(()),
            _ => Err(self.assets().mistakes().join("\n").into()),
        }
    }

    /// The problems of the latest load, from a bad save until a good one.
    pub(crate) fn errors(&self) -> Option<&str> {
        self.live.errors()
    }

    /// Loads the files again if one has been saved, or `at_once`.
    pub(crate) fn reload(&mut self, at_once: bool) -> Option<Reloaded> {
        let old = self.assets().clone();
        let reload = match at_once {
            true => self.live.reload(),
            false => self.live.poll()?,
        };
        Some(match reload {
            Reload::Refused(_) => Reloaded::Refused,
            Reload::Same if self.assets().plays_as(&old) => Reloaded::Media,
            _ => Reloaded::Data,
        })
    }
}

/// The nearest folder above `level` that holds one of the `marks`.
fn assets_round(level: &Path, marks: &[&str]) -> Option<Assets> {
    let level = level.canonicalize().ok()?;
    let is_marked = |folder: &&Path| marks.iter().any(|mark| folder.join(mark).exists());
    level
        .ancestors()
        .skip(1)
        .find(is_marked)
        .map(Assets::folder)
}

impl<G: Playable> fmt::Debug for Loader<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
