//! Seeded random programs give the same log on the crate as on a naive model of the contract.
//!
//! Both sides ask an identically seeded [`Script`] what to do at every step and in every handler,
//! so the first difference in order or in data sends their logs apart for good.

mod naive;
mod real;
mod returning;
mod script;

use naive::Naive;
use real::Real;
use script::{Script, Step};

fn compare(seed: u64) -> kumiki_actor::Stats {
    let mut director = Script::new(seed);
    let (mut real, mut naive) = (Real::new(seed), Naive::new(seed));
    for number in 0..60 {
        director.born = real.game.script.born;
        for step in director.steps() {
            // A sweep's order of actors is that of a query, which a naive model cannot know.
            let order = matches!(step, Step::Sweep(_)).then(|| real.query_order());
            real.step(step);
            naive.step(step, order);
        }
        let (got, expected) = (real.game.script.take_log(), naive.script.take_log());
        if let Some(at) =
            (0..got.len().max(expected.len())).find(|&n| got.get(n) != expected.get(n))
        {
            let (got, expected) = (got.get(at), expected.get(at));
            panic!("seed {seed}, step {number}, entry {at}: {got:?}, not {expected:?}");
        }
        assert_eq!(real.state(), naive.state(), "seed {seed}, step {number}");
    }
    real.actors.stats()
}

#[test]
fn random_programs_give_the_same_log_as_the_naive_model() {
    let all = Vec::from_iter((0..160).map(compare));
    let reached = |count: fn(&kumiki_actor::Stats) -> u64| all.iter().any(|stats| count(stats) > 0);
    assert!(reached(|stats| stats.dropped) && reached(|stats| stats.unhandled));
    assert!(reached(|stats| stats.refused_actors) && reached(|stats| stats.refused_messages));
    assert!(reached(|stats| stats.refused_timers) && reached(|stats| stats.refused_changes));
    assert!(reached(|stats| stats.overruns));
}
