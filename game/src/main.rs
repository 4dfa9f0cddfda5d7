//! Lantern Run. This crate picks the services and runs the rules, which are in `kumiki-rules`.

mod bot;
mod cli;
mod commands;
mod data;
mod logging;
mod overwrite;
mod recording;
mod report;
mod session;
mod simulation;
mod window;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

fn main() -> ExitCode {
    logging::start();
    // A page has no command line, so the linker leaves the parser and the other commands out of it.
    let outcome = if cfg!(target_arch = "wasm32") {
        commands::play(cli::Play::default())
    } else {
        commands::run(cli::Cli::parse().command())
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has seen enough, as `head` has.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            logging::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
