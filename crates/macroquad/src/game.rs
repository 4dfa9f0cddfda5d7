//! What a game implements, and what it is lent.

use std::fmt;
use std::path::Path;

use kumiki_frame::Frame;
use kumiki_services::{Layer, SoundId};

use crate::canvas::Renderer;
use crate::{Controls, Error, Saves, Screen, Speaker, Window};

/// A game that [`run`](crate::run) can run.
pub trait Game {
    /// Moves the game on by one fixed step. A frame runs as many as are due, which may be none.
    fn tick(&mut self, cx: &mut Tick<'_>);

    /// Draws one frame, starting from black.
    fn draw(&mut self, cx: &mut Draw<'_>);

    /// The time to save and to pause, since the player may not come back.
    ///
    /// It runs when the window loses the focus, when a browser's page is hidden or left, and just
    /// before [`finish`](Self::finish).
    ///
    /// # Errors
    /// The game's own. It is logged if the game goes on, and handed back by `run` if not.
    fn suspend(
        &mut self,
        cx: &mut Suspend<'_>,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        let _ = cx;
        Ok(())
    }

    /// Runs once, when the window is closed, the game [quits](Window::quit), or SIGINT or SIGTERM
    /// comes.
    ///
    /// A browser gives no such chance when its page is closed, so save in
    /// [`suspend`](Self::suspend).
    ///
    /// # Errors
    /// The game's own, which `run` hands back as [`Error::Game`].
    fn finish(
        &mut self,
        storage: &mut Saves,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        let _ = storage;
        Ok(())
    }
}

/// What a game is lent while it sets itself up: the time to load things and to bind keys.
pub struct Setup<'a> {
    /// Where keys are bound to actions and axes.
    pub input: &'a mut Controls,
    /// The sound output.
    pub audio: &'a mut Speaker,
    /// What the game saved the last time that it ran.
    pub storage: &'a mut Saves,
    /// The window, which is open by now.
    pub window: &'a mut Window,
    /// Where images and fonts are loaded. A mediator can keep a clone.
    pub canvas: &'a mut Screen,
}

impl Setup<'_> {
    /// Makes the bytes of a sound file the effect called `id`.
    ///
    /// # Errors
    /// As for [`Speaker::load_sound`].
    pub fn load_sound(&mut self, id: SoundId, file: &[u8]) -> Result<(), Error> {
        self.audio.load_sound(id, file)
    }

    /// Makes the bytes of a sound file the music called `id`, which is decoded as it plays.
    ///
    /// # Errors
    /// As for [`Speaker::load_music`].
    pub fn load_music(&mut self, id: SoundId, file: &[u8]) -> Result<(), Error> {
        self.audio.load_music(id, file)
    }
}

impl fmt::Debug for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").finish_non_exhaustive()
    }
}

/// What a game is lent for one tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// The player's input for this tick.
    pub input: &'a mut Controls,
    /// The sound output.
    pub audio: &'a mut Speaker,
    /// Values that outlive the game. Using it allocates and waits for the disk.
    pub storage: &'a mut Saves,
    /// Where images and fonts are loaded during play. What a tick draws does not show.
    pub canvas: &'a mut Screen,
    /// Memory for temporaries, all reclaimed when this tick ends.
    pub frame: &'a Frame,
    /// The window.
    pub window: &'a mut Window,
}

/// What a game is lent when the player leaves it. See [`Game::suspend`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Suspend<'a> {
    /// The sound output, which plays on unless the game pauses it.
    pub audio: &'a mut Speaker,
    /// Values that outlive the game.
    pub storage: &'a mut Saves,
    pub(crate) saved: bool,
}

impl Suspend<'_> {
    /// Says that the player's progress is now safely stored. Only then, and if `suspend` returns
    /// `Ok`, does a page that must end the game tell the player so.
    pub fn report_saved(&mut self) {
        self.saved = true;
    }
}

/// What a game is lent to draw one frame.
pub struct Draw<'a> {
    /// Where to draw.
    pub canvas: &'a mut Screen,
    /// Memory for temporaries, all reclaimed when the frame has been drawn.
    pub frame: &'a Frame,
    /// Where to draw things between the tick before last (0) and the last tick (1).
    pub alpha: f32,
    /// The window.
    pub window: &'a mut Window,
    pub(crate) renderer: &'a mut Renderer,
}

impl Draw<'_> {
    /// Lets `draw` draw with macroquad itself, over all that is so far on `layer` and below.
    ///
    /// Higher layers go on above it, and so does whatever is drawn after this call: so call it last,
    /// and for several layers, from the lowest up. macroquad is given the canvas's present space and
    /// clip. Its camera and material are set back to its defaults afterwards.
    ///
    /// To draw into a render target meanwhile, do so between `push_camera_state` and
    /// `pop_camera_state`. macroquad's `set_default_camera` means the window's pixels.
    /// To draw on the bars round the field, put the canvas in `Space::Window` first.
    ///
    /// ```no_run
    /// use kumiki_macroquad::macroquad::prelude::*;
    /// use kumiki_services::Layer;
    ///
    /// fn draw_water(cx: &mut kumiki_macroquad::Draw<'_>, ripples: &Material) {
    ///     cx.with_macroquad(Layer(3), || {
    ///         gl_use_material(ripples);
    ///         draw_rectangle(0.0, 150.0, 320.0, 30.0, BLUE);
    ///     });
    /// }
    /// ```
    pub fn with_macroquad<R>(&mut self, layer: Layer, draw: impl FnOnce() -> R) -> R {
        self.renderer.lend(self.canvas, layer, draw)
    }

    /// Saves the whole window as a PNG file, with all that this frame has drawn so far.
    ///
    /// # Errors
    /// [`Error::Screenshot`] if the file cannot be written, as is always so on the web.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.renderer
            .save_png(self.canvas, path)
            .map_err(|cause| Error::Screenshot {
                path: path.to_owned(),
                cause,
            })
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw")
            .field("alpha", &self.alpha)
            .finish_non_exhaustive()
    }
}
