use bevy_ecs::prelude::*;

#[derive(Component)]
struct Health(usize);
#[derive(EntityEvent)]
struct Damage {
    entity: Entity,
    points: usize,
}

fn take_damage(hit: On<Damage>, mut healths: Query<&mut Health>, mut commands: Commands) {
    let mut health = healths.get_mut(hit.entity).unwrap();
    health.0 = health.0.saturating_sub(hit.points);
    if health.0 == 0 {
        commands.entity(hit.entity).despawn();
    }
}

fn main() {
    let mut world = World::new();
    world.add_observer(take_damage);
    for points in 0..100 {
        let entity = world.spawn(Health(points)).id();
        let points = std::env::args().count();
        world.trigger(Damage { entity, points });
    }
    world.flush();
    let mut healths = world.query::<&Health>();
    let left: usize = healths.iter(&world).map(|health| health.0).sum();
    println!("{left}");
}
