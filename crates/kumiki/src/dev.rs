//! The game's side of `cargo kumiki dev`.
//!
//! The tool names a folder in `KUMIKI_DEV`, and sends [orders](Order) as lines of JSON on standard input.
//! The end of that input is the order to quit. The game answers in lines on standard error.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;
use std::{env, fs, process, thread};

use kumiki_app::{Dev, Playable, Runner};
use kumiki_macroquad::{Draw, Placement, Tick};
use kumiki_replay::GameError;
use serde::Deserialize;

use crate::logging::tell;

const RUN: &str = "run";
const WINDOW: &str = "window";
/// A game that has not quit so long after the tool has gone is stuck.
const GRACE: Duration = Duration::from_secs(5);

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
    has_drawn: bool,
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
            has_drawn: false,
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
        self.dev.draw(runner, cx.canvas, cx.frame, cx.alpha);
        if !std::mem::replace(&mut self.has_drawn, true) {
            tell(format_args!("running from tick {tick}"));
        }
    }

    fn obey(&mut self, runner: &mut Runner<G>, cx: &mut Draw<'_>) {
        loop {
            match self.orders.try_recv() {
                Ok(Order::Building) => self.dev.show_building(runner),
                Ok(Order::Unchanged) => self.dev.show_errors(runner, None),
                Ok(Order::Failed(errors)) => {
                    self.has_handed_over = false;
                    self.dev.show_errors(runner, Some(&errors));
                }
                Ok(Order::HandOver) => {
                    if let Err(error) = self.hand_over(runner, cx.window.placement()) {
                        tell(format_args!(
                            "warning: this run is not carried over: {error}"
                        ));
                    }
                    self.has_handed_over = true;
                    tell(format_args!("handed over"));
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => return cx.window.quit(),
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
