//! evenio's targeted events, which run their handlers as they are sent.

use evenio::prelude::*;

use crate::scene::{Armor, Contender, Health, Reading, Shape, for_each_component};

#[derive(TargetedEvent)]
struct Hit<const KIND: u8>(u32);

fn take<const KIND: u8>(hit: Receiver<Hit<KIND>, &mut Health>) {
    hit.query.take(KIND, hit.event.0);
}

fn wear<const KIND: u8>(hit: Receiver<Hit<KIND>, &mut Armor>) {
    hit.query.wear(KIND, hit.event.0);
}

pub(crate) fn spawn(world: &mut World, shape: Shape) -> EntityId {
    let entity = world.spawn();
    for_each_component!(shape, |component| world.insert(entity, component));
    entity
}

pub(crate) struct Evenio(World);

impl Contender for Evenio {
    const NAME: &str = "evenio";
    type Id = EntityId;

    fn new() -> Self {
        fn register<const KIND: u8>(world: &mut World) {
            world.add_handler(take::<KIND>);
            world.add_handler(wear::<KIND>);
        }

        let mut world = World::new();
        register::<0>(&mut world);
        register::<1>(&mut world);
        register::<2>(&mut world);
        Self(world)
    }

    fn spawn(&mut self, shape: Shape) -> EntityId {
        spawn(&mut self.0, shape)
    }

    fn send<const KIND: u8>(&mut self, target: EntityId, points: u32) {
        self.0.send_to(target, Hit::<KIND>(points));
    }

    fn read(&self, id: EntityId) -> Reading {
        let health = self.0.get::<Health>(id).expect("every actor has health");
        (health.0, self.0.get::<Armor>(id).map(|armor| armor.0))
    }
}
