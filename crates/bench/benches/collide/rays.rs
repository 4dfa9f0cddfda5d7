//! The first hit of rays that are long enough to cross the whole field. Each index is built before the clock starts.

use std::hint::black_box;

use criterion::Criterion;
use kumiki_bench::Dice;
use kumiki_collide::{Body, Collision, Grid, Layers, Shape};
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Ball;

use crate::contenders::aabb;
use crate::scene::{Circle, Scene};

const RAYS: usize = 1000;

/// A ray's start and its motion.
type Line = ([f32; 2], [f32; 2]);

fn kumiki(circles: &[Circle]) -> impl FnMut(Line) -> Option<f32> {
    let mut grid = Grid::with_capacity(circles.len());
    for (circle, id) in circles.iter().zip(0..) {
        let body = Body::new(id, Shape::circle(circle.center, circle.radius));
        grid.insert(body).expect("the scene is valid");
    }
    move |(from, motion)| {
        let hit = grid
            .ray(from, motion, Layers::ALL)
            .expect("the ray is valid");
        hit.map(|hit| hit.fraction)
    }
}

fn parry(circles: &[Circle]) -> impl FnMut(Line) -> Option<f32> {
    let tree = Bvh::from_iter(
        BvhBuildStrategy::Binned,
        circles.iter().map(aabb).enumerate(),
    );
    move |(from, motion)| {
        let ray = Ray::new(from.into(), motion.into());
        let hit = tree.cast_ray(&ray, 1.0, |leaf, best| {
            let Circle { center, radius } = circles[leaf as usize];
            Ball::new(radius).cast_local_ray(
                &ray.translate_by(center.map(|at| -at).into()),
                best,
                true,
            )
        });
        hit.map(|(_, fraction)| fraction)
    }
}

pub(crate) fn measure(criterion: &mut Criterion, scene: &Scene) {
    let (mut dice, side) = (Dice::new(2), (scene.circles.len() as f32 * 400.0).sqrt());
    let lines = Vec::from_iter((0..RAYS).map(|_| {
        let (sin, cos) = dice.between(0.0, std::f32::consts::TAU).sin_cos();
        let from = [(); 2].map(|()| dice.between(0.0, side));
        (from, [cos * 1.5 * side, sin * 1.5 * side])
    }));
    let (mut ours, mut theirs) = (kumiki(&scene.circles), parry(&scene.circles));
    let mut pixels = |line| [ours(line), theirs(line)].map(|hit| hit.unwrap_or(1.0) * 1.5 * side);
    let apart = lines
        .iter()
        .map(|&line| pixels(line))
        .filter(|[a, b]| (a - b).abs() > 0.1);
    // parry works in `f32`, and may differ over a graze.
    assert!(apart.count() <= 1, "parry and Kumiki find different hits");

    let mut group = criterion.benchmark_group("collide_rays");
    group.bench_function("kumiki", |bencher| {
        bencher.iter(|| {
            black_box(&lines)
                .iter()
                .filter_map(|&line| ours(line))
                .sum::<f32>()
        });
    });
    group.bench_function("parry", |bencher| {
        bencher.iter(|| {
            black_box(&lines)
                .iter()
                .filter_map(|&line| theirs(line))
                .sum::<f32>()
        });
    });
}
