//! kumiki-actor beside its peers. Every contender's result is checked against one worked out with
//! no messages at all.

mod ask;
mod bevy;
mod boxed;
mod evenio;
mod kumiki;
mod scene;
mod sweep;

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};

use crate::scene::{ACTORS, Contender, Letter, Workload};

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = batch, mixed, sparse, ask::ask, sweep::sweep
}
criterion_main!(benches);

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// In every case, one pass reaches each actor once.
fn group<'a>(criterion: &'a mut Criterion, case: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(case);
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(ACTORS as u64));
    group
}

fn batch(criterion: &mut Criterion) {
    let workload = Workload::new(8, 1, ACTORS);
    contest(&mut group(criterion, "message_batch"), &workload);
}

fn mixed(criterion: &mut Criterion) {
    let workload = Workload::new(8, 3, ACTORS);
    contest(&mut group(criterion, "message_mixed"), &workload);
}

fn sparse(criterion: &mut Criterion) {
    let workload = Workload::new(64, 1, 10);
    contest(&mut group(criterion, "message_sparse"), &workload);
}

fn contest(group: &mut Group<'_>, workload: &Workload) {
    case::<kumiki::Kumiki>(group, workload);
    case::<evenio::Evenio>(group, workload);
    case::<bevy::Observers>(group, workload);
    case::<bevy::Buffered>(group, workload);
    case::<boxed::Boxed>(group, workload);
}

fn case<C: Contender>(group: &mut Group<'_>, workload: &Workload) {
    let mut contender = C::new();
    let ids: Vec<_> = workload
        .shapes()
        .map(|shape| contender.spawn(shape))
        .collect();
    let letters: Vec<Letter<C::Id>> = workload.addressed(&ids);
    let pass = |contender: &mut C| {
        for round in black_box(&letters).chunks(workload.round) {
            for letter in round {
                match letter.kind {
                    0 => contender.send::<0>(letter.target, letter.points),
                    1 => contender.send::<1>(letter.target, letter.points),
                    _ => contender.send::<2>(letter.target, letter.points),
                }
            }
            contender.deliver();
        }
    };
    pass(&mut contender);
    let result: Vec<_> = ids.iter().map(|&id| contender.read(id)).collect();
    assert!(result == workload.expected(), "{} is wrong", C::NAME);
    group.bench_function(C::NAME, |bencher| bencher.iter(|| pass(&mut contender)));
}
