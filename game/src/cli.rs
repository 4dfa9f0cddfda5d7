//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use kumiki_rules::StressLoad;

/// Lantern Run, a shoot-'em-up built from the Kumiki crates. With no command, it plays.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

impl Cli {
    pub(crate) fn command(self) -> Command {
        self.command.unwrap_or(Command::Play(self.play))
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Open the game. Files named by path reload when saved
    Play(Play),
    /// Run the rules with no window, as fast as they go
    Sim(Sim),
    /// As sim, but after each tick go back and run the latest ticks again, and compare
    Synctest(Synctest),
    /// Play a recording, or verify it with --headless
    Replay(Replay),
    /// Run a steady scene of many actors and bullets
    Stress(Stress),
    /// List every problem in the levels, the prefabs and the wiring
    Check(DataPaths),
    /// Print what the loader reads from any Tiled map, as JSON
    Level {
        /// A map saved by Tiled as .tmx
        file: PathBuf,
    },
    /// Print which components respond to which messages, in order
    Wiring {
        /// Print a Mermaid diagram
        #[arg(long)]
        mermaid: bool,
    },
}

/// Files that replace the embedded ones.
#[derive(Debug, Clone, Default, Args)]
pub(crate) struct DataPaths {
    /// Use this one Tiled map in place of the three stages
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// Use this file or folder in place of the embedded prefabs
    #[arg(long, value_name = "PATH")]
    pub(crate) prefabs: Option<PathBuf>,
}

/// What `play` and `sim` both need to start a game.
#[derive(Debug, Default, Args)]
pub(crate) struct Run {
    #[command(flatten)]
    pub(crate) data: DataPaths,
    /// Seed of everything random
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
    /// Let the bot play
    #[arg(long)]
    pub(crate) autoplay: bool,
    /// Write a recording that `replay` can play
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    pub(crate) load: Option<PathBuf>,
}

/// What every command that opens a window takes.
#[derive(Debug, Default, Args)]
pub(crate) struct Window {
    /// Start with the sound off
    #[arg(long)]
    pub(crate) mute: bool,
    /// Save a PNG of the window after --ticks ticks, and quit
    #[arg(long, value_name = "FILE", requires = "ticks")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
}

#[derive(Debug, Default, Args)]
pub(crate) struct Play {
    #[command(flatten)]
    pub(crate) run: Run,
    #[command(flatten)]
    pub(crate) window: Window,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Debug, Args)]
pub(crate) struct Sim {
    #[command(flatten)]
    pub(crate) run: Run,
    /// Run until this tick, whatever the outcome [default: to the outcome, 108000 at most]
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
    /// Save the game when it stops
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Debug, Args)]
pub(crate) struct Synctest {
    /// How many ticks to go back each time
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=600))]
    pub(crate) depth: u16,
    #[command(flatten)]
    pub(crate) sim: Sim,
}

#[derive(Debug, Args)]
pub(crate) struct Replay {
    /// A file written by --record
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) data: DataPaths,
    /// Start at this tick. With --headless, stop there too
    #[arg(long, value_name = "N")]
    pub(crate) seek: Option<u64>,
    /// Verify it with no window
    #[arg(long, conflicts_with = "screenshot")]
    pub(crate) headless: bool,
    #[command(flatten)]
    pub(crate) window: Window,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Debug, Args)]
pub(crate) struct Stress {
    /// How many actors to keep alive
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = up_to(StressLoad::MAX_ACTORS))]
    pub(crate) actors: u32,
    /// How many bullets to keep flying
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = up_to(StressLoad::MAX_BULLETS))]
    pub(crate) bullets: u32,
    /// Seed of everything random
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
    /// Use this file or folder in place of the embedded prefabs
    #[arg(long, value_name = "PATH")]
    pub(crate) prefabs: Option<PathBuf>,
    /// Run with no window, for 600 ticks unless --ticks says otherwise
    #[arg(long, conflicts_with = "screenshot")]
    pub(crate) headless: bool,
    #[command(flatten)]
    pub(crate) window: Window,
    #[command(flatten)]
    pub(crate) output: Output,
}

/// How a run's result is printed.
#[derive(Debug, Default, Clone, Copy, Args)]
pub(crate) struct Output {
    /// Print the result as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Also list the actors that are alive at the end
    #[arg(long)]
    pub(crate) list_actors: bool,
}

fn up_to(limit: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let count = text.parse().ok().filter(|&count| count <= limit);
        count.ok_or_else(|| format!("give a whole number from 0 up to the limit of {limit}"))
    }
}
