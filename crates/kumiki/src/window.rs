//! The window round a runner.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use kumiki_app::{Fields, Launch, Loader, Playable, Runner, Session, WindowSetup, allocations};
use kumiki_macroquad::{Config, Draw, Error, Game, Saves, Stats, Suspend, Tick, Window};
use kumiki_replay::GameError;
use kumiki_services::Audio as _;
use serde::Serialize;

use crate::crash;
use crate::dev::{self, Link};

/// A window of this size fits on nearly any screen.
const USUAL_SIZE: [u16; 2] = [1280, 720];
/// More shapes and letters than the inspector, a menu and the notices come to together.
const OVER_THE_GAME: usize = 16_000;

struct Windowed<G: Playable, R> {
    runner: Runner<G>,
    /// To `cargo kumiki dev`, if that runs the game.
    link: Option<Link<G>>,
    /// Whether the window stays open after a panic, to tell the player.
    is_watched: bool,
    has_crashed: bool,
    /// As the window and the runner last agreed.
    is_full_screen: bool,
    /// Some browsers cannot, and a run of so many ticks keeps the size that it opened at.
    can_fill_screen: bool,
    totals: Totals,
    report: R,
}

/// Over whole frames: input, ticks, sound and drawing.
#[derive(Debug, Clone, Copy, Serialize)]
struct Totals {
    frames: u64,
    allocations: Option<u64>,
    macroquad_allocations: Option<u64>,
    /// In all but OpenGL's draw calls and the showing of each frame.
    own_seconds: f64,
    /// With those, and any wait for the display.
    awake_seconds: f64,
}

/// Runs the game until it quits, and then gives its report to `report`.
pub(crate) fn open<G: Playable>(
    loader: Loader<G>,
    session: impl FnOnce() -> Result<Session<G>, GameError> + 'static,
    mut launch: Launch,
    screenshot: Option<PathBuf>,
    connect: impl FnOnce(&mut Runner<G>) -> Result<(), GameError> + 'static,
    report: impl Fn(&Runner<G>, Fields) -> io::Result<()> + 'static,
) -> Result<(), Error> {
    let mut config = configure(loader.window_setup());
    if let Some((ticks, path)) = launch.stop_at.zip(screenshot) {
        config = config.screenshot_after(ticks, path);
    }
    if let Some(placement) = dev::placement() {
        config = config.placement(placement);
    }
    kumiki_macroquad::run(config, move |setup| {
        let controller = Box::new(setup.input.clone());
        let storage = Box::new(setup.storage.clone());
        let counted = allocations().map(|_| 0);
        let session = session()?;
        setup
            .canvas
            .reserve(session.game.most_drawn() + OVER_THE_GAME);
        launch.offers_full_screen = setup.window.has_fullscreen() && launch.stop_at.is_none();
        let mut runner = Runner::new(loader, session, launch, controller, storage);
        connect(&mut runner)?;
        let link = match dev::folder() {
            Some(folder) if !cfg!(target_arch = "wasm32") => Some(Link::open(folder, &mut runner)?),
            _ => {
                crash::prepare(&mut runner, setup.storage.clone());
                None
            }
        };
        runner.prepare(setup.canvas, setup.audio);
        Ok(Windowed {
            runner,
            link,
            is_watched: launch.stop_at.is_none(),
            has_crashed: false,
            is_full_screen: false,
            can_fill_screen: launch.offers_full_screen,
            totals: Totals {
                frames: 0,
                allocations: counted,
                macroquad_allocations: counted,
                own_seconds: 0.0,
                awake_seconds: 0.0,
            },
            report,
        })
    })
}

