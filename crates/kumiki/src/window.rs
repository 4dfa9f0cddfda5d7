//! The window round a runner.

use std::io;
use std::path::PathBuf;

use kumiki_app::{Fields, Launch, Loader, Playable, Runner, Session, WindowSetup, allocations};
use kumiki_macroquad::{Config, Draw, Error, Game, Saves, Stats, Suspend, Tick, Window};
use kumiki_replay::GameError;
use serde::Serialize;

/// A window of this size fits on nearly any screen.
const USUAL_SIZE: [u16; 2] = [1280, 720];
/// More shapes and letters than the inspector, a menu and the notices come to together.
const OVER_THE_GAME: usize = 16_000;

struct Windowed<G: Playable, R> {
    runner: Runner<G>,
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
}

/// Runs the game until it quits, and then gives its report to `report`.
pub(crate) fn open<G: Playable>(
    loader: Loader<G>,
    session: impl FnOnce() -> Result<Session<G>, GameError> + 'static,
    mut launch: Launch,
    screenshot: Option<PathBuf>,
    report: impl Fn(&Fields) -> io::Result<()> + 'static,
) -> Result<(), Error> {
    let mut config = configure(loader.window_setup());
    if let Some((ticks, path)) = launch.stop_at.zip(screenshot) {
        config = config.screenshot_after(ticks, path);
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
        runner.prepare(setup.canvas, setup.audio);
        Ok(Windowed {
            runner,
            is_full_screen: false,
            can_fill_screen: launch.offers_full_screen,
            totals: Totals {
                frames: 0,
                allocations: counted,
                macroquad_allocations: counted,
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

impl<G: Playable, R: Fn(&Fields) -> io::Result<()>> Game for Windowed<G, R> {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        self.runner.tick(cx.audio);
        if self.can_fill_screen {
            self.agree_on_full_screen(cx.window);
        }
        if self.runner.has_quit() {
            cx.window.quit();
        }
    }

    fn draw(&mut self, cx: &mut Draw<'_>) {
        self.runner.reload_if_saved();
        if let Some(file) = cx.window.take_dropped_file() {
            self.runner.open_file(file.bytes);
        }
        self.note_figures(cx.window.stats());
        self.runner.draw(cx.canvas, cx.frame, cx.alpha);
    }

    fn suspend(&mut self, cx: &mut Suspend<'_>) -> Result<(), GameError> {
        if self.runner.suspend(cx.audio)? {
            cx.report_saved();
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), GameError> {
        self.runner.finish()?;
        let mut report = self.runner.session().report()?;
        report.add("window", self.totals);
        Ok((self.report)(&report)?)
    }
}
