//! A window whose frames a script asks for, one at a time.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use kumiki::backend::macroquad::window::next_frame;
use kumiki::backend::{self, Config, Draw, Game, Saves, Screen, Speaker, Tick, now};
use kumiki::frame::Frame;
use kumiki::replay::GameError;
use kumiki::services::{Key, MemoryController};
use kumiki::{Launch, Loader, PlayedBy, Runner, Session, World};

pub(crate) type Foxfire = World<platformer_rules::Progress>;

const SLOW_TICK: Duration = Duration::from_micros(800);

pub(crate) struct Stage {
    pub(crate) saves: Saves,
    screen: Screen,
    speaker: Speaker,
    controller: MemoryController,
    frame: Frame,
    /// How long the last frame took to hand to OpenGL, with any new textures.
    submit_time: Rc<Cell<Duration>>,
}

impl Stage {
    /// Does what `kumiki::run` does once it has a window.
    pub(crate) fn start(&mut self, loader: Loader<Foxfire>) -> Result<Runner<Foxfire>, GameError> {
        let session = Session::new(&loader, loader.new_game(0)?, PlayedBy::People)?;
        let controller = Box::new(self.controller.clone());
        let storage = Box::new(self.saves.clone());
        let mut runner = Runner::new(loader, session, Launch::default(), controller, storage);
        runner.prepare(&mut self.screen, &mut self.speaker);
        Ok(runner)
    }

    fn tick(&mut self, runner: &mut Runner<Foxfire>) -> Duration {
        let start = now();
        runner.tick(&mut self.speaker);
        self.controller.next_tick();
        now() - start
    }

    pub(crate) async fn draw(&mut self, runner: &mut Runner<Foxfire>) -> Duration {
        let start = now();
        self.frame.reset();
        runner.draw(&mut self.screen, &self.frame, 1.0);
        let drawn = now() - start;
        next_frame().await;
        drawn + self.submit_time.get()
    }

    /// Presses a key and lets go, and gives the time of the slower of the two frames.
    pub(crate) async fn tap(&mut self, runner: &mut Runner<Foxfire>, key: Key) -> Duration {
        let mut slowest = Duration::ZERO;
        for down in [true, false] {
            self.controller.set_key(key, down);
            slowest = slowest.max(self.tick(runner) + self.draw(runner).await);
        }
        slowest
    }

    /// Plays for so many ticks. To be done sooner, it draws only after the first, and after any that is
    /// slow, or leaves or enters a room.
    pub(crate) async fn slowest_frame(
        &mut self,
        runner: &mut Runner<Foxfire>,
        ticks: u64,
    ) -> Duration {
        let mut slowest = Duration::ZERO;
        for nth in 0..ticks {
            let is_leaving = runner.session().game.game.is_leaving();
            let tick = self.tick(runner);
            if nth == 0 || tick > SLOW_TICK || is_leaving {
                slowest = slowest.max(tick + self.draw(runner).await);
            }
        }
        slowest
    }
}

struct Scripted {
    script: Pin<Box<dyn Future<Output = Result<(), GameError>>>>,
    submit_time: Rc<Cell<Duration>>,
    outcome: Result<(), GameError>,
}

impl Game for Scripted {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, cx: &mut Draw<'_>) {
        self.submit_time.set(cx.window.stats().submit_time);
        let context = &mut Context::from_waker(Waker::noop());
        if let Poll::Ready(outcome) = self.script.as_mut().poll(context) {
            self.outcome = outcome;
            cx.window.quit();
        }
    }

    fn finish(&mut self, _: &mut Saves) -> Result<(), GameError> {
        std::mem::replace(&mut self.outcome, Ok(()))
    }
}

/// Opens a window, and runs `script` in it.
pub(crate) fn run(
    config: Config,
    script: impl AsyncFnOnce(Stage) -> Result<(), GameError> + 'static,
) -> Result<(), backend::Error> {
    backend::run(config, |setup| {
        let submit_time = Rc::<Cell<_>>::default();
        let stage = Stage {
            saves: setup.storage.clone(),
            screen: setup.canvas.clone(),
            speaker: setup.audio.clone(),
            controller: MemoryController::new(),
            frame: Frame::new(),
            submit_time: submit_time.clone(),
        };
        Ok(Scripted {
            script: Box::pin(script(stage)),
            submit_time,
            outcome: Err("the window was closed before the end".into()),
        })
    })
}
