//! The grid gives the answers of brute force, bit for bit.

use kumiki_collide::{
    Body, BruteForce, Collision, Grid, Hit, Layers, Pair, Probe, ProbeHit, Shape,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scenes::{PILE, SPARSE, THRONG, fill, scatter};

type Query = (Shape, [f32; 2], Layers);

/// Every answer, as text: `Debug` tells any two floats apart, even 0 and -0.
fn answers(collision: &mut dyn Collision, queries: &[Query]) -> Vec<String> {
    let mut pairs = Vec::<Pair>::new();
    collision.pairs(&mut pairs);
    let mut answers = Vec::from_iter(pairs.iter().map(|pair| format!("{pair:?}")));
    let (mut probes, mut probe_hits) = (Vec::new(), Vec::<ProbeHit>::new());
    for &(shape, motion, mask) in queries {
        let (mut ids, mut hits) = (Vec::<u64>::new(), Vec::<Hit>::new());
        collision.overlap(shape, mask, &mut ids).unwrap();
        collision.point(shape.center(), mask, &mut ids).unwrap();
        collision.sweep_all(shape, motion, mask, &mut hits).unwrap();
        let first = collision.sweep(shape, motion, mask).unwrap();
        let ray = collision.ray(shape.center(), motion, mask).unwrap();
        answers.push(format!(
            "{shape:?} by {motion:?}: {ids:?} {hits:?} {first:?} {ray:?}"
        ));
        let radius = if let Shape::Circle { radius, .. } = shape {
            radius
        } else {
            0.0
        };
        probes.push(Probe::new(shape.center(), motion, radius, mask));
    }
    collision.probe(&probes, &mut probe_hits).unwrap();
    answers.extend(probe_hits.iter().map(|hit| format!("{hit:?}")));
    answers
}

#[track_caller]
fn check(grid: &mut Grid, brute_force: &mut BruteForce, queries: &[Query]) {
    let (found, expected) = (answers(grid, queries), answers(brute_force, queries));
    for (found, expected) in found.iter().zip(&expected) {
        assert_eq!(found, expected);
        assert!(!found.contains("NaN") && !found.contains("inf"), "{found}");
    }
    assert_eq!(found.len(), expected.len());
}

/// Mostly within `range`, often whole so that shapes tie and graze, and now and then of any magnitude at all.
fn number(range: f32, wild: u32) -> impl Strategy<Value = f32> + Clone {
    prop_oneof![
        50 => -range..range,
        50 => (-range..range).prop_map(f32::round),
        5 => Just(0.0),
        wild => any::<u32>().prop_map(f32::from_bits).prop_map(|any| if any.abs() <= Shape::LIMIT { any } else { Shape::LIMIT }),
    ]
}

fn shape(spread: f32, wild: u32) -> impl Strategy<Value = Shape> {
    let (place, length) = (
        number(spread, wild),
        prop_oneof![20 => number(8.0, wild), 1 => number(200.0, wild)].prop_map(f32::abs),
    );
    (
        [place.clone(), place],
        [length.clone(), length],
        any::<bool>(),
    )
        .prop_map(|(center, size, round)| {
            if round {
                Shape::circle(center, size[0])
            } else {
                Shape::rect(center, size)
            }
        })
}

fn layers() -> impl Strategy<Value = Layers> {
    (0..8_u32).prop_map(Layers)
}

fn scene() -> impl Strategy<Value = (Vec<Body>, Vec<Query>)> {
    let (spreads, wildness) = (vec![2.0, 30.0, 80.0, 400.0], vec![0, 1, 30]);
    (
        prop::sample::select(spreads),
        prop::sample::select(wildness),
    )
        .prop_flat_map(|(spread, wild)| {
            let body = (any::<u64>(), shape(spread, wild), layers(), layers()).prop_map(
                |(id, shape, layers, mask)| Body::new(id, shape).layers(layers).mask(mask),
            );
            let step = prop_oneof![number(10.0, wild), number(spread * 3.0, wild)];
            (
                vec(body, 0..120),
                vec((shape(spread, wild), [step.clone(), step], layers()), 40),
            )
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn on_random_scenes_one_after_another(scenes in vec(scene(), 2)) {
        let (mut grid, mut brute_force) = (Grid::new(), BruteForce::new());
        for (bodies, queries) in scenes {
            grid.clear();
            brute_force.clear();
            for body in bodies {
                grid.insert(body).unwrap();
                brute_force.insert(body).unwrap();
            }
            check(&mut grid, &mut brute_force, &queries);
        }
    }
}

#[test]
fn on_hard_scenes_with_rays_from_body_to_body() {
    let (mut grid, mut brute_force) = (Grid::new(), BruteForce::new());
    for (scene, count) in SPARSE
        .map(|(_, scene)| (scene, 500))
        .into_iter()
        .chain([(PILE, 100), (THRONG, 200)])
    {
        fill(&mut grid, scene, count, Layers::ALL);
        fill(&mut brute_force, scene, count, Layers::ALL);
        let queries = Vec::from_iter((0..100).map(|n| {
            // Aiming at a corner of the bounds makes for grazes, where a tree that rounds the wrong way loses hits.
            let (near, to) = (
                scene(n, count).center(),
                scene(n * 37 % count, count).bounds().max,
            );
            let from = [0, 1].map(|axis| near[axis] + scatter(n)[axis] * 30.0);
            (
                Shape::circle(from, (n % 3) as f32),
                [to[0] - from[0], to[1] - from[1]],
                Layers::ALL,
            )
        }));
        check(&mut grid, &mut brute_force, &queries);
    }
}

#[test]
fn on_thousands_of_bodies_over_all_layers_with_probes_of_every_length() {
    let (mut grid, mut brute_force) = (Grid::with_capacity(2000), BruteForce::new());
    // One body far away makes cells share buckets. The last scene lies where steps run out.
    for (origin, outlier) in [(0.0, 0.0), (0.0, 1e5), (-2.6e6, 0.0)] {
        grid.clear();
        brute_force.clear();
        let layers = |n: usize| Layers::bit(n as u32 % 32) | Layers::bit(n as u32 % 29);
        let random = |n: usize| scatter(n * n % 9973);
        for n in 0..2000 {
            let away = if n == 0 { outlier } else { 0.0 };
            let center = random(n).map(|unit| origin + away + unit * 200.0);
            let shape = match n % 3 {
                0 => Shape::rect(center, scatter(n).map(|unit| unit * 10.0)),
                _ => Shape::circle(center, 1.0 + (n % 5) as f32),
            };
            let body = Body::new(n as u64, shape)
                .layers(layers(n))
                .mask(layers(n / 7));
            grid.insert(body).unwrap();
            brute_force.insert(body).unwrap();
        }
        let mut pairs = Vec::new();
        grid.pairs(&mut pairs);
        assert!(pairs.len() > 1000, "{}", pairs.len());
        let queries = Vec::from_iter((0..300).map(|n| {
            let from = random(n + 5000).map(|unit| origin - 40.0 + unit * 280.0);
            let motion = scatter(n).map(|unit| (unit - 0.5) * (n % 200) as f32);
            (Shape::circle(from, (n % 4) as f32), motion, layers(n))
        }));
        check(&mut grid, &mut brute_force, &queries);
    }
}

#[test]
fn on_each_number_of_a_probe_at_and_beyond_the_limit() {
    let (mut grid, mut brute_force) = (Grid::new(), BruteForce::new());
    fill(&mut grid, THRONG, 50, Layers::NONE);
    fill(&mut brute_force, THRONG, 50, Layers::NONE);
    let odd = [
        0.0,
        1.0,
        Shape::LIMIT,
        Shape::LIMIT.next_up(),
        f32::INFINITY,
        f32::NAN,
    ];
    for (field, odd) in (0..5).flat_map(|field| odd.map(|odd| (field, odd))) {
        for odd in [odd, -odd] {
            let mut numbers = [3.0; 5];
            numbers[field] = odd;
            let probes = [[3.0; 5], numbers, [4.0; 5]]
                .map(|[x, y, dx, dy, radius]| Probe::new([x, y], [dx, dy], radius, Layers::ALL));
            let answer = |collision: &mut dyn Collision| {
                let mut hits = Vec::new();
                format!("{:?} {hits:?}", collision.probe(&probes, &mut hits))
            };
            assert_eq!(answer(&mut grid), answer(&mut brute_force));
        }
    }
}

#[test]
fn on_long_batches_of_short_long_and_invalid_probes() {
    let (mut grid, mut brute_force) = (Grid::new(), BruteForce::new());
    for scene in SPARSE.map(|(_, scene)| scene).into_iter().chain([THRONG]) {
        fill(&mut grid, scene, 200, Layers::NONE);
        fill(&mut brute_force, scene, 200, Layers::NONE);
        let probes = Vec::from_iter((0..700).map(|n| {
            let reach = if n % 17 == 0 { 900.0 } else { 20.0 };
            let radius = if [256, 257, 400, 699].contains(&n) {
                -1.0
            } else {
                1.0
            };
            let motion = scatter(n).map(|unit| (unit - 0.3) * reach);
            Probe::new(
                scene(n % 200, 200).bounds().min,
                motion,
                radius,
                Layers::ALL,
            )
        }));
        let (mut found, mut expected) = (Vec::new(), Vec::new());
        assert_eq!(
            grid.probe(&probes, &mut found),
            brute_force.probe(&probes, &mut expected)
        );
        assert_eq!(found, expected);
        assert!(found.len() > 100, "{}", found.len());
    }
}

#[test]
fn on_large_bodies_over_cells_that_are_full_or_share_buckets() {
    let (mut grid, mut brute_force) = (Grid::new(), BruteForce::new());
    let (pebbles, boulders) = (Layers::bit(0), Layers::bit(1));
    // A cell takes 32 bodies, and one body far away makes cells share buckets.
    for (pile, outlier) in [(1, 0.0), (1, 1e5), (32, 0.0), (33, 0.0), (32, 1e5)] {
        grid.clear();
        brute_force.clear();
        for n in 0..640 {
            let (spot, away) = (n / pile, if n == 639 { outlier } else { 0.0 });
            let center = [spot % 20, spot / 20].map(|cell| away + cell as f32 * 2.02);
            let body = match n % 64 {
                0 if pile == 1 || n == 0 => {
                    let size = [20.0 + n as f32 / 5.0, 50.0];
                    let center = [size[0] / 2.0, center[1]];
                    Body::new(n, Shape::rect(center, size)).layers(boulders)
                }
                _ => Body::new(n, Shape::circle(center, 1.0))
                    .layers(pebbles)
                    .mask(Layers::NONE),
            };
            grid.insert(body).unwrap();
            brute_force.insert(body).unwrap();
        }
        let queries = Vec::from_iter((0..30).map(|n| {
            let from = Shape::circle([n as f32, -2.0], 0.5);
            (from, [n as f32 / 2.0, 3.0], pebbles)
        }));
        check(&mut grid, &mut brute_force, &queries);
    }
}
