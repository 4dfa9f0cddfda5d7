#![doc = include_str!("../README.md")]

mod brute_force;
mod buckets;
mod cells;
mod grid;
mod index;
mod key;
mod layout;
mod outline;
mod packed;
mod shortlist;
mod sort;
mod sweep;
mod tree;

pub use brute_force::BruteForce;
pub use grid::{Grid, Stats};
#[doc(no_inline)]
pub use kumiki_services::{
    Body, Bounds, Collision, Contact, HasCollision, Hit, Impact, Layers, Pair, Probe, ProbeError,
    ProbeHit, Shape, ShapeError, Sink,
};

/// Makes room for `total` items, counting those that are there.
fn reserve_total<T>(items: &mut Vec<T>, total: usize) {
    items.reserve_exact(total.saturating_sub(items.len()));
}
