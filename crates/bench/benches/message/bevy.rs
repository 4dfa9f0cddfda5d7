//! Bevy's two ways: observers, which run as the event is triggered, and buffered messages, which
//! each system reads in a loop of its own.

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;

use crate::scene::{Armor, Contender, Health, Reading, Shape, for_each_component};

#[derive(EntityEvent, Message)]
struct Hit<const KIND: u8> {
    entity: Entity,
    points: u32,
}

fn spawn(world: &mut World, shape: Shape) -> Entity {
    let mut entity = world.spawn_empty();
    for_each_component!(shape, |component| entity.insert(component));
    entity.id()
}

fn read(world: &World, id: Entity) -> Reading {
    let health = world.get::<Health>(id).expect("every actor has health");
    (health.0, world.get::<Armor>(id).map(|armor| armor.0))
}

pub(crate) struct Observers(World);

impl Contender for Observers {
    const NAME: &str = "bevy_observers";
    type Id = Entity;

    fn new() -> Self {
        fn register<const KIND: u8>(world: &mut World) {
            world.add_observer(|hit: On<Hit<KIND>>, mut healths: Query<&mut Health>| {
                if let Ok(mut health) = healths.get_mut(hit.entity) {
                    health.take(KIND, hit.points);
                }
            });
            world.add_observer(|hit: On<Hit<KIND>>, mut armors: Query<&mut Armor>| {
                if let Ok(mut armor) = armors.get_mut(hit.entity) {
                    armor.wear(KIND, hit.points);
                }
            });
        }

        let mut world = World::new();
        register::<0>(&mut world);
        register::<1>(&mut world);
        register::<2>(&mut world);
        Self(world)
    }

    fn spawn(&mut self, shape: Shape) -> Entity {
        spawn(&mut self.0, shape)
    }

    fn send<const KIND: u8>(&mut self, entity: Entity, points: u32) {
        self.0.trigger(Hit::<KIND> { entity, points });
    }

    fn read(&self, id: Entity) -> Reading {
        read(&self.0, id)
    }
}

/// Keeps no order between types or handlers, and no handler can consume a message.
pub(crate) struct Buffered {
    world: World,
    /// Held outside the world while sending, as a system holds its `MessageWriter`s.
    outboxes: (Messages<Hit<0>>, Messages<Hit<1>>, Messages<Hit<2>>),
    /// The two readers of each type.
    systems: [[BoxedSystem; 2]; 3],
}

fn readers<const KIND: u8>(world: &mut World) -> [BoxedSystem; 2] {
    let take = |mut hits: MessageReader<Hit<KIND>>, mut healths: Query<&mut Health>| {
        for hit in hits.read() {
            if let Ok(mut health) = healths.get_mut(hit.entity) {
                health.take(KIND, hit.points);
            }
        }
    };
    let wear = |mut hits: MessageReader<Hit<KIND>>, mut armors: Query<&mut Armor>| {
        for hit in hits.read() {
            if let Ok(mut armor) = armors.get_mut(hit.entity) {
                armor.wear(KIND, hit.points);
            }
        }
    };
    world.init_resource::<Messages<Hit<KIND>>>();
    let mut systems: [BoxedSystem; 2] = [
        Box::new(IntoSystem::into_system(take)),
        Box::new(IntoSystem::into_system(wear)),
    ];
    for system in &mut systems {
        system.initialize(world);
    }
    systems
}

fn run<M: Message>(world: &mut World, outbox: &mut Messages<M>, systems: &mut [BoxedSystem]) {
    if outbox.is_empty() {
        return;
    }
    std::mem::swap(outbox, &mut world.resource_mut());
    for system in systems {
        system.run((), world).expect("the resource is there");
    }
    std::mem::swap(outbox, &mut world.resource_mut());
    outbox.clear();
}

impl Contender for Buffered {
    const NAME: &str = "bevy_messages";
    type Id = Entity;

    fn new() -> Self {
        let mut world = World::new();
        Self {
            systems: [
                readers::<0>(&mut world),
                readers::<1>(&mut world),
                readers::<2>(&mut world),
            ],
            outboxes: Default::default(),
            world,
        }
    }

    fn spawn(&mut self, shape: Shape) -> Entity {
        spawn(&mut self.world, shape)
    }

    fn send<const KIND: u8>(&mut self, entity: Entity, points: u32) {
        match KIND {
            0 => _ = self.outboxes.0.write(Hit { entity, points }),
            1 => _ = self.outboxes.1.write(Hit { entity, points }),
            _ => _ = self.outboxes.2.write(Hit { entity, points }),
        }
    }

    fn deliver(&mut self) {
        run(&mut self.world, &mut self.outboxes.0, &mut self.systems[0]);
        run(&mut self.world, &mut self.outboxes.1, &mut self.systems[1]);
        run(&mut self.world, &mut self.outboxes.2, &mut self.systems[2]);
    }

    fn read(&self, id: Entity) -> Reading {
        read(&self.world, id)
    }
}
