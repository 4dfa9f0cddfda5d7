//! One message to every actor with a component, beside a plain loop over a hecs query.

use std::hint::black_box;

use criterion::Criterion;
use kumiki_actor::{Context, Wiring};

use crate::group;
use crate::kumiki::{Game, build, builder};
use crate::scene::{ACTORS, Position, Shape};

const STEP: [f32; 2] = [0.5, -2.0];

struct Drift([f32; 2]);

impl Position {
    fn shift(&mut self, by: [f32; 2]) {
        self.0 = [self.0[0] + by[0], self.0[1] + by[1]];
    }
}

fn drift(drift: &mut Drift, position: &mut Position, _: &mut Context, _: &mut Game) {
    position.shift(drift.0);
}

fn check(world: &hecs::World, name: &str) {
    let mut positions = world.query::<&Position>();
    let moved = positions.iter().filter(|position| position.0 == STEP);
    assert_eq!(moved.count(), ACTORS, "{name}");
}

pub(crate) fn sweep(criterion: &mut Criterion) {
    let mut group = group(criterion, "message_sweep");
    let mut wiring = Wiring::new();
    wiring.on(drift);
    let (mut actors, mut world) = (build(wiring), hecs::World::new());
    for shape in (0..ACTORS).map(|actor| Shape(actor % 8)) {
        actors.spawn(builder(shape).build(), &mut Game);
        world.spawn(builder(shape).build());
    }

    actors.sweep(Drift(STEP), &mut Game);
    check(actors.world(), "kumiki");
    group.bench_function("kumiki", |bencher| {
        bencher.iter(|| actors.sweep(Drift(black_box(STEP)), &mut Game));
    });

    let pass = |world: &mut hecs::World| {
        let step = black_box(STEP);
        for position in world.query_mut::<&mut Position>() {
            position.shift(step);
        }
    };
    pass(&mut world);
    check(&world, "hecs");
    group.bench_function("hecs", |bencher| bencher.iter(|| pass(&mut world)));
}
