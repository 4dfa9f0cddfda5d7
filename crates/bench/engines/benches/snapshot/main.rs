//! Snapshots of 5,000 actors into a ring of 8, and going back to one. The `_10x` cases have ten times the actors.

#[cfg(feature = "bevy_ggrs")]
mod bevy;
mod kumiki;
mod scene;

use std::time::{Duration, Instant};

use criterion::Criterion;
use scene::{ACTORS, Contender, RING};

/// Times `work`, but not what is done to `prepare` each run of it.
fn time<C: Contender>(
    criterion: &mut Criterion,
    case: &str,
    contender: &mut C,
    prepare: impl Fn(&mut C),
    work: impl Fn(&mut C),
) {
    let mut once = || {
        prepare(contender);
        let start = Instant::now();
        work(contender);
        start.elapsed()
    };
    criterion
        .benchmark_group(case)
        .bench_function(C::NAME, |bencher| {
            bencher.iter_custom(|iterations| (0..iterations).map(|_| once()).sum());
        });
}

/// Checks that going back undoes all that happened, and gives the sum of the state for others to match.
fn check<C: Contender>(actors: u32) -> u64 {
    let mut contender = C::new(actors);
    for _ in 0..2 * RING {
        contender.move_all();
        contender.save();
    }
    let saved = contender.sum();
    contender.move_all();
    contender.replace_some(actors);
    assert_ne!(contender.sum(), saved, "{} changed nothing", C::NAME);
    contender.load();
    assert_eq!(contender.sum(), saved, "{} did not go back", C::NAME);
    saved
}

fn measure<C: Contender>(criterion: &mut Criterion, actors: u32, suffix: &str) {
    assert_eq!(check::<C>(actors), check::<kumiki::Kumiki>(actors));
    let case = |name| format!("snapshot_{name}{suffix}");
    let contender = &mut C::new(actors);
    contender.save();
    let churn = |it: &mut C| {
        it.move_all();
        it.replace_some(actors);
    };
    time(criterion, &case("save"), contender, C::move_all, C::save);
    time(criterion, &case("load"), contender, churn, C::load);
    time(
        criterion,
        &case("load_still"),
        contender,
        C::move_all,
        C::load,
    );
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    measure::<kumiki::Kumiki>(&mut criterion, ACTORS, "");
    #[cfg(feature = "bevy_ggrs")]
    measure::<bevy::BevyGgrs>(&mut criterion, ACTORS, "");
    measure::<kumiki::Kumiki>(&mut criterion, 10 * ACTORS, "_10x");
    criterion.final_summary();
}
