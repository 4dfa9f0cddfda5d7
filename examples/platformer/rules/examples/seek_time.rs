//! Measures a history: its memory, and the time of a seek after ten minutes of play and after an hour.
//!
//! `cargo run --release --example seek_time`

#![expect(clippy::disallowed_types, reason = "it times ticks from outside them")]

use std::time::{Duration, Instant};

use kumiki_app::replay::{GameError, History};
use kumiki_app::{Loader, Playable};
use kumiki_collide::Grid;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

fn main() -> Result<(), GameError> {
    let loader = Loader::new(platformer_rules::foxfire, None, || Box::new(Grid::new()))?;
    for minutes in [10, 60] {
        let (mut game, ticks) = (loader.new_game(0)?, minutes * 3600);
        let before = kumiki_heap::thread_counts();
        let mut history = History::new(&game, 32_000_000)?;
        for _ in 0..ticks {
            let inputs = game.autoplay().unwrap_or_default();
            history.step(&mut game, inputs)?;
        }
        let megabytes = (kumiki_heap::thread_counts() - before).net_bytes() as f64 / 1e6;

        let mut slowest = Duration::ZERO;
        for nth in 0..1000 {
            let start = Instant::now();
            history.seek(&mut game, (nth * 7919 % ticks) as u64)?;
            slowest = slowest.max(start.elapsed());
        }
        println!("{minutes} minutes: {megabytes:.1} MB, and the slowest seek took {slowest:.1?}");
    }
    Ok(())
}
