//! Times a rollback of 8 ticks at every tick of the bot's run, and prints the figures of each room.
//!
//! `cargo run --release -p dungeon-rules --example rollback`

#![expect(clippy::disallowed_types, reason = "it times the rules from outside")]

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use dungeon_rules::emberkeep;
use kumiki_app::replay::{GameError, Pass, Ring, Simulation};
use kumiki_app::{Loader, Outcome, Playable};

const DEPTH: usize = 8;
/// The quickest of so many tries counts, which leaves out what other programs cost.
const TRIES: usize = 3;

fn main() -> Result<(), GameError> {
    let loader = Loader::new(emberkeep, None, || Box::new(kumiki_collide::Grid::new()))?;
    let (mut game, mut shown) = (loader.new_game(0)?, loader.new_game(0)?);
    let mut states = Ring::new(&game, DEPTH + 1)?;
    let mut inputs = Vec::new();
    let mut rooms = BTreeMap::<String, Vec<Duration>>::new();

    while game.outcome() == Outcome::Playing {
        states.keep(&game)?;
        let input = game.autoplay().ok_or("the game has no bot")?;
        game.step(&input, Pass::Live);
        inputs.push(input);
        let Some(first) = inputs.len().checked_sub(DEPTH) else {
            continue;
        };

        let mut quickest = Duration::MAX;
        for _ in 0..TRIES {
            let start = Instant::now();
            shown.restore(states.get(first as u64)?)?;
            for input in &inputs[first..] {
                shown.step(input, Pass::Live);
            }
            // Over a network, each confirmed tick is hashed and kept too.
            black_box(shown.hash()?);
            states.keep(&shown)?;
            quickest = quickest.min(start.elapsed());
        }
        assert_eq!(shown.hash()?, game.hash()?);
        let times = rooms.entry(game.room().to_owned()).or_default();
        times.push(quickest);
    }

    for (room, mut times) in rooms {
        times.sort_unstable();
        let [median, slow, worst] =
            [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
        println!("{room:8} median {median:.0?}, 99th percentile {slow:.0?}, worst {worst:.1?}");
    }
    Ok(())
}
