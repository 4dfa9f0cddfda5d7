//! All that a game states before it runs.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use kumiki_level::Loaded;
use kumiki_services::Collision;

use super::controls::{ActionSetup, AxisSetup, Controls};
use super::playable::Playable;
use super::screens::Screens;
use crate::assets::Assets;

/// Makes the Collision of one game. `kumiki` supplies its grid.
pub type NewCollision = fn() -> Box<dyn Collision>;

/// What a game's data is loaded from.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Loading<'a> {
    /// The files, as they are now.
    pub assets: &'a Assets,
    /// The map on disk that `--level` names. It may lie outside the assets.
    pub level: Option<&'a Path>,
    /// The players, actions and axes.
    pub controls: &'a Controls,
    /// Makes a game's Collision.
    pub collision: NewCollision,
}

pub(crate) type Load<D> = Rc<dyn Fn(&Loading<'_>) -> Loaded<D>>;

/// A game's name, canvas, assets, controls and screens.
pub struct Settings<G: Playable> {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) size: [u16; 2],
    pub(crate) pixel_art: bool,
    pub(crate) assets: Assets,
    pub(crate) load: Load<G::Data>,
    pub(crate) controls: Controls,
    pub(crate) screens: Screens<G>,
    pub(crate) history_bytes: usize,
    /// The names of the images, and of the sounds, that take the first numbers.
    pub(crate) numbered: [Vec<String>; 2],
    pub(crate) is_designers: bool,
    pub(crate) marks_of_assets: &'static [&'static str],
}

impl<G: Playable> Settings<G> {
    /// A game of pixel art for one player, on a canvas of this `size`.
    ///
    /// Saves are kept under `name`, so it must never change. `load` is called at the start, and again
    /// whenever a file is saved.
    pub fn new(
        name: &str,
        size: [u16; 2],
        assets: Assets,
        load: impl Fn(&Loading<'_>) -> Loaded<G::Data> + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            size,
            pixel_art: true,
            assets,
            load: Rc::new(load),
            controls: Controls::default(),
            screens: Screens::default(),
            history_bytes: 32_000_000,
            numbered: Default::default(),
            is_designers: false,
            marks_of_assets: &[],
        }
    }

    /// Sets what the window and the title screen call the game. By default, its name.
    pub fn title(&mut self, title: &str) -> &mut Self {
        title.clone_into(&mut self.title);
        self
    }

    /// Scales the canvas and its images smoothly, for a game that is not pixel art.
    pub fn smooth(&mut self) -> &mut Self {
        self.pixel_art = false;
        self
    }

    /// Sets how many people play, from one to four.
    pub fn players(&mut self, players: usize) -> &mut Self {
        self.controls.set_players(players);
        self
    }

    /// Declares the next action. See [`Controls`].
    pub fn action(&mut self, name: &str) -> &mut ActionSetup {
        self.controls.add_action(name)
    }

    /// Declares the next axis. See [`Controls`].
    pub fn axis(&mut self, name: &str) -> &mut AxisSetup {
        self.controls.add_axis(name)
    }

    /// The players, actions and axes so far.
    pub fn controls(&mut self) -> &mut Controls {
        &mut self.controls
    }

    /// The look and the words of the standard screens.
    pub fn screens(&mut self) -> &mut Screens<G> {
        &mut self.screens
    }

    /// Sets the memory for the game's past. By default, 32 MB.
    pub fn history_bytes(&mut self, bytes: usize) -> &mut Self {
        self.history_bytes = bytes;
        self
    }

    /// Makes these images `ImageId(0)` onwards, and these sounds `SoundId(0)` onwards, for a game that
    /// names them by an enum. The images are loaded at the start.
    pub fn number<'a>(
        &mut self,
        images: impl IntoIterator<Item = &'a str>,
        sounds: impl IntoIterator<Item = &'a str>,
    ) -> &mut Self {
        self.numbered[0] = images.into_iter().map(str::to_owned).collect();
        self.numbered[1] = sounds.into_iter().map(str::to_owned).collect();
        self
    }

    /// Lets `--level` bring its own assets, in any build: those of the nearest folder above the map that
    /// holds a file or folder with one of these names.
    pub fn assets_are_marked_by(&mut self, names: &'static [&'static str]) -> &mut Self {
        self.marks_of_assets = names;
        self
    }

    /// Makes this a designer's run, as `--level` does: it skips the title, and leaves the player's saves
    /// and profile alone.
    pub fn designers_run(&mut self) -> &mut Self {
        self.is_designers = true;
        self
    }
}

impl<G: Playable> fmt::Debug for Settings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// What the function that defines a game gives: an `App`, or the [`Settings`] of a game of its own kind.
///
/// The runner takes the function and not its result, so that each reload and each thread can call it.
pub trait Definition: Sized + 'static {
    /// The game that it defines.
    type Game: Playable;

    /// The settings of the game that `define` defines.
    fn settings(define: impl Fn() -> Self + 'static) -> Settings<Self::Game>;
}

impl<G: Playable> Definition for Settings<G> {
    type Game = G;

    fn settings(define: impl Fn() -> Self + 'static) -> Self {
        define()
    }
}
