//! The command line that every game has, in parts that a game can add to.
//!
//! The types derive clap's traits, so a game flattens them into its own:
//!
//! ```no_run
//! use kumiki::clap::{self, Parser, Subcommand};
//! use kumiki::cli::{Command, Play};
//! # fn example<D: kumiki::Definition>(define: fn(bool) -> D) -> std::process::ExitCode {
//!
//! #[derive(Parser)]
//! #[command(args_conflicts_with_subcommands = true)]
//! struct Arguments {
//!     #[command(subcommand)]
//!     command: Option<OurCommand>,
//!     #[command(flatten)]
//!     play: Play,
//!     /// Doubles the enemies
//!     #[arg(long, global = true)]
//!     hard: bool,
//! }
//!
//! #[derive(Subcommand)]
//! enum OurCommand {
//!     #[command(flatten)]
//!     Standard(Command),
//!     /// Prints who made the game
//!     Credits,
//! }
//!
//! kumiki::main(|| {
//!     let Arguments { command, play, hard } = Arguments::parse();
//!     match command {
//!         None => play.run(move || define(hard)),
//!         Some(OurCommand::Standard(command)) => command.run(move || define(hard)),
//!         Some(OurCommand::Credits) => Ok(println!("The two of us")),
//!     }
//! })
//! # }
//! ```

mod arguments;
mod examine;
#[cfg(feature = "explore")]
mod explore;
mod files;
#[cfg_attr(
    any(not(feature = "net"), target_arch = "wasm32"),
    path = "no_network.rs"
)]
mod network;
mod play;
mod replay;
mod sim;

use clap::Subcommand;
use kumiki_app::Definition;
use kumiki_replay::GameError;

pub use arguments::{Data, Output, Start, Window};
#[cfg(feature = "explore")]
pub use explore::Explore;
pub use network::Network;
pub use play::Play;
pub use replay::Replay;
pub use sim::{Sim, Synctest};

/// The commands of every game.
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Open the game
    Play(Play),
    /// Run the game with no window, as fast as it goes
    Sim(Sim),
    /// As sim, but after each tick go back and run the latest ticks again, and compare
    Synctest(Synctest),
    /// Play a recording, or verify it with --headless
    Replay(Replay),
    /// Play by itself, to find crashes and goals that cannot be reached
    #[cfg(feature = "explore")]
    Explore(Explore),
    /// List the problems in the game's files. `explore` finds wrong names in its code
    Check(Data),
    /// Write the game's prefabs into its Tiled project, as classes
    Tiled {
        /// The project [default: the one among the assets]
        project: Option<std::path::PathBuf>,
    },
}

impl Command {
    /// Does it, for the game that `define` defines.
    ///
    /// # Errors
    /// If a file is bad, a check fails, or the game does.
    pub fn run<D: Definition>(
        self,
        define: impl Fn() -> D + Clone + Send + 'static,
    ) -> Result<(), GameError> {
        match self {
            Self::Play(play) => play.run(define),
            Self::Sim(sim) => sim.run(define),
            Self::Synctest(synctest) => synctest.run(define),
            Self::Replay(replay) => replay.run(define),
            #[cfg(feature = "explore")]
            Self::Explore(explore) => explore.run(define),
            Self::Check(data) => examine::check(data.load(define)),
            Self::Tiled { project } => examine::tiled(&Data::default().load(define)?, project),
        }
    }
}
