//! Playing from a script, with no window.

use kumiki_replay::{GameError, Pass, Simulation, SyncTest};
use platformer_rules::{Buttons, Data, Game};
use serde_json::{Value, json};

/// Written by the example `find_route`. Each letter is six ticks.
pub const AUTOPLAY: &str = include_str!("../autoplay.txt");

pub fn script(text: &str) -> Vec<Buttons> {
    text.chars().filter_map(Buttons::from_letter).flat_map(|buttons| [buttons; 6]).collect()
}

/// A `depth` of 0 never goes back.
pub fn run(data: &Data, script: &[Buttons], depth: u8, json: bool) -> Result<(), GameError> {
    let mut game = Game::new(data);
    let mut test = SyncTest::new(&game, depth.into())?;
    let before = kumiki_heap::thread_counts();
    while game.world.progress.won.is_none() && game.ticks() < 36_000 {
        let buttons = script.get(game.ticks() as usize).copied().unwrap_or_default();
        match depth {
            0 => game.step(&buttons, Pass::Live),
            _ => test.step(&mut game, buttons)?,
        }
    }
    let allocations = (kumiki_heap::thread_counts() - before).allocations;
    let mut report = report(&game)?;
    (report["heap_allocations"], report["rollbacks"]) =
        (allocations.into(), test.rollbacks().into());
    match json {
        true => println!("{report}"),
        false => println!("{} after {} ticks", report["outcome"], report["ticks"]),
    }
    Ok(())
}

pub fn report(game: &Game) -> Result<Value, GameError> {
    let progress = &game.world.progress;
    Ok(json!({
        "ticks": game.ticks(),
        "outcome": if progress.won.is_some() { "won" } else { "playing" },
        "progress": progress,
        "fox": game.fox().1,
        "state_hash": format!("{:016x}", game.hash()?),
    }))
}
