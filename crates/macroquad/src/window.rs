//! Control of the window, and what the last frame cost.

use std::collections::VecDeque;
use std::time::Duration;

use crate::clock::now;
use crate::dropped::{self, DroppedFile};
use crate::placement::Placement;

/// The game's window.
#[derive(Debug)]
pub struct Window {
    pub(crate) quitting: bool,
    pub(crate) stats: Stats,
    /// The least time from one frame to the next.
    pub(crate) period: Duration,
    fullscreen: bool,
    /// What the platform was last told, once a frame, as telling it allocates and flickers.
    fullscreen_applied: bool,
    /// When it was last told.
    mode_changed_at: Option<Duration>,
    /// Its position and size before it filled the screen.
    #[cfg(windows)]
    windowed: ((u32, u32), (f32, f32)),
    /// `None` until the game asks, since it may be asking macroquad for them itself.
    dropped: Option<VecDeque<DroppedFile>>,
}

/// What one whole frame did and cost.
///
/// Allocations are those of the game's thread. They are counted if the program's global allocator
/// is [`kumiki_heap::Counting`], and are 0 if not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The ticks that it ran.
    pub ticks: u32,
    /// The ticks given up to the [cap on catching up](crate::Config::max_ticks_per_frame).
    pub skipped_ticks: u64,
    /// The time from its start to the next frame's, waiting included.
    pub frame_time: Duration,
    /// The time that its ticks took.
    pub tick_time: Duration,
    /// The time that [`Game::draw`](crate::Game::draw) took.
    pub draw_time: Duration,
    /// The time taken to order what was drawn and hand it to OpenGL, up to the draw call.
    pub submit_time: Duration,
    /// The time that it slept, as it does where no display sets the pace.
    pub sleep_time: Duration,
    /// Heap allocations made by the game and by this crate.
    pub allocations: u64,
    /// Heap allocations made by macroquad, in `next_frame`.
    pub macroquad_allocations: u64,
}

impl Window {
    pub(crate) fn new() -> Self {
        Self {
            quitting: false,
            stats: Stats::default(),
            period: Duration::ZERO,
            fullscreen: false,
            fullscreen_applied: false,
            mode_changed_at: None,
            #[cfg(windows)]
            windowed: Default::default(),
            dropped: None,
        }
    }

    /// Ends the game: no more ticks run, this frame is drawn, and then
    /// [`Game::finish`](crate::Game::finish) is called.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether the game fills the screen. A change made by the desktop's own controls goes unseen.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Whether the game can fill the screen. It cannot on an iPhone, or in a frame that lacks leave.
    pub fn has_fullscreen(&self) -> bool {
        #[cfg(target_arch = "wasm32")]
        return crate::web::kumiki_has_fullscreen() != 0;
        #[cfg(not(target_arch = "wasm32"))]
        true
    }

    /// Fills the screen, or goes back to a window, when this frame ends.
    ///
    /// A browser agrees only just after a key press or a click. Where there is
    /// [no full screen](Self::has_fullscreen), nothing happens.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen && self.has_fullscreen();
    }

    /// Where it is now, and how large.
    pub fn placement(&self) -> Placement {
        Placement::of_the_window(self.period)
    }

    /// The figures of the last whole frame.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The oldest file that has been dropped on the window and not yet taken.
    ///
    /// Files are kept from the first call on, so ask in every tick or frame. On Windows, miniquad
    /// reports none.
    pub fn take_dropped_file(&mut self) -> Option<DroppedFile> {
        self.dropped.get_or_insert_default().pop_front()
    }

    /// Whether it has just gone to or from full screen, for which X11 hides it for a moment.
    pub(crate) fn is_changing_mode(&self) -> bool {
        let is_recent = |time| now() - time < Duration::from_secs(1);
        cfg!(not(target_arch = "wasm32")) && self.mode_changed_at.is_some_and(is_recent)
    }

    /// Out of full screen, miniquad leaves a window as large as the screen and in its corner.
    #[cfg(windows)]
    fn keep_place(&mut self) {
        use macroquad::miniquad::window;
        if self.fullscreen {
            self.windowed = (window::get_window_position(), window::screen_size());
        } else {
            let ((x, y), (width, height)) = self.windowed;
            window::set_window_size(width as u32, height as u32);
            window::set_window_position(x, y);
        }
    }

    /// Does what the game has asked for in this frame.
    pub(crate) fn apply(&mut self) {
        if let Some(files) = &mut self.dropped {
            files.extend(dropped::arrivals());
        }
        if self.fullscreen != self.fullscreen_applied {
            self.fullscreen_applied = self.fullscreen;
            self.mode_changed_at = Some(now());
            #[cfg(target_arch = "wasm32")]
            crate::web::kumiki_set_fullscreen(self.fullscreen);
            #[cfg(not(target_arch = "wasm32"))]
            macroquad::window::set_fullscreen(self.fullscreen);
            #[cfg(windows)]
            self.keep_place();
        } else {
            // A browser leaves full screen on Escape, and may refuse to enter it.
            #[cfg(target_arch = "wasm32")]
            {
                self.fullscreen = crate::web::kumiki_is_fullscreen() != 0;
                self.fullscreen_applied = self.fullscreen;
            }
        }
    }
}
