//! Taking and restoring snapshots. `model/returning.rs` does so in random programs.

use kumiki_actor::hecs::EntityBuilderClone;
use kumiki_actor::{Actor, Added, Context, Died, Limits, Snapshot, StateError, Wiring};
use kumiki_heap::assert_none;

use crate::{Damage, Health, Log, NOTHING, Say, Scene, Shield, take_damage};

fn register(wiring: &mut Wiring<Log>) {
    wiring.on(take_damage);
    wiring.register::<Health>("health");
    wiring.register::<Shield>("shield");
    wiring.register::<Damage>("damage");
}

fn snapshot(scene: &Scene) -> Snapshot {
    let mut snapshot = Snapshot::default();
    scene.actors.snapshot(&mut snapshot).unwrap();
    snapshot
}

#[test]
fn restoring_runs_no_hook() {
    let mut scene = Scene::new(|wiring| {
        register(wiring);
        wiring.hook(
            |_: &mut Added<Health>, (): (), _: &mut Context, log: &mut Log| {
                log.push("added".into());
            },
        );
        wiring.hook(|_: &mut Died, (): (), _: &mut Context, log: &mut Log| log.push("died".into()));
    });
    let old = scene.spawn((Health(1),));
    let before = snapshot(&scene);
    scene.despawn(old);
    let new = scene.spawn((Health(2),));
    assert_eq!(scene.deliver(), ["added", "died", "added"]);

    scene.actors.restore(&before).unwrap();
    assert_eq!(scene.tick(), NOTHING);
    assert!(scene.health(old) == 1 && !scene.actors.contains(new));
}

#[test]
fn once_warm_a_snapshot_a_restore_and_the_hash_allocate_nothing() {
    let mut scene = Scene::with(Limits::new(200).hard(), |wiring| {
        register(wiring);
        wiring.pluggable::<Health>(Shield(0));
    });
    scene.actors.warm((Health(1),), 200);
    let (mut empty, mut full) = (snapshot(&scene), snapshot(&scene));
    let Scene { actors, log } = &mut scene;
    let mut ships = Vec::<Actor>::with_capacity(200);

    assert_none(|| {
        actors.snapshot(&mut empty).unwrap();
        ships.extend((0..200).map(|_| actors.spawn((Health(1),), log).unwrap()));
        for pair in ships.chunks(4) {
            actors.attach(pair[1], pair[0]).unwrap();
            actors.send_after(pair[0], 1, Damage(1));
            actors.send(pair[2], Damage(1));
        }
        actors.snapshot(&mut full).unwrap();
        let hash = actors.state_hash(&()).unwrap();
        for snapshot in [&full, &empty, &full] {
            actors.advance();
            actors.deliver(log).unwrap();
            actors.insert(ships[3], Shield(1), log);
            while actors.spawn((Health(9),), log).is_some() {}
            actors.restore(snapshot).unwrap();
        }
        assert_eq!(actors.state_hash(&()).unwrap(), hash);
    });
}

#[test]
fn a_restore_that_undoes_an_archetype_leaves_the_actors_warm() {
    let mut scene = Scene::with(Limits::new(100), register);
    let mut ship = EntityBuilderClone::new();
    ship.add(Health(1));
    let prefab = ship.build();
    scene.actors.warm(&prefab, 100);
    let before = snapshot(&scene);
    scene.spawn((Shield(1),));
    scene.actors.restore(&before).unwrap();

    let Scene { actors, log } = &mut scene;
    assert_none(|| {
        for _ in 0..100 {
            let ship = actors.spawn(&prefab, log).unwrap();
            actors.send(ship, Damage(1));
        }
        actors.deliver(log).unwrap();
    });
    assert_eq!(actors.stats().delivered, 100);
}

