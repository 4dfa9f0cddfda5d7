//! Times all that a player or a designer waits for in Foxfire, and again with rooms ten times as wide.
//!
//! `cargo run --release -p platformer --features waits --example waits`
//!
//! For a browser, see `tests/waits.mjs`. The canvas, the sound and the storage are the real ones. A wait
//! that ends in a frame includes drawing that frame, up to OpenGL's draw calls.

mod stage;
mod widen;

use std::io::Write;
use std::time::Duration;

use kumiki::backend::{Config, Console, now};
use kumiki::prelude::{App, Assets, ExitCode, Key};
use kumiki::replay::{self, GameError};
use kumiki::services::Storage;
use kumiki::{Loader, PlayedBy, Screen, Session};
use platformer_rules::Progress;

use crate::stage::{Foxfire, Stage};

const ROOMS: [&str; 3] = ["cave", "peak", "woods"];
/// The ticks in which the game stays in a room, until it has entered each three times.
const STAY: u64 = 120;
const ENTRIES: u64 = 9;
const MINUTE: u64 = 3600;

fn main() -> ExitCode {
    // On the desktop, this starts the clock. A page's has run since it was asked for.
    now();
    kumiki::main(|| {
        let config = Config::new("foxfire-waits", [320, 180]).window_size([1280, 720]);
        Ok(stage::run(config, async |mut stage| {
            print("opening the window", vec![now()])?;
            let usual = Loader::new(platformer_rules::foxfire, None, kumiki::collision)?;
            for times in [1, 10] {
                say(&format!("{times} times Foxfire's size"))?;
                let assets = widen::rooms(usual.assets(), times)?;
                play(&mut stage, &assets).await?;
                rewind(&assets)?;
            }
            Ok(())
        })?)
    })
}

fn load(assets: &Assets) -> Result<Loader<Foxfire>, GameError> {
    let assets = assets.clone();
    Loader::new(move || touring(assets.clone()), None, kumiki::collision)
}

/// Foxfire, going from room to room by itself.
fn touring(assets: Assets) -> App<Progress> {
    let mut app = platformer_rules::with_assets(assets);
    // The game leaves it out of a page.
    app.route(include_bytes!("../../rules/route.kumiki"));
    app.each_tick(|actors, game| {
        let (entries, since) = (actors.tick() / STAY, actors.tick() % STAY);
        if entries < ENTRIES && since == STAY / 2 {
            game.go_to(ROOMS[entries as usize % ROOMS.len()], "");
        }
    });
    app
}

async fn play(stage: &mut Stage, assets: &Assets) -> Result<(), GameError> {
    // A player who comes back has progress, which the title reads and a new game has to keep.
    let loader = load(assets)?;
    let mut earlier = Session::new(&loader, loader.new_game(1)?, PlayedBy::People)?;
    earlier.step(&[])?;
    let save = replay::save(&earlier.game)?;
    stage.saves.save("continue", &save)?;
    drop(earlier);
    say(&format!("  a save has {} bytes", save.len()))?;

    let start = now();
    let mut runner = stage.start(load(assets)?)?;
    let started = now() - start;
    let runner = &mut runner;
    print("starting", vec![started + stage.draw(runner).await])?;

    print("continuing", vec![stage.tap(runner, Key::Enter).await])?;
    for key in [Key::R, Key::Down] {
        stage.tap(runner, key).await;
    }
    print("a new game", vec![stage.tap(runner, Key::Enter).await])?;
    assert_eq!(runner.screen(), Screen::Playing);

    // Each of these is the slowest frame of a stretch of play in which the thing happens once.
    let mut times = Vec::new();
    for _ in 0..ENTRIES {
        times.push(stage.slowest_frame(runner, STAY).await);
    }
    print("entering a room", times)?;
    let mut times = Vec::new();
    for _ in 0..5 {
        times.push(stage.slowest_frame(runner, MINUTE / 2).await);
    }
    print("an automatic save", times)?;

    let mut times = Vec::new();
    for _ in 0..5 {
        times.push(stage.tap(runner, Key::F1).await);
        assert!(runner.inspector().is_open());
        stage.tap(runner, Key::F1).await;
    }
    print("opening the inspector", times)?;
    print("pausing", vec![stage.tap(runner, Key::Escape).await])?;

    assert_ne!(stage.saves.load("continue")?, Some(save));
    for name in ["continue", "earlier-1"] {
        stage.saves.remove(name)?;
    }
    runner.loader().check_mistakes()
}

/// Plays for ten minutes, and then goes back.
fn rewind(assets: &Assets) -> Result<(), GameError> {
    let loader = load(assets)?;
    let mut session = Session::new(&loader, loader.new_game(0)?, PlayedBy::Bot)?;
    let ticks = 10 * MINUTE;
    for _ in 0..ticks {
        session.step(&[])?;
    }
    let Session { game, history, .. } = &mut session;

    let start = now();
    history.rerun(game, loader.new_game(0)?)?;
    print("ten minutes' input again", vec![now() - start])?;

    let mut times = Vec::new();
    for nth in 0..100 {
        let start = now();
        history.seek(game, nth * 7919 % ticks)?;
        times.push(now() - start);
    }
    print("a seek in ten minutes", times)
}

fn print(wait: &str, mut times: Vec<Duration>) -> Result<(), GameError> {
    times.sort_unstable();
    let [median, worst] =
        [times.len() / 2, times.len() - 1].map(|nth| times[nth].as_secs_f64() * 1e3);
    let count = times.len();
    say(&format!(
        "  {wait:26}{median:8.1} ms, and {worst:8.1} ms at worst of {count}"
    ))
}

/// In one write, which a browser's console takes for a line.
fn say(line: &str) -> Result<(), GameError> {
    Ok(Console.write_all(format!("{line}\n").as_bytes())?)
}
