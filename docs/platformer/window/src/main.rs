//! Foxfire: a fox carries a flame up a mountain.

mod app;
mod controls;
mod headless;
mod media;
mod screens;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use kumiki_level::{Live, Source};
use kumiki_macroquad::Config;
use kumiki_replay::GameError;
use platformer_rules::Data;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// A small platformer. With no command, it opens the game.
#[derive(Default, Parser)]
struct Options {
    /// Starts in this room, and loads it again whenever it is saved.
    #[arg(long, global = true, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Presses the buttons that take the shipped rooms to the ending.
    #[arg(long, global = true)]
    autoplay: bool,
    /// Prints how the game stood when it stopped, as JSON.
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Clone, Copy, Subcommand)]
enum Command {
    /// Plays with no window, until the ending or for ten minutes of the game's time.
    Sim,
    /// As sim, but after each tick it goes back, and checks that the same ticks end the same.
    Synctest {
        /// How many ticks to go back.
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..))]
        depth: u8,
    },
}

fn run(options: Options) -> Result<(), GameError> {
    let assets = kumiki_level::embed!("$CARGO_MANIFEST_DIR/../assets");
    let source = if options.level.is_some() { Source::disk() } else { assets.clone() };
    let level = options.level.unwrap_or("woods.tmx".into());
    let first = level.file_name().unwrap_or_default().display().to_string();
    let folder = level.parent().unwrap_or(Path::new("")).to_owned();
    let media = media::Media::new(source.clone(), folder.clone());
    let data = Live::new(move || Data::load(&source, &folder, &first))?;
    let script = headless::script(if options.autoplay { headless::AUTOPLAY } else { "" });

    match options.command {
        Some(Command::Sim) => headless::run(data.get(), &script, 0, options.json),
        Some(Command::Synctest { depth }) => {
            headless::run(data.get(), &script, depth, options.json)
        }
        None => {
            let config = Config::new("foxfire", [320, 180]).title("Foxfire").whole_scale();
            Ok(kumiki_macroquad::run(config.window_size([1280, 720]), move |setup| {
                controls::bind(setup.input);
                media::load(setup, &assets)?;
                app::App::new(setup, data, media, script, options.json)
            })?)
        }
    }
}

fn main() -> ExitCode {
    // A page has no command line.
    let options = if cfg!(target_arch = "wasm32") { Options::default() } else { Options::parse() };
    let outcome = run(options).inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
