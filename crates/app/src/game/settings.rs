//! All that a game states before it runs.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use kumiki_level::Loaded;
use kumiki_services::Collision;

use super::controls::Controls;
use super::playable::Playable;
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
            controls: Controls {
                players: 1,
                actions: Vec::new(),
                axes: Vec::new(),
            },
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
        self.controls.players = players;
        self
    }

    /// Declares the next action.
    pub fn action(&mut self, name: &str) {
        self.controls.actions.push(name.to_owned());
    }

    /// Declares the next axis.
    pub fn axis(&mut self, name: &str) {
        self.controls.axes.push(name.to_owned());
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
