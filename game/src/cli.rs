//! The commands and flags that Lantern Run adds to those of every game.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use kumiki::cli::{Output, Play, Sim, Window};
use kumiki_replay::GameError;
use kumiki_rules::StressLoad;

use crate::data::Flags;
use crate::examine;
use crate::settings::lantern_run;

const STRESS_TICKS: u64 = 600;

/// Lantern Run, a shoot-'em-up built from the Kumiki crates. With no command, it plays.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
    /// Use this file or folder in place of the game's prefabs
    #[arg(long, value_name = "PATH", global = true)]
    prefabs: Option<PathBuf>,
    /// Also list the actors that are alive at the end
    #[arg(long, global = true)]
    list_actors: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Standard(kumiki::cli::Command),
    /// Run a steady scene of many actors and bullets
    Stress(Stress),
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

impl Cli {
    pub(crate) fn run(self) -> Result<(), GameError> {
        let flags = Flags {
            prefabs: self.prefabs,
            list_actors: self.list_actors,
            stress: None,
        };
        match self.command {
            None => self.play.run(move || lantern_run(flags.clone())),
            Some(Command::Standard(command)) => command.run(move || lantern_run(flags.clone())),
            Some(Command::Stress(stress)) => stress.run(flags),
            Some(Command::Level { file }) => examine::level(&file),
            Some(Command::Wiring { mermaid }) => examine::wiring(mermaid),
        }
    }
}

#[derive(Debug, Args)]
struct Stress {
    /// How many actors to keep alive
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = up_to(StressLoad::MAX_ACTORS))]
    actors: u32,
    /// How many bullets to keep flying
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = up_to(StressLoad::MAX_BULLETS))]
    bullets: u32,
    /// Seed of everything random
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Run with no window, for 600 ticks unless --ticks says otherwise
    #[arg(long, conflicts_with = "screenshot")]
    headless: bool,
    #[command(flatten)]
    window: Window,
    #[command(flatten)]
    output: Output,
}

impl Stress {
    /// A stress scene is the same game on other data, so `sim` and `play` run it.
    fn run(self, mut flags: Flags) -> Result<(), GameError> {
        flags.stress = Some(StressLoad {
            actors: self.actors,
            bullets: self.bullets,
        });
        let define = move || lantern_run(flags.clone());
        if self.headless {
            let mut sim = Sim::default();
            sim.start.seed = self.seed;
            sim.ticks = self.window.ticks.or(Some(STRESS_TICKS));
            sim.output = self.output;
            sim.run(define)
        } else {
            let mut play = Play::default();
            play.start.seed = self.seed;
            play.window = self.window;
            play.output = self.output;
            play.run(define)
        }
    }
}

fn up_to(limit: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let count = text.parse().ok().filter(|&count| count <= limit);
        count.ok_or_else(|| format!("give a whole number from 0 up to the limit of {limit}"))
    }
}
