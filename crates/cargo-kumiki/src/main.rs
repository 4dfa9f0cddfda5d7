#![doc = include_str!("../README.md")]

mod cargo;
mod dev;
mod new;
mod web;

use std::env;
use std::process::ExitCode;

use clap::Parser;

/// Starts a Kumiki game, changes its code while it runs, and builds its web page
#[derive(Debug, Parser)]
#[command(bin_name = "cargo kumiki", version)]
enum Command {
    /// Write a small game to start from, in a new folder
    New(new::New),
    /// Run the game, and carry it over to a new build whenever its code is saved
    Dev(dev::Dev),
    /// Build the game's web page, and a zip of it for itch.io
    Web(web::Web),
}

fn main() -> ExitCode {
    // Cargo passes on the name of its subcommand.
    let mut arguments = Vec::from_iter(env::args_os());
    if arguments.get(1).is_some_and(|first| first == "kumiki") {
        arguments.remove(1);
    }
    let done = match Command::parse_from(arguments) {
        Command::New(new) => new.run(),
        Command::Dev(dev) => dev.run(),
        Command::Web(web) => web.run(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
