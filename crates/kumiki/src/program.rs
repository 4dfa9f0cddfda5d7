//! From the start of the process to its exit status.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use kumiki_app::Definition;
use kumiki_replay::GameError;

use crate::cli::{Command, Play};
use crate::logging;

/// With no command, it plays.
#[derive(Debug, Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

/// Runs the game that `define` defines: in a window, or as its command line says.
///
/// `define` is called again for each reload, and may be called on any thread.
pub fn run<D: Definition>(define: impl Fn() -> D + Clone + Send + 'static) -> ExitCode {
    main(|| {
        // A page has no command line, so the linker leaves the parser and the other commands out of it.
        if cfg!(target_arch = "wasm32") {
            return Play::default().run(define);
        }
        let matches = Arguments::command().get_matches();
        let Arguments { command, play } = Arguments::from_arg_matches(&matches)?;
        command.unwrap_or(Command::Play(play)).run(define)
    })
}

/// Starts logging, does `work`, and reports its error. It is for a game with a [command line](crate::cli)
/// of its own.
pub fn main(work: impl FnOnce() -> Result<(), GameError>) -> ExitCode {
    logging::start();
    match work() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has seen enough, as `head` has.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            logging::tell(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
