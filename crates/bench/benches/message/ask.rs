//! An immediate request that two components answer: an actor's speed, from its legs and its boots.

use std::hint::black_box;

use criterion::Criterion;
use evenio::prelude::{Component, ReceiverMut, TargetedEvent};
use kumiki_actor::{Context, Wiring};
use kumiki_bench::Dice;

use crate::kumiki::Game;
use crate::scene::{ACTORS, Shape};
use crate::{Group, group};

#[derive(Component)]
struct Legs(u32);

#[derive(Component)]
struct Boots(u32);

fn equipment(actor: usize) -> (Shape, Legs, Boots) {
    let number = actor as u32;
    (Shape(actor % 8), Legs(number % 50), Boots(1 + number % 3))
}

pub(crate) fn ask(criterion: &mut Criterion) {
    let group = &mut group(criterion, "message_ask");
    let order = Dice::new(5).shuffled(ACTORS);
    kumiki(group, &order);
    evenio(group, &order);
}

fn case<Id: Copy>(
    group: &mut Group<'_>,
    name: &str,
    (ids, order): (&[Id], &[usize]),
    mut speed_of: impl FnMut(Id) -> u32,
) {
    let ids: Vec<_> = order.iter().map(|&actor| ids[actor]).collect();
    let mut pass = || black_box(&ids).iter().map(|&id| speed_of(id)).sum::<u32>();
    let expected = (0..ACTORS).map(equipment);
    let expected: u32 = expected.map(|(_, legs, boots)| legs.0 * boots.0).sum();
    assert_eq!(pass(), expected, "{name}");
    group.bench_function(name, |bencher| bencher.iter(&mut pass));
}

fn kumiki(group: &mut Group<'_>, order: &[usize]) {
    struct Speed(u32);

    fn base(speed: &mut Speed, legs: &Legs, _: &mut Context, _: &mut Game) {
        speed.0 += legs.0;
    }

    fn boost(speed: &mut Speed, boots: &Boots, _: &mut Context, _: &mut Game) {
        speed.0 *= boots.0;
    }

    let mut wiring = Wiring::new();
    wiring.on_in_order((base, boost));
    let mut actors = crate::kumiki::build(wiring);
    let spawn = |(shape, legs, boots)| {
        let mut builder = crate::kumiki::builder(shape);
        actors.spawn(builder.add(legs).add(boots).build(), &mut Game)
    };
    let ids: Vec<_> = (0..ACTORS).map(equipment).filter_map(spawn).collect();
    case(group, "kumiki", (&ids, order), |id| {
        let answer = actors.ask(id, Speed(0), &mut Game);
        answer.map_or(0, |speed| speed.0)
    });
}

fn evenio(group: &mut Group<'_>, order: &[usize]) {
    /// evenio drops an event after its handlers, so the answer goes through a reference.
    #[derive(TargetedEvent)]
    struct Speed<'a>(&'a mut u32);

    let mut world = evenio::world::World::new();
    world.add_handler(|mut speed: ReceiverMut<Speed, &Legs>| *speed.event.0 += speed.query.0);
    world.add_handler(|mut speed: ReceiverMut<Speed, &Boots>| *speed.event.0 *= speed.query.0);
    let spawn = |(shape, legs, boots)| {
        let entity = crate::evenio::spawn(&mut world, shape);
        world.insert(entity, legs);
        world.insert(entity, boots);
        entity
    };
    let ids: Vec<_> = (0..ACTORS).map(equipment).map(spawn).collect();
    case(group, "evenio", (&ids, order), |id| {
        let mut speed = 0;
        world.send_to(id, Speed(&mut speed));
        speed
    });
}
