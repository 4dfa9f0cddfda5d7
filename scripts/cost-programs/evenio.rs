use evenio::prelude::*;

#[derive(Component)]
struct Health(usize);
#[derive(TargetedEvent)]
struct Damage(usize);
#[derive(GlobalEvent)]
struct Report;

fn take_damage(hit: Receiver<Damage, (EntityId, &mut Health)>, mut sender: Sender<Despawn>) {
    let (entity, health) = hit.query;
    health.0 = health.0.saturating_sub(hit.event.0);
    if health.0 == 0 {
        sender.despawn(entity);
    }
}

fn report(_: Receiver<Report>, healths: Fetcher<&Health>) {
    println!("{}", healths.iter().map(|health| health.0).sum::<usize>());
}

fn main() {
    let mut world = World::new();
    world.add_handler(take_damage);
    world.add_handler(report);
    for points in 0..100 {
        let entity = world.spawn();
        world.insert(entity, Health(points));
        world.send_to(entity, Damage(std::env::args().count()));
    }
    world.send(Report);
}
