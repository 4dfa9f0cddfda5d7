use hecs::World;

struct Health(usize);

fn main() {
    let mut world = World::new();
    for points in 0..100 {
        let entity = world.spawn((Health(points),));
        let health = world.query_one_mut::<&mut Health>(entity).unwrap();
        health.0 = health.0.saturating_sub(std::env::args().count());
        if health.0 == 0 {
            world.despawn(entity).unwrap();
        }
    }
    let healths = world.query_mut::<&Health>().into_iter();
    println!("{}", healths.map(|health| health.0).sum::<usize>());
}
