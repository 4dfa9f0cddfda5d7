//! `reserve` makes room, and changes nothing else.

use kumiki_actor::hecs::{BuiltEntityClone, EntityBuilderClone};
use kumiki_actor::{Actor, Context, Limits, Others, OthersMut, Snapshot};
use kumiki_heap::assert_none;

use crate::{Damage, Health, Log, Scene, Shield};

struct Roll;

fn prefabs() -> [BuiltEntityClone; 3] {
    let [mut plain, mut shielded, mut spiked] = [(); 3].map(|()| EntityBuilderClone::new());
    plain.add(Health(1));
    shielded.add(Health(2)).add(Shield(0));
    spiked.add(Health(3)).add(Damage(0));
    [plain, shielded, spiked].map(EntityBuilderClone::build)
}

fn reserve(scene: &mut Scene, numbers: &[usize]) {
    let prefabs = prefabs();
    let wanted = numbers.iter().map(|&number| (&prefabs[number], 10));
    scene.actors.reserve(wanted, (0_u8,));
}

fn scene(reserved: &[usize]) -> Scene {
    let mut scene = Scene::with(Limits::new(40), |wiring| {
        wiring.on(
            |_: &mut Roll, all: Others<Health>, cx: &mut Context, log: &mut Log| {
                all.each(|other, _| log.push(format!("{:?} sees {other:?}", cx.me())));
            },
        );
        wiring.pluggable::<Health>(Shield(0));
        wiring.register::<Health>("health");
        wiring.register::<Shield>("shield");
        wiring.register::<Damage>("damage");
        wiring.register::<u8>("place");
    });
    reserve(&mut scene, reserved);
    scene
}

/// Spawns these prefabs, and gives all that could show an order.
fn play(scene: &mut Scene, numbers: &[usize]) -> (Log, u64, String) {
    let Scene { actors, log } = scene;
    for &number in numbers {
        actors.spawn_from(&prefabs()[number], (0_u8,), log);
    }
    actors.sweep(Roll, log);
    actors.each::<Actor>(|actor| log.push(format!("{actor:?}")));
    actors.each_mut::<OthersMut<Health>>(|mut rest| rest.each(|_, it| log.push(it.0.to_string())));
    let (hash, save) = (actors.state_hash(&()), actors.save());
    (std::mem::take(log), hash.unwrap(), format!("{save:?}"))
}

#[test]
fn what_was_reserved_changes_no_result_in_play_after_a_restore_or_after_a_load() {
    let mut bare = scene(&[]);
    let early = play(&mut bare, &[2]);
    let save = bare.actors.save().unwrap();
    let late = play(&mut bare, &[0, 1, 2]);

    for reserved in [&[0, 1, 2][..], &[2, 1, 0], &[1]] {
        let (mut played, mut snapshot) = (scene(reserved), Snapshot::default());
        assert_eq!(play(&mut played, &[2]), early);
        played.actors.snapshot(&mut snapshot).unwrap();
        play(&mut played, &[1, 0]);
        played.actors.restore(&snapshot).unwrap();
        assert_eq!(play(&mut played, &[0, 1, 2]), late);

        played.actors.load(&save).unwrap();
        reserve(&mut played, reserved);
        assert_eq!(play(&mut played, &[0, 1, 2]), late);
    }
}

#[test]
fn once_reserved_ticks_snapshots_and_restores_allocate_nothing_even_after_a_load() {
    let (mut scene, prefabs) = (scene(&[0, 1, 2]), prefabs());
    for _ in 0..2 {
        let (mut empty, mut full) = (Snapshot::default(), Snapshot::default());
        let Scene { actors, log } = &mut scene;
        actors.snapshot(&mut empty).unwrap();
        actors.snapshot(&mut full).unwrap();
        assert_none(|| {
            for prefab in prefabs.iter().cycle().take(30) {
                let actor = actors.spawn_from(prefab, (0_u8,), log).unwrap();
                actors.insert(actor, Shield(1), log);
            }
            actors.snapshot(&mut full).unwrap();
            actors.clear(log);
            actors.restore(&full).unwrap();
            actors.restore(&empty).unwrap();
        });
        actors.load(&actors.save().unwrap()).unwrap();
        reserve(&mut scene, &[0, 1, 2]);
    }
}

#[test]
fn reserving_again_takes_no_more_room() {
    let bytes = |scene: &Scene| {
        let mut snapshot = Snapshot::default();
        scene.actors.snapshot(&mut snapshot).unwrap();
        snapshot.bytes()
    };
    let mut scene = scene(&[0]);
    let once = bytes(&scene);
    reserve(&mut scene, &[0]);
    assert_eq!(bytes(&scene), once);
    reserve(&mut scene, &[0, 0]);
    assert!(bytes(&scene) > once);
}
