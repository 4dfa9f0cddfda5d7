//! kumiki-pool and kumiki-frame beside their peers.

mod containers;
mod frame;
mod pool;

use criterion::{criterion_group, criterion_main};

criterion_group!(
    benches,
    pool::get,
    pool::churn,
    pool::iter,
    pool::recycle,
    frame::alloc,
    frame::vec
);
criterion_main!(benches);

/// The 32-byte value of every case.
type Value = [u64; 4];

/// How many values or vectors a case handles in one pass.
const COUNT: usize = 10_000;

fn value(number: usize) -> Value {
    [number as u64; 4]
}
