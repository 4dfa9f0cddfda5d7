//! kumiki-pool and kumiki-frame beside their peers.

mod containers;
mod frame;
mod pool;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};

criterion_group! {
    name = benches;
    // A pass takes a millisecond or two at most, so this is still about a thousand of them.
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_millis(1500));
    targets = pool::get, pool::churn, pool::iter, pool::recycle, frame::alloc, frame::vec
}
criterion_main!(benches);

/// The 32-byte value of every case.
type Value = [u64; 4];

/// How many values or vectors a case handles in one pass.
const COUNT: usize = 10_000;

fn value(number: usize) -> Value {
    [number as u64; 4]
}
