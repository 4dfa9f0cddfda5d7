//! The groups of flags that several commands share.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use kumiki_app::{Definition, Fields, Launch, Loader, Playable, PlayedBy, Runner, Session};
use kumiki_replay::GameError;
use serde_json::Value;

use super::files;
use super::network::Network;
use crate::grid::collision;
use crate::logging::tell;

/// Files in place of the game's own.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Data {
    /// Play this Tiled map, and leave the player's saves alone
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
}

impl Data {
    pub(super) fn load<D: Definition>(
        &self,
        define: impl Fn() -> D + 'static,
    ) -> Result<Loader<D::Game>, GameError> {
        let mut loader = Loader::new(define, self.level.as_deref(), collision)?;
        if crate::dev::folder().is_some() {
            loader.develop();
        }
        Ok(loader)
    }
}

/// How a run starts.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Start {
    /// Files in place of the game's own.
    #[command(flatten)]
    pub data: Data,
    /// Seed of everything random
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Let the game's bot play
    #[arg(long)]
    pub autoplay: bool,
    /// Write a recording that `replay` can play
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl Start {
    pub(super) fn session<G: Playable>(&self, loader: &Loader<G>) -> Result<Session<G>, GameError> {
        let mut game = loader.new_game(self.seed)?;
        if let Some(path) = &self.load {
            let load = |save: Vec<u8>| Ok(kumiki_replay::load(&mut game, &save)?);
            if let Some(warning) = files::read("cannot load the save", path, load)? {
                tell(format_args!("warning: the save loads, but {warning}"));
            }
        }
        let player = if self.autoplay {
            PlayedBy::Bot
        } else {
            PlayedBy::People
        };
        Session::new(loader, game, player)
    }

    pub(super) fn begin_recording<G: Playable>(
        &self,
        session: &mut Session<G>,
    ) -> Result<(), GameError> {
        if let Some(path) = &self.record {
            if crate::dev::folder().is_some() {
                return Err(
                    "--record is not for `cargo kumiki dev`: each build would replace the file"
                        .into(),
                );
            }
            session
                .history
                .record(&session.game, files::create_recording(path)?)?;
        }
        Ok(())
    }
}

/// What every command that opens a window takes.
#[derive(Debug, Clone, Default, Args)]
#[non_exhaustive]
pub struct Window {
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    /// Start paused, with the inspector open
    #[arg(long, conflicts_with = "ticks")]
    pub inspect: bool,
    /// Save a PNG of the window after --ticks ticks, and quit
    #[arg(long, value_name = "FILE", requires = "ticks")]
    pub screenshot: Option<PathBuf>,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
}

impl Window {
    /// Opens the window on `session`. `headless` is what to suggest if there is no display.
    pub(super) fn open<G: Playable>(
        self,
        loader: Loader<G>,
        session: impl FnOnce() -> Result<Session<G>, GameError> + 'static,
        network: Network,
        (seed, output, headless): (u64, Output, &str),
    ) -> Result<(), GameError> {
        let mut launch = Launch::default();
        launch.seed = seed;
        launch.stop_at = self.ticks;
        launch.mute = self.mute;
        launch.inspect = self.inspect;
        let connect = move |runner: &mut Runner<G>| network.connect(runner);
        let report = move |runner: &Runner<G>, mut report| {
            Network::report(runner, &mut report);
            match output.json && !cfg!(target_arch = "wasm32") {
                true => output.print(&report),
                false => Ok(()),
            }
        };
        let opened = crate::window::open(loader, session, launch, self.screenshot, connect, report);
        opened.map_err(|error| match error {
            kumiki_macroquad::Error::NoDisplay { .. } => {
                format!("{error}; {headless} runs without one").into()
            }
            _ => error.into(),
        })
    }
}

/// How a run's result is printed.
#[derive(Debug, Clone, Copy, Default, Args)]
#[non_exhaustive]
pub struct Output {
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Output {
    pub(super) fn print(self, report: &Fields) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, report)?;
            writeln!(out)?;
        } else {
            for (name, value) in report.iter() {
                write_field(&mut out, name, value)?;
            }
        }
        out.flush()
    }
}

fn write_field(out: &mut impl Write, name: &str, value: &Value) -> io::Result<()> {
    let label = name.replace('_', " ");
    match value {
        Value::Null => Ok(()),
        Value::String(text) => writeln!(out, "{label:18}{text}"),
        Value::Array(items) => items
            .iter()
            .try_for_each(|item| write_field(out, name, item)),
        value => writeln!(out, "{label:18}{value}"),
    }
}
