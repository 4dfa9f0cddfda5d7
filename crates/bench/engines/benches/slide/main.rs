//! 1,000 boxes walk and jump for a tick over a level of 256 by 256 tiles. In `slide_solids` there are 1,000
//! moving platforms and crates as well, and moving those is timed too.

mod kumiki;
#[cfg(feature = "rapier")]
mod rapier;
mod scene;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use scene::{Block, Contender, Level, Walker};

/// The boxes start afresh after so many ticks, so that a fast contender's do not gather at the bottom of the level.
const TICKS: u64 = 300;

/// Checks that every box stays out of the walls and, within a tenth, travels as far as `expected`. Returns how far.
fn measure<C: Contender>(
    criterion: &mut Criterion,
    case: &str,
    level: &Level,
    blocks: &[Block],
    expected: Option<f32>,
) -> f32 {
    let mut contender = C::new(level, blocks);
    let mut crowd = Walker::crowd();
    for tick in 1..=TICKS {
        contender.advance(blocks, tick);
        for walker in &mut crowd {
            walker.tick(&contender);
            assert!(
                !level.holds(walker.center),
                "{} is in a wall at {:?}",
                C::NAME,
                walker.center
            );
        }
    }
    let travelled = crowd.iter().map(|walker| walker.travelled).sum::<f32>() / crowd.len() as f32;
    println!(
        "{case}/{}: a box travels {travelled:.0} pixels in {TICKS} ticks",
        C::NAME
    );
    assert!(expected.is_none_or(|expected| (travelled / expected - 1.0).abs() < 0.1));

    let mut tick = TICKS;
    criterion
        .benchmark_group(case)
        .bench_function(C::NAME, |bencher| {
            bencher.iter_custom(|iterations| {
                let mut total = Duration::ZERO;
                for _ in 0..iterations {
                    if tick % TICKS == 0 {
                        crowd = Walker::crowd();
                    }
                    tick += 1;
                    let start = Instant::now();
                    contender.advance(blocks, tick);
                    crowd.iter_mut().for_each(|walker| walker.tick(&contender));
                    black_box(&crowd);
                    total += start.elapsed();
                }
                total
            });
        });
    travelled
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(30)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(4))
        .configure_from_args();
    let level = Level::new();
    for (case, blocks) in [("slide", Vec::new()), ("slide_solids", Block::all())] {
        let _ours = measure::<kumiki::Kumiki>(&mut criterion, case, &level, &blocks, None);
        #[cfg(feature = "rapier")]
        measure::<rapier::Rapier>(&mut criterion, case, &level, &blocks, Some(_ours));
    }
    criterion.final_summary();
}
