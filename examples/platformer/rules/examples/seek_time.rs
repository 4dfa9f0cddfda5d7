//! Measures a history: its memory, and the time of a seek after ten minutes of play and after an hour.
//!
//! `cargo run --release --example seek_time`

use std::path::Path;
use std::time::{Duration, Instant};

use kumiki_level::Source;
use kumiki_replay::{GameError, History};
use platformer_rules::{Buttons, Data, Game};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

fn main() -> Result<(), GameError> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets");
    let data = Data::load(&Source::disk(), &assets, "woods.tmx").into_result()?;
    let letters = include_str!("../../window/autoplay.txt").chars();
    let script = letters.filter_map(Buttons::from_letter).flat_map(|it| [it; 6]).cycle();

    for minutes in [10, 60] {
        let (mut game, ticks) = (Game::new(&data), minutes * 3600);
        let before = kumiki_heap::thread_counts();
        let mut history = History::new(&game, 32_000_000)?;
        script.clone().take(ticks).try_for_each(|it| history.step(&mut game, it))?;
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
