//! Moves circles and lists every touching pair, and casts long rays among them.

mod contenders;
mod rays;
mod scene;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

use contenders::{Broccoli, Contender, Kumiki, Parry, Rstar};
use criterion::Criterion;
use kumiki_collide::Pair;
use scene::Scene;

/// The peers work in `f32`, so they may differ by this much, and over a pair that is no deeper.
const ROUNDING: f32 = 1e-3;

struct Run<C> {
    scene: Scene,
    contender: C,
    pairs: Vec<Pair>,
}

impl<C: Contender> Run<C> {
    fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            contender: C::new(&scene.circles),
            pairs: Vec::new(),
        }
    }

    fn tick(&mut self) {
        self.scene.advance();
        self.pairs.clear();
        self.contender.pairs(&self.scene.circles, &mut self.pairs);
        black_box(&self.pairs);
    }

    /// The normal and depth of each pair after a few ticks, with the lower id first.
    fn answer(&mut self) -> BTreeMap<[u64; 2], [f32; 3]> {
        (0..3).for_each(|_| self.tick());
        let answer = BTreeMap::from_iter(self.pairs.iter().map(
            |&Pair {
                 a,
                 b,
                 normal: [x, y],
                 depth,
                 ..
             }| {
                if a < b {
                    ([a, b], [x, y, depth])
                } else {
                    ([b, a], [-x, -y, depth])
                }
            },
        ));
        assert_eq!(
            answer.len(),
            self.pairs.len(),
            "{} lists a pair twice",
            C::NAME
        );
        answer
    }
}

fn measure<C: Contender>(criterion: &mut Criterion, case: &str, scene: &Scene) {
    let mut run = None;
    criterion
        .benchmark_group(case)
        .bench_function(C::NAME, |bencher| {
            let run = run.get_or_insert_with(|| checked::<C>(scene));
            bencher.iter(|| run.tick());
        });
}

/// A run that has been seen to find what Kumiki finds.
fn checked<C: Contender>(scene: &Scene) -> Run<C> {
    let mut run = Run::<C>::new(scene);
    let (theirs, ours) = (run.answer(), Run::<Kumiki>::new(scene).answer());
    assert!(
        ours.len() > scene.circles.len() / 10,
        "the scene has too few pairs to mean anything"
    );
    for ids in ours.keys().chain(theirs.keys()) {
        let agree = match (ours.get(ids), theirs.get(ids)) {
            (Some(ours), Some(theirs)) => ours
                .iter()
                .zip(theirs)
                .all(|(a, b)| (a - b).abs() < ROUNDING),
            (one, other) => one.or(other).is_some_and(|[_, _, depth]| *depth < ROUNDING),
        };
        assert!(
            agree,
            "for {ids:?}, {} finds {:?} and Kumiki {:?}",
            C::NAME,
            theirs.get(ids),
            ours.get(ids)
        );
    }
    run
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(30)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    let cases = [
        ("collide_1k", Scene::even(1000)),
        ("collide_10k", Scene::even(10_000)),
        ("collide_100k", Scene::even(100_000)),
        ("collide_uneven", Scene::uneven(10_000)),
    ];
    for (case, scene) in &cases {
        measure::<Kumiki>(&mut criterion, case, scene);
        measure::<Parry>(&mut criterion, case, scene);
        measure::<Broccoli>(&mut criterion, case, scene);
        measure::<Rstar>(&mut criterion, case, scene);
    }
    rays::measure(&mut criterion, &Scene::even(100_000));
    criterion.final_summary();
}