#[test]
fn an_unregistered_type_is_named_by_a_snapshot_a_save_and_the_hash() {
    struct Secret;
    let errors = |scene: &Scene| {
        let snapshot = scene.actors.snapshot(&mut Snapshot::default());
        let (save, hash) = (scene.actors.save(), scene.actors.state_hash(&()));
        [snapshot.err(), save.err(), hash.err()].map(|error| error.unwrap().to_string())
    };

    let mut scene = Scene::new(register);
    let actor = scene.spawn((Health(1),));
    scene.actors.send(actor, Say("hello"));
    for error in errors(&scene) {
        assert!(error.starts_with("the message `Say` is not"), "{error}");
    }
    scene.deliver();
    scene.actors.insert(actor, Secret, &mut scene.log);
    for error in errors(&scene) {
        assert!(
            error.starts_with("the component `Secret` is not"),
            "{error}"
        );
    }
}

#[test]
fn a_type_with_no_serde_serves_snapshots_alone() {
    let mut scene = Scene::new(|wiring| _ = wiring.register_clone::<Health>("health"));
    scene.spawn((Health(1),));
    scene.actors.restore(&snapshot(&scene)).unwrap();
    let refusal = Some(StateError::CloneOnly("health"));
    assert_eq!(scene.actors.save().err(), refusal);
    assert_eq!(scene.actors.state_hash(&()).err(), refusal);
}

#[test]
fn an_empty_or_foreign_snapshot_is_refused() {
    let mut scene = Scene::with(Limits::new(0).hard(), register);
    let mut fuller = Scene::new(register);
    fuller.spawn(());
    for snapshot in [
        Snapshot::default(),
        snapshot(&fuller),
        snapshot(&Scene::new(|_| ())),
    ] {
        assert_eq!(scene.actors.restore(&snapshot), Err(StateError::Foreign));
    }
}

#[test]
fn one_name_for_two_types_is_an_error_from_build() {
    let mut wiring = Wiring::<()>::new();
    wiring.register::<Health>("health");
    wiring.register::<Shield>("health");
    let error = wiring.build(Limits::default()).unwrap_err().to_string();
    assert!(
        error.contains("Health") && error.contains("Shield"),
        "{error}"
    );
}

#[test]
fn the_hash_and_the_difference_pass_over_an_unhashed_type() {
    let mut scene = Scene::new(|wiring| {
        register(wiring);
        wiring.register::<Shield>("shield").unhashed();
    });
    let actor = scene.spawn((Health(3), Shield(1)));
    let (hash, before) = (scene.actors.state_hash(&()).unwrap(), snapshot(&scene));
    assert_ne!(scene.actors.state_hash(&1).unwrap(), hash);

    assert_eq!(scene.actors.set_component(actor, "shield", &2), Ok(true));
    assert_eq!(scene.actors.state_hash(&()).unwrap(), hash);
    assert_eq!(before.difference(&snapshot(&scene)), None);

    assert_eq!(scene.actors.set_component(actor, "health", &2), Ok(true));
    assert_ne!(scene.actors.state_hash(&()).unwrap(), hash);
    let difference = before.difference(&snapshot(&scene)).unwrap();
    assert_eq!(difference, "actor 0v1, component `health`: it is 2, not 3");

    scene.actors.restore(&before).unwrap();
    assert_eq!(
        scene.actors.get::<Shield>(actor).as_deref(),
        Some(&Shield(1))
    );
}

#[test]
fn a_value_that_does_not_fit_its_component_is_refused() {
    let mut scene = Scene::new(register);
    let actor = scene.spawn((Health(3),));
    let error = scene
        .actors
        .set_component(actor, "health", &-1)
        .unwrap_err();
    assert!(error.to_string().starts_with("`health`: "), "{error}");
    assert_eq!(scene.actors.set_component(actor, "shield", &1), Ok(false));
    assert_eq!(scene.health(actor), 3);
}

#[test]
fn an_actor_in_a_new_archetype_is_gone_after_going_back_to_an_empty_world() {
    let mut scene = Scene::new(register);
    let old = scene.spawn((Health(1),));
    scene.despawn(old);
    let empty = snapshot(&scene);
    let new = scene.spawn((Shield(1),));

    scene.actors.restore(&empty).unwrap();
    assert!(!scene.actors.contains(new));
    assert_eq!(scene.spawn((Health(2),)), new);
}
