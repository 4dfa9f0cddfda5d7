//! Lantern Run. This crate gives the rules, which are in `kumiki-rules`, to Kumiki's runner.

mod bot;
mod cli;
mod data;
mod examine;
mod format_1;
mod high_score;
mod lantern;
mod playable;
mod report;
mod screens;
mod settings;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // A page has no command line, so the linker leaves the parser and the other commands out of it.
    kumiki::main(|| match cfg!(target_arch = "wasm32") {
        true => kumiki::cli::Play::default().run(|| settings::lantern_run(data::Flags::default())),
        false => cli::Cli::parse().run(),
    })
}
