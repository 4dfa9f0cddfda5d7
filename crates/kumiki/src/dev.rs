//! The game's side of `cargo kumiki dev`.
//!
//! The tool names a folder in `KUMIKI_DEV`, and sends [orders](Order) as lines of JSON on standard input.
//! The end of that input is the order to quit. The game answers in lines on standard error.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, mem, process, thread};

use kumiki_app::{Dev, Playable, Runner};
use kumiki_macroquad::{Draw, Placement, Stats, Tick};
use kumiki_replay::GameError;
use serde::Deserialize;

use crate::logging::tell;

const RUN: &str = "run";
const WINDOW: &str = "window";
/// A game that has not quit so long after the tool has gone is stuck.
const GRACE: Duration = Duration::from_secs(5);
/// The longest that a frame waits, to leave the processor to cargo or to the next build. Play keeps its
/// speed, since the frame after it has more ticks.
const LONGEST_REST: Duration = Duration::from_millis(40);

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    Building,
    /// The build has changed nothing.
    Unchanged,
    /// It did not compile, or did not start.
    Failed(String),
    /// Write the run and the window's place into the folder, say `handed over`, and stand still.
    HandOver,
}

/// The folder in which builds hand the run over, if this one is under development.
pub(crate) fn folder() -> Option<PathBuf> {
    if cfg!(target_arch = "wasm32") {
        return None;
    }
    env::var_os("KUMIKI_DEV").map(PathBuf::from)
}

/// Where the build before this one had its window.
pub(crate) fn placement() -> Option<Placement> {
    fs::read_to_string(folder()?.join(WINDOW))
        .ok()?
        .parse()
        .ok()
}

pub(crate) struct Link<G: Playable> {
    dev: Dev<G>,
    folder: PathBuf,
    orders: Receiver<Order>,
    /// How long the latest frame took to draw.
    draw_time: Duration,
    has_drawn: bool,
    is_building: bool,
    has_handed_over: bool,
}

impl<G: Playable> Link<G> {
    /// Takes over from the build before this one, if there was one.
    pub(crate) fn open(folder: PathBuf, runner: &mut Runner<G>) -> Result<Self, GameError> {
        let mut dev = Dev::new(runner)?;
        match fs::read(folder.join(RUN)) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            read => dev.take_over(runner, &read?).map_err(|error| {
                format!("this build cannot take the run over, so start `cargo kumiki dev` again: {error}")
            })?,
        }
        let (sender, orders) = mpsc::channel();
        thread::spawn(move || {
            for line in io::stdin().lines().map_while(Result::ok) {
                let _ = serde_json::from_str(&line).map(|order| sender.send(order));
            }
            drop(sender);
            thread::sleep(GRACE);
            process::exit(1);
        });
        Ok(Self {
            dev,
            folder,
            orders,
            draw_time: Duration::ZERO,
            has_drawn: false,
            is_building: false,
            has_handed_over: false,
        })
    }

    pub(crate) fn tick(&mut self, runner: &mut Runner<G>, cx: &mut Tick<'_>) {
        // The first picture is of the tick that was handed over.
        if self.has_drawn && !self.has_handed_over {
            self.dev.tick(runner, cx.audio);
        }
    }

    pub(crate) fn draw(&mut self, runner: &mut Runner<G>, cx: &mut Draw<'_>) {
        self.obey(runner, cx);
        let tick = self.dev.ticks(runner);
        let started = Instant::now();
        self.dev.draw(runner, cx.canvas, cx.frame, cx.alpha);
        self.draw_time = started.elapsed();
        if !mem::replace(&mut self.has_drawn, true) {
            tell(format_args!("running from tick {tick}"));
        }
    }

    /// During a build it goes by what a frame costs, so a game that is quick to draw loses no frame.
    fn rest(&self, last: Stats) -> Duration {
        if self.has_handed_over {
            LONGEST_REST
        } else if self.is_building {
            (3 * (self.draw_time + last.submit_time)).min(LONGEST_REST)
        } else {
            Duration::ZERO
        }
    }

    fn obey(&mut self, runner: &mut Runner<G>, cx: &mut Draw<'_>) {
        let mut rest = self.rest(cx.window.stats());
        loop {
            let order = match self.orders.recv_timeout(mem::take(&mut rest)) {
                Ok(order) => order,
                Err(RecvTimeoutError::Timeout) => return,
                Err(RecvTimeoutError::Disconnected) => return cx.window.quit(),
            };
            self.is_building = matches!(order, Order::Building);
            match order {
                Order::Building => self.dev.show_building(runner),
                Order::Unchanged => self.dev.show_errors(runner, None),
                Order::Failed(errors) => {
                    self.has_handed_over = false;
                    self.dev.show_errors(runner, Some(&errors));
                }
                Order::HandOver => {
                    if let Err(error) = self.hand_over(runner, cx.window.placement()) {
                        tell(format_args!(
                            "warning: this run is not carried over: {error}"
                        ));
                    }
                    self.has_handed_over = true;
                    tell(format_args!("handed over"));
                }
            }
        }
    }

    fn hand_over(&mut self, runner: &mut Runner<G>, window: Placement) -> Result<(), GameError> {
        fs::write(self.folder.join(WINDOW), window.to_string())?;
        Ok(fs::write(
            self.folder.join(RUN),
            self.dev.hand_over(runner)?,
        )?)
    }
}
