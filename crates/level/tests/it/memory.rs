use kumiki_level::Level;

use crate::game::*;

#[test]
fn spawning_into_a_warm_world_does_not_allocate() {
    let prefabs = fixture_prefabs();
    let level = Level::load(&embed(&fixtures()), STAGE, &prefabs)
        .into_result()
        .unwrap();
    let mut world = hecs::World::new();
    let mut entities = Vec::new();
    let mut play = || {
        entities.extend(
            level
                .spawns
                .iter()
                .map(|spawn| world.spawn(&*spawn.clone().bundle)),
        );
        let splits = Splits::clone(&world.get::<&Splits>(entities[0]).unwrap());
        entities.push(world.spawn(&**prefabs.get(&splits.into).unwrap().bundle()));
        entities
            .drain(..)
            .for_each(|entity| world.despawn(entity).unwrap());
    };
    play();
    kumiki_heap::assert_none(play);
}

/// All of them follow one path with as many points, so a copy for each would show as quadratic.
#[test]
fn ten_times_the_objects_take_about_ten_times_the_memory() {
    let prefabs = fixture_prefabs();
    let cost = |count: u32| {
        let properties = [
            ("follow_path.path", "object", "1"),
            ("health.max", "int", "2"),
        ];
        let points: String = (0..count).map(|n| format!("{n},0 ")).collect();
        let mut objects = format!("<object id='1'><polyline points='{points}'/></object>");
        objects.extend((2..=count).map(|id| object(id, "rock", &properties)));
        let source = embed(&[("m.tmx", layer(&objects))]);
        let load = || {
            Level::load(&source, "m.tmx", &prefabs)
                .into_result()
                .unwrap()
        };
        let ((level, counts), peak) = kumiki_heap::peak_bytes(|| kumiki_heap::count(load));
        assert_eq!(level.spawns.len(), count as usize - 1);
        [
            peak as f64,
            counts.net_bytes() as f64,
            counts.allocations as f64,
        ]
    };
    let (small, large) = (cost(300), cost(3000));
    for (measure, index) in [("peak bytes", 0), ("bytes kept", 1), ("allocations", 2)] {
        let ratio = large[index] / small[index];
        assert!((8.0..12.0).contains(&ratio), "{measure}: {ratio}");
    }
}
