//! `replay`, which shows or verifies a recording.

use std::path::PathBuf;

use clap::Args;
use kumiki_app::{Definition, Playable, Session, caveat};
use kumiki_replay::{Error, GameError, Recording};

use super::arguments::{Data, Output, Window};
use super::files::{self, PNG, RECORDING};
use super::network::Network;
use crate::logging::tell;

/// The flags of `replay`.
#[derive(Debug, Clone, Args)]
#[non_exhaustive]
pub struct Replay {
    /// A file written by --record
    pub file: PathBuf,
    /// The files that it was made with.
    #[command(flatten)]
    pub data: Data,
    /// Start at this tick. With --headless, stop there too
    #[arg(long, value_name = "N")]
    pub seek: Option<u64>,
    /// Verify it with no window
    #[arg(long, conflicts_with = "screenshot")]
    pub headless: bool,
    /// Its window.
    #[command(flatten)]
    pub window: Window,
    /// What it prints.
    #[command(flatten)]
    pub output: Output,
}

impl Replay {
    /// Plays the recording in the game that `define` defines.
    ///
    /// # Errors
    /// If it cannot be read, other rules or data made it, or a tick ends on another hash.
    pub fn run<D: Definition>(self, define: impl Fn() -> D + 'static) -> Result<(), GameError> {
        files::check_writable([(PNG, &self.window.screenshot), (RECORDING, &None)])?;
        let recording = files::read("cannot read the recording", &self.file, parse::<D::Game>)?;
        let loader = self.data.load(define)?;
        let (first, last) = recording.ticks().into_inner();
        let seek = self.seek.unwrap_or(first);
        if !(first..=last).contains(&seek) {
            let span = format!("the recording runs from tick {first} to tick {last}");
            return Err(format!("there is no tick {seek}: {span}").into());
        }
        let mut session = Session::replay(&loader, &recording)?;
        if let Some(caveat) = caveat(&recording) {
            tell(format_args!("note: {caveat}"));
        }
        session.history.seek(&mut session.game, seek)?;
        if !self.headless {
            let how = (recording.origin.seed, self.output, "--headless");
            return self
                .window
                .open(loader, || Ok(session), Network::default(), how);
        }

        let stop = self.window.ticks.or(self.seek).unwrap_or(last);
        while session.ticks() < stop && !session.has_run_out() {
            session.step(&[])?;
        }
        loader.check_mistakes()?;
        let ticks = session.ticks() - first;
        tell(format_args!("all {ticks} ticks agree with the recording"));
        Ok(self.output.print(&session.report()?)?)
    }
}

fn parse<G: Playable>(bytes: Vec<u8>) -> Result<Recording, GameError> {
    G::parse_recording(&bytes).map_err(|error| match error.downcast_ref() {
        Some(Error::NotARecording) => format!("{error}; --record writes one").into(),
        _ => error,
    })
}
