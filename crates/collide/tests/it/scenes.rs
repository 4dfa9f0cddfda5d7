//! Arrangements that are hard on an index.

use kumiki_collide::{Body, Collision, Layers, Shape};

/// A point in the unit square. Successive ones spread evenly, in no order that an index could profit from.
pub(crate) fn scatter(n: usize) -> [f32; 2] {
    [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
        .map(|step: f64| (n as f64 * step).fract() as f32)
}

/// A small circle in a square with room for `count` of them.
fn pebble(n: usize, count: usize) -> Shape {
    let side = 15.0 * (count as f32).sqrt();
    Shape::circle(
        scatter(n).map(|unit| (unit - 0.5) * side),
        2.0 + (n % 5) as f32,
    )
}

/// Gives the shape of body `n` out of `count`.
pub(crate) type Scene = fn(n: usize, count: usize) -> Shape;

pub(crate) const EVEN: Scene = pebble;
pub(crate) const PILE: Scene = |_, _| Shape::circle([5.0, -5.0], 4.0);

/// Dense enough to have more pairs than are sorted in one go, yet not so dense as to leave the cells.
pub(crate) const THRONG: Scene = |n, count| {
    Shape::circle(
        scatter(n).map(|unit| unit * 2.0 * (count as f32).sqrt()),
        4.0,
    )
};

/// Scenes in which each body touches only a few others.
pub(crate) const SPARSE: [(&str, Scene); 14] = [
    ("even", EVEN),
    ("a few far away", |n, count| match n % 100 {
        0 => Shape::circle(scatter(n).map(|unit| (unit - 0.5) * 1e30), 3.0),
        _ => pebble(n, count),
    }),
    ("all far apart", |n, _| {
        Shape::circle(scatter(n).map(|unit| unit * -1e20), 1.0)
    }),
    ("one that covers all", |n, count| {
        if n == 7 {
            Shape::rect([0.0, 0.0], [1e9, 1e9])
        } else {
            pebble(n, count)
        }
    }),
    ("a row", |n, _| Shape::circle([n as f32 * 7.0, 0.0], 4.0)),
    ("a column", |n, _| {
        Shape::circle([0.0, n as f32 * -7.0], 4.0)
    }),
    ("a lattice", |n, _| {
        Shape::circle([(n % 64 * 4096) as f32, (n / 64 * 4096) as f32], 0.5)
    }),
    ("points", |n, count| {
        Shape::circle(pebble(n, count).center(), 0.0)
    }),
    ("long thin walls", |n, _| {
        Shape::rect([n as f32 * 2.0, 0.0], [1.0, 1e6])
    }),
    ("staggered planks", |n, _| {
        Shape::rect([scatter(n)[0] * 1e6, n as f32 * 2.0], [1e6, 1.0])
    }),
    ("planks of every length beside posts", |n, _| {
        let [at, length] = scatter(n).map(|unit| unit * 1e6);
        match n % 2 {
            0 => Shape::rect([at + 1e6, n as f32], [length, 1.0]),
            _ => Shape::rect([-(n as f32), at], [1.0, length]),
        }
    }),
    ("frames within frames", |n, _| {
        let reach = (n / 4) as f32 * 3.0 + 3.0;
        let at = if n % 2 == 0 { reach } else { -reach };
        match n % 4 {
            0 | 1 => Shape::rect([0.0, at], [2.0 * reach, 1.0]),
            _ => Shape::rect([at, 0.0], [1.0, 2.0 * reach]),
        }
    }),
    ("walls among pebbles", |n, _| match n % 10 {
        0 => Shape::rect([n as f32 * 20.0, 0.0], [1.0, 1e6]),
        _ => Shape::circle([n as f32 * 20.0, scatter(n)[1] * 1e5], 3.0),
    }),
    ("every size", |n, _| {
        let size = (1_u64 << (n % 40)) as f32 / 1e6;
        Shape::circle([size * 3.0 * (n / 40) as f32, size * 4.0], size)
    }),
];

/// Fills the service with a scene whose bodies are on every layer and look for `mask`.
pub(crate) fn fill(collision: &mut dyn Collision, scene: Scene, count: usize, mask: Layers) {
    collision.clear();
    for n in 0..count {
        collision
            .insert(Body::new(n as u64, scene(n, count)).mask(mask))
            .unwrap();
    }
}

/// A sink that only counts.
#[derive(Debug, Default)]
pub(crate) struct Tally(pub(crate) u64);

impl<T> Extend<T> for Tally {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.0 += items.into_iter().count() as u64;
    }
}
