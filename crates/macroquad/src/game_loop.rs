//! The life of a game in its window: set-up, then input, ticks and drawing, frame after frame.

use std::time::Duration;

use kumiki_frame::Frame;
use kumiki_services::Input;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::next_frame;

use crate::canvas::Renderer;
use crate::error::Cause;
use crate::input::Sources;
use crate::timestep::Timestep;
use crate::{
    Config, Controls, Draw, Error, Game, Saves, Screen, Setup, Speaker, Stats, Suspend, Tick,
    Window, now,
};

struct Loop<G> {
    game: G,
    controls: Controls,
    speaker: Speaker,
    saves: Saves,
    screen: Screen,
    renderer: Renderer,
    frame: Frame,
    window: Window,
}

pub(crate) async fn play<G: Game>(
    config: Config,
    setup: impl FnOnce(&mut Setup<'_>) -> Result<G, Cause>,
) -> Result<(), Error> {
    #[cfg(not(target_arch = "wasm32"))]
    let signals = crate::signals::Signals::catch();
    let mut sources = Sources::open(&config.name);
    #[cfg(not(target_arch = "wasm32"))]
    let mut pacer = settle(&config).await;
    // From here on, closing the window only asks, so that the game gets to finish.
    prevent_quit();

    let mut running = Loop::new(&config, setup)?;
    #[cfg(not(target_arch = "wasm32"))]
    {
        running.window.period = pacer.period;
    }
    let outcome = match &config.screenshot {
        Some((ticks, path)) => running.photograph(*ticks, path),
        None => {
            #[cfg(not(target_arch = "wasm32"))]
            let rest = |window: &mut Window| {
                window.quitting |= signals.came();
                std::thread::sleep(pacer.wait(now()));
            };
            // The browser paces its own frames.
            #[cfg(target_arch = "wasm32")]
            let rest = |_: &mut Window| ();
            running.in_real_time(&config, &mut sources, rest).await;
            Ok(())
        }
    };
    let suspended = running.suspend();
    let finished = running.game.finish(&mut running.saves);
    outcome.and(suspended.and(finished).map_err(Error::from_game))
}

/// Shows a few blank frames, in which the window takes its size and shows whether it has vsync.
#[cfg(not(target_arch = "wasm32"))]
async fn settle(config: &Config) -> crate::pacer::Pacer {
    // X11 and Windows count the size of a new window in device pixels.
    if cfg!(any(target_os = "linux", windows)) && macroquad::window::screen_dpi_scale() > 1.0 {
        let [width, height] = config.window_size.map(f32::from);
        macroquad::window::request_new_screen_size(width, height);
    }
    if let Some(placement) = config.placement {
        placement.move_the_window();
        next_frame().await;
        return crate::pacer::Pacer::with_period(placement.period);
    }
    let blank = frame_time(Duration::ZERO).await;
    let busy = match crate::pacer::work_to_try(blank) {
        Some(work) => Some(frame_time(work).await),
        None => None,
    };
    let tick = Duration::from_secs(1) / config.ticks_per_second;
    crate::pacer::Pacer::new(blank, busy, tick)
}

/// The median time of some blank frames, each of which first spends `work`.
#[cfg(not(target_arch = "wasm32"))]
async fn frame_time(work: Duration) -> Duration {
    let mut times = [Duration::ZERO; 11];
    for time in &mut times {
        let start = now();
        // A sleep is too coarse for a fraction of a millisecond.
        while now() - start < work {
            std::hint::spin_loop();
        }
        next_frame().await;
        *time = now() - start;
    }
    times.sort_unstable();
    times[times.len() / 2]
}

fn allocations() -> u64 {
    kumiki_heap::thread_counts().allocations
}

impl<G: Game> Loop<G> {
    fn new(
        config: &Config,
        setup: impl FnOnce(&mut Setup<'_>) -> Result<G, Cause>,
    ) -> Result<Self, Error> {
        let mut controls = Controls::new();
        let mut speaker = Speaker::open(match config.screenshot {
            Some(_) => 0,
            None => config.voices,
        });
        let mut saves = Saves::new(&config.name);
        let mut window = Window::new();
        let mut screen = Screen::new(config);
        screen.begin_frame();
        let game = setup(&mut Setup {
            input: &mut controls,
            audio: &mut speaker,
            storage: &mut saves,
            window: &mut window,
            canvas: &mut screen,
        })
        .map_err(Error::from_game)?;

        let renderer = Renderer::new(&screen)?;
        Ok(Self {
            game,
            controls,
            speaker,
            saves,
            screen,
            renderer,
            frame: Frame::with_capacity(config.frame_bytes),
            window,
        })
    }

    async fn in_real_time(
        &mut self,
        config: &Config,
        sources: &mut Sources,
        mut rest: impl FnMut(&mut Window),
    ) {
        let mut timestep = Timestep::new(config.ticks_per_second, config.max_ticks_per_frame);
        let mut start = now();
        let mut elapsed = Duration::ZERO;
        while !self.window.quitting && !is_quit_requested() {
            let allocations_at_start = allocations();
            let letterbox = self.screen.begin_frame();
            let changing_mode = self.window.is_changing_mode();
            if self
                .controls
                .gather(sources, &self.screen, letterbox, changing_mode)
                && let Err(error) = self.suspend()
            {
                tracing::warn!("{error}");
            }

            let away = config.pause_without_focus && !self.controls.has_focus();
            self.speaker.hold(away);
            let due = timestep.advance(if away { Duration::ZERO } else { elapsed });
            let ticks = self.tick(due.ticks.into()) as u32;
            let ticked = now();
            self.draw(due.alpha, |_| ());
            let drawn = now();
            let submit_time = self.renderer.finish(&self.screen);

            let allocations_at_end = allocations();
            self.window.apply();
            // Resting before macroquad reads events, not after, keeps the next frame's input fresh.
            let submitted = now();
            rest(&mut self.window);
            let sleep_time = now() - submitted;
            // macroquad remembers a request to close for one frame only, so every frame must look.
            next_frame().await;

            let end = now();
            elapsed = end - start;
            self.window.stats = Stats {
                ticks,
                skipped_ticks: due.skipped,
                frame_time: elapsed,
                tick_time: ticked - start,
                draw_time: drawn - ticked,
                submit_time,
                sleep_time,
                allocations: allocations_at_end - allocations_at_start,
                macroquad_allocations: allocations() - allocations_at_end,
            };
            start = end;
        }
    }

    fn suspend(&mut self) -> Result<(), Cause> {
        let mut cx = Suspend {
            audio: &mut self.speaker,
            storage: &mut self.saves,
            saved: false,
        };
        self.game.suspend(&mut cx)?;
        if cx.saved {
            #[cfg(target_arch = "wasm32")]
            crate::web::kumiki_saved();
        }
        Ok(())
    }

    fn photograph(&mut self, ticks: u64, path: &std::path::Path) -> Result<(), Error> {
        self.tick(ticks);
        self.draw(1.0, |cx| cx.save_screenshot(path))
    }

    /// Runs `ticks` ticks, or fewer if the game quits, and says how many.
    fn tick(&mut self, ticks: u64) -> u64 {
        for done in 0..ticks {
            if self.window.quitting {
                return done;
            }
            self.controls.next_tick();
            self.game.tick(&mut Tick {
                input: &mut self.controls,
                audio: &mut self.speaker,
                storage: &mut self.saves,
                canvas: &mut self.screen,
                frame: &self.frame,
                window: &mut self.window,
            });
            // After every tick, so that the room a tick has never depends on the frame rate.
            self.frame.reset();
        }
        ticks
    }

    fn draw<R>(&mut self, alpha: f32, then: impl FnOnce(&mut Draw<'_>) -> R) -> R {
        // Ticks may have drawn, or chosen a layer.
        self.screen.clear();
        let mut cx = Draw {
            canvas: &mut self.screen,
            frame: &self.frame,
            alpha,
            window: &mut self.window,
            renderer: &mut self.renderer,
        };
        self.game.draw(&mut cx);
        self.controls.draw_touch_controls(cx.canvas);
        let result = then(&mut cx);
        self.frame.reset();
        result
    }
}