fn configure(game: WindowSetup<'_>) -> Config {
    let config = Config::new(game.name, game.size).title(game.title);
    let [across, down] =
        [0, 1].map(|axis| f32::from(USUAL_SIZE[axis]) / f32::from(game.size[axis]));
    let fit = across.min(down);
    let scale = if game.pixel_art && fit >= 1.0 {
        fit.floor()
    } else {
        fit.min(1.0)
    };
    let config = config.window_size(
        game.size
            .map(|side| (f32::from(side) * scale).round() as u16),
    );
    if game.pixel_art {
        config.whole_scale()
    } else {
        config
    }
}

impl<G: Playable, R> Windowed<G, R> {
    /// A page has none, and saying so here leaves all that code out of it.
    fn linked(&mut self) -> (Option<&mut Link<G>>, &mut Runner<G>) {
        let link = self.link.as_mut().filter(|_| !cfg!(target_arch = "wasm32"));
        (link, &mut self.runner)
    }

    /// Does `work`. If that panics, the game has crashed, and none of its code runs again.
    fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            if !self.is_watched || self.link.is_some() {
                panic::resume_unwind(cause);
            }
            self.has_crashed = true;
            crash::show(&mut self.runner);
        }
    }

    /// The player may ask the runner for full screen, and a browser may refuse it or leave it.
    fn agree_on_full_screen(&mut self, window: &mut Window) {
        if self.runner.wants_full_screen() != self.is_full_screen {
            window.set_fullscreen(!self.is_full_screen);
        }
        self.is_full_screen = window.is_fullscreen();
        self.runner.set_full_screen(self.is_full_screen);
    }

    /// `last` is of the frame before this one.
    fn note_figures(&mut self, last: Stats) {
        let (ours, theirs) = (last.allocations, last.macroquad_allocations);
        let totals = &mut self.totals;
        totals.frames += 1;
        totals.allocations = totals.allocations.map(|sum| sum + ours);
        totals.macroquad_allocations = totals.macroquad_allocations.map(|sum| sum + theirs);
        totals.own_seconds += (last.tick_time + last.draw_time + last.submit_time).as_secs_f64();
        totals.awake_seconds += (last.frame_time - last.sleep_time).as_secs_f64();

        let inspector = self.runner.inspector();
        inspector.note_time("draw", last.draw_time);
        inspector.note_time("submit", last.submit_time);
        if inspector.is_open() && totals.allocations.is_some() {
            inspector.note(format_args!(
                "allocations a frame: {ours} ours, {theirs} macroquad's"
            ));
        }
    }
}

impl<G: Playable, R: Fn(&Runner<G>, Fields) -> io::Result<()>> Game for Windowed<G, R> {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        if self.has_crashed {
            cx.audio.set_paused(true);
            if self.runner.is_dismissed() {
                cx.window.quit();
            }
            return;
        }
        self.guarded(|window| match window.linked() {
            (Some(link), runner) => link.tick(runner, cx),
            (None, runner) => runner.tick(cx.audio),
        });
        if self.can_fill_screen {
            self.agree_on_full_screen(cx.window);
        }
        if self.runner.has_quit() {
            cx.window.quit();
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        if self.has_crashed {
            return self.runner.draw_notices(cx.canvas);
        }
        self.guarded(|window| {
            if let Some(file) = cx.window.take_dropped_file() {
                window.runner.open_file(file.bytes);
            }
            window.note_figures(cx.window.stats());
            match window.linked() {
                (Some(link), runner) => link.draw(runner, cx),
                (None, runner) => {
                    runner.reload_if_saved();
                    runner.draw(cx.canvas, cx.frame, cx.alpha);
                }
            }
        });
    }

    fn suspend(&mut self, cx: &mut Suspend<'_>) -> Result<(), GameError> {
        if !self.has_crashed && self.runner.suspend(cx.audio)? {
            cx.report_saved();
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), GameError> {
        if self.has_crashed {
            return Err("the game has crashed".into());
        }
        self.runner.finish()?;
        let mut report = self.runner.session().report()?;
        report.add("window", self.totals);
        Ok((self.report)(&self.runner, report)?)
    }
}
