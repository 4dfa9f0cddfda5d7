//! Past the room that was reserved, storage grows and nothing is lost.

use kumiki_actor::{Actor, Added, Context, Limits, Snapshot, Wiring};

use crate::{Damage, Health, Log, Scene, Shield};

struct Go;

#[test]
fn three_hundred_actors_hear_each_other_in_room_for_one() {
    let mut scene = Scene::with(Limits::new(1), |wiring| {
        wiring.on(|_: &mut Go, (): (), cx: &mut Context, _: &mut Log| _ = cx.broadcast(Damage(1)));
        wiring.on(|_: &mut Damage, heard: &mut Health, _: &mut Context, _: &mut Log| heard.0 += 1);
    });
    let all = Vec::from_iter((0..300).map(|_| scene.spawn((Health(0),))));
    scene.actors.sweep(Go, &mut scene.log);
    scene.deliver();
    assert!(all.iter().all(|&actor| scene.health(actor) == 300));
}

/// Each actor has three children, with a timer each, and kills the last before it has landed.
fn breed(_: &mut Go, health: &Health, cx: &mut Context, _: &mut Log) {
    for number in 0..3 {
        let child = cx.spawn((Health(health.0 + 1),)).unwrap();
        cx.attach(child, cx.me()).unwrap();
        cx.send_every(child, 1 + number, Damage(number)).unwrap();
        cx.insert(child, Shield(number));
        if number == 2 {
            cx.despawn(child);
        }
    }
}

fn breeders(limits: Limits) -> Scene {
    Scene::with(limits, |wiring: &mut Wiring<Log>| {
        wiring.on(breed);
        wiring.on(
            |hit: &mut Damage, health: &mut Health, _: &mut Context, _: &mut Log| {
                health.0 += hit.0;
            },
        );
        wiring.hook(
            |_: &mut Added<Shield>, (): (), cx: &mut Context, _: &mut Log| {
                cx.send(cx.parent(cx.me()).unwrap(), Damage(1));
            },
        );
        wiring.register::<Health>("health");
        wiring.register::<Shield>("shield");
        wiring.register::<Damage>("damage");
    })
}

fn no_room() -> Limits {
    Limits::new(0).queue(0).timers(0).changes(0)
}

fn generation(scene: &mut Scene) -> u64 {
    scene.tick();
    scene.actors.sweep(Go, &mut scene.log);
    scene.actors.state_hash(&()).unwrap()
}

#[test]
fn results_do_not_depend_on_the_room_in_play_after_a_restore_or_after_a_load() {
    let [mut small, mut large] = [no_room(), Limits::new(5000)].map(breeders);
    small.spawn((Health(0),));
    large.spawn((Health(0),));
    for _ in 0..5 {
        assert_eq!(generation(&mut small), generation(&mut large));
    }
    assert_eq!((small.actors.len(), small.actors.stats().refused), (243, 0));

    let [mut restored, mut loaded] = [no_room(); 2].map(breeders);
    let mut snapshot = Snapshot::default();
    large.actors.snapshot(&mut snapshot).unwrap();
    restored.actors.restore(&snapshot).unwrap();
    loaded.actors.load(&large.actors.save().unwrap()).unwrap();
    let hashes = [small, restored, loaded].map(|mut scene| generation(&mut scene));
    assert_eq!(hashes, [generation(&mut large); 3]);
}

#[test]
fn three_actors_load_under_a_hard_limit_however_many_have_lived() {
    let mut old = breeders(Limits::new(5000));
    let all: Vec<Actor> = (0..3000).map(|_| old.spawn((Health(1),))).collect();
    all[..2997].iter().for_each(|&actor| old.despawn(actor));
    let mut new = breeders(Limits::new(4).hard());
    new.actors.load(&old.actors.save().unwrap()).unwrap();
    assert_eq!(new.health(all[2999]), 1);
    assert_eq!(new.spawn(()), old.spawn(()));
    assert_eq!(new.actors.spawn((), &mut new.log), None);
}
