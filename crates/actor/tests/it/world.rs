//! Living beside hecs: adopting a world, and ordinary queries.

use kumiki_actor::hecs::World;
use kumiki_actor::{Actor, Actors, Added, Context, Limits, Stage, Wiring};

use crate::{Damage, Health, Log, Scene, Shield, take_damage};

fn wiring() -> Wiring<Log> {
    let mut wiring = Wiring::new();
    wiring.on(take_damage);
    wiring.hook(
        |_: &mut Added<Health>, health: &Health, _: &mut Context, log: &mut Log| {
            log.push(format!("greeted {}", health.0));
        },
    );
    wiring
}

#[test]
fn an_adopted_world_keeps_its_ids_and_its_queries() {
    let mut world = World::new();
    let a = world.spawn((Health(500), Shield(0)));
    let dead = world.spawn((Health(0),));
    let b = world.spawn((Health(600),));
    let c = world.spawn((Health(700),));
    world.despawn(dead).unwrap();

    let mut log = Log::new();
    let mut actors = wiring()
        .adopt(&mut world, Limits::new(4), &mut log)
        .unwrap();
    assert_eq!(log, ["greeted 500", "greeted 600", "greeted 700"]);
    let tenant = actors.spawn((Health(800),), &mut log).unwrap();
    assert!(tenant.id() == dead.id() && !actors.contains(dead));

    for _ in 0..100 {
        for (target, points) in [(a, 1), (b, 2), (c, 3), (dead, 4)] {
            actors.send(target, Damage(points));
        }
    }
    actors.deliver(&mut log).unwrap();
    for (health, _) in actors.query_mut::<(&mut Health, &Shield)>() {
        health.0 += 1;
    }
    actors.each_mut::<&mut Health>(|health| health.0 += 10);
    let health = |actor| actors.world().get::<&Health>(actor).unwrap().0;
    assert_eq!([a, b, c, tenant].map(health), [411, 410, 410, 810]);
}

#[test]
fn a_world_larger_than_the_limit_raises_it() {
    let mut world = World::new();
    world.spawn_batch((0..10).map(|points| (Health(points),)));
    let actors = wiring().adopt(&mut world, Limits::new(1), &mut Log::new());
    assert_eq!(actors.unwrap().stats().capacity, 10);
}

#[test]
fn a_bad_wiring_leaves_the_world_with_its_owner() {
    let (mut world, mut wiring) = (World::new(), wiring());
    world.spawn((Health(1),));
    wiring.on(take_damage).stage(Stage::new("unknown"));
    let outcome = wiring.adopt(&mut world, Limits::default(), &mut Log::new());
    assert!(outcome.is_err());
    assert_eq!(world.len(), 1);
}

#[test]
fn an_id_reserved_through_the_lent_world_never_becomes_an_actor() {
    let mut scene = Scene::new(|_| {});
    let actor = scene.spawn((Health(1),));
    let changes: [fn(&mut Scene, Actor); 4] = [
        |scene, _| _ = scene.spawn(()),
        |scene, actor| _ = scene.actors.insert(actor, Shield(1), &mut scene.log),
        |scene, actor| _ = scene.actors.remove::<Shield>(actor, &mut scene.log),
        Scene::despawn,
    ];
    for change in changes {
        let reserved = scene.actors.world().reserve_entity();
        change(&mut scene, actor);
        assert!(!scene.actors.contains(reserved));
        assert_eq!(scene.actors.world().len() as usize, scene.actors.len());
    }
}

#[test]
fn an_id_that_has_used_up_its_generations_retires() {
    let mut world = World::new();
    let last = Actor::from_bits(u64::from(u32::MAX) << 32).unwrap();
    world.spawn_at(last, ());
    let mut actors = Wiring::new()
        .adopt(&mut world, Limits::new(2), &mut ())
        .unwrap();
    assert!(actors.despawn(last, &mut ()));
    assert_ne!(actors.spawn((), &mut ()).unwrap().id(), last.id());
    assert!(!actors.contains(last));
}

#[test]
fn actors_can_move_to_another_thread() {
    let mut actors: Actors<Log> = wiring().build(Limits::default()).unwrap();
    let spawn = move || actors.spawn((Health(1),), &mut Log::new());
    assert!(std::thread::spawn(spawn).join().unwrap().is_some());
}

#[test]
fn a_copy_that_is_given_the_free_ids_revives_no_dead_id() {
    let mut world = World::new();
    let retiring = Actor::from_bits(u64::from(u32::MAX) << 32).unwrap();
    world.spawn_at(retiring, ());
    let mut actors = Wiring::new()
        .adopt(&mut world, Limits::new(9), &mut ())
        .unwrap();
    let mut dead = vec![retiring];
    dead.extend([(); 5].map(|()| actors.spawn((), &mut ()).unwrap()));
    let alive = dead.remove(3);
    assert!(dead.iter().all(|&actor| actors.despawn(actor, &mut ())));

    world.spawn_at(alive, ());
    world.set_freelist(&Vec::from_iter(actors.free_ids()));
    let mut copy = Wiring::new()
        .adopt(&mut world, Limits::new(9), &mut ())
        .unwrap();
    (0..20).for_each(|_| _ = copy.spawn((), &mut ()));
    assert!(copy.len() == 21 && copy.contains(alive));
    assert!(dead.iter().all(|&actor| !copy.contains(actor)));
}
