//! What a game states before its window opens.

use std::path::PathBuf;

use crate::Error;
use crate::placement::Placement;

/// The window, the tick rate and the capacities of a game.
///
/// Within those capacities, this crate allocates nothing in a frame. The exceptions are loading,
/// storage, screenshots, and the first use of light, of a font's weight or script, or of a line of
/// right-to-left text.
///
/// ```
/// use kumiki_macroquad::Config;
///
/// let config = Config::new("starfall", [480, 640]).title("Starfall!").sprites(50_000);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) field: [u16; 2],
    pub(crate) window_size: [u16; 2],
    pub(crate) placement: Option<Placement>,
    pub(crate) whole_scale: bool,
    pub(crate) ticks_per_second: u32,
    pub(crate) max_ticks_per_frame: u32,
    pub(crate) frame_bytes: usize,
    pub(crate) sprites: usize,
    pub(crate) voices: usize,
    pub(crate) pause_without_focus: bool,
    pub(crate) screenshot: Option<(u64, PathBuf)>,
}

impl Config {
    /// A game that draws on a `field` so many logical pixels wide and high.
    ///
    /// `name` names the folder that its [`Saves`](crate::Saves) are kept in, so it should never change.
    pub fn new(name: &str, field: [u16; 2]) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            field,
            window_size: field,
            placement: None,
            whole_scale: false,
            ticks_per_second: 60,
            max_ticks_per_frame: 5,
            frame_bytes: 1 << 20,
            sprites: 16_384,
            voices: 32,
            pause_without_focus: false,
            screenshot: None,
        }
    }

    /// The window's title. By default, the name.
    pub fn title(mut self, title: &str) -> Self {
        self.title = title.to_owned();
        self
    }

    /// The size that the window opens at, before high-DPI scaling. By default, the field's.
    pub fn window_size(mut self, size: [u16; 2]) -> Self {
        self.window_size = size;
        self
    }

    /// Opens the window where another was, and at its size.
    pub fn placement(mut self, placement: Placement) -> Self {
        self.placement = Some(placement);
        self.window_size(placement.size)
    }

    /// Scales the field by whole numbers only, so that every pixel of pixel art is the same size.
    ///
    /// The bars take up the rest. In a window smaller than the field, the field shrinks to fit.
    pub fn whole_scale(mut self) -> Self {
        self.whole_scale = true;
        self
    }

    /// How often [`Game::tick`](crate::Game::tick) runs. By default, 60 times a second.
    pub fn ticks_per_second(mut self, ticks: u32) -> Self {
        self.ticks_per_second = ticks;
        self
    }

    /// The most ticks that one frame runs to catch up. By default, 5.
    ///
    /// Time owed beyond that is given up, so a stall pauses the game and a slow machine slows it.
    pub fn max_ticks_per_frame(mut self, ticks: u32) -> Self {
        self.max_ticks_per_frame = ticks;
        self
    }

    /// The bytes of frame memory that a tick or a draw has without allocating. By default, 1 MiB.
    pub fn frame_bytes(mut self, bytes: usize) -> Self {
        self.frame_bytes = bytes;
        self
    }

    /// How many sprites, shapes and letters a frame holds without allocating. By default, 16,384.
    ///
    /// A frame with more draws them all: the buffers grow, and stay grown.
    pub fn sprites(mut self, capacity: usize) -> Self {
        self.sprites = capacity;
        self
    }

    /// How many sounds play at once. By default, 32. With 0, no sound device is opened.
    pub fn voices(mut self, limit: usize) -> Self {
        self.voices = limit;
        self
    }

    /// Whether ticks and sound stop while another window has the focus. By default they go on.
    ///
    /// A game with a pause screen can open that in [`Game::suspend`](crate::Game::suspend) instead.
    pub fn pause_without_focus(mut self, pause: bool) -> Self {
        self.pause_without_focus = pause;
        self
    }

    /// Runs exactly `ticks` ticks as fast as they go, saves the next frame as a PNG, and quits.
    ///
    /// The ticks get no input and make no sound, and the frame is drawn at an `alpha` of 1, so
    /// the picture is the same every time.
    pub fn screenshot_after(mut self, ticks: u64, path: impl Into<PathBuf>) -> Self {
        self.screenshot = Some((ticks, path.into()));
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let problem = if self.field.contains(&0) || self.window_size.contains(&0) {
            "the field and the window must be at least 1 by 1"
        } else if self.name.trim().trim_matches('.').is_empty() || self.name.contains(['/', '\\']) {
            "the name must be one that a folder can have"
        } else if self.ticks_per_second == 0 {
            "`ticks_per_second` must be at least 1"
        } else if self.max_ticks_per_frame == 0 {
            "`max_ticks_per_frame` must be at least 1"
        } else if self.title.contains('\0') {
            "the title must not contain a NUL"
        } else {
            return Ok(());
        };
        Err(Error::Config { problem })
    }
}
