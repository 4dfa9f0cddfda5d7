//! Actors that are spawned together.

use kumiki_actor::{Actor, Added, Context, Limits, Others, Refused};

use crate::{Health, Log, Scene};

#[derive(Clone)]
struct Next(Actor);

fn look_ahead(
    _: &mut Added<Next>,
    (next, healths): (&Next, Others<Health>),
    _: &mut Context,
    log: &mut Log,
) {
    log.push(healths.get(next.0).unwrap().0.to_string());
}

fn ring(scene: &mut Scene, count: usize) -> Result<usize, Refused> {
    let ids = scene
        .actors
        .spawn_group(count, &mut scene.log, |index, ids, builder| {
            builder
                .add(Health(index as u32))
                .add(Next(ids[(index + 1) % count]));
        });
    ids.map(<[Actor]>::len)
}

#[test]
fn every_member_is_in_the_world_before_any_hook_runs() {
    let mut scene = Scene::new(|wiring| _ = wiring.hook(look_ahead));
    assert_eq!(ring(&mut scene, 3), Ok(3));
    assert_eq!(scene.log, ["1", "2", "0"]);
}

#[test]
fn a_group_that_does_not_fit_spawns_nothing() {
    let mut scene = Scene::with(Limits::new(4).hard(), |_| {});
    scene.spawn(());
    for count in [4, usize::MAX] {
        assert_eq!(ring(&mut scene, count), Err(Refused::ActorsFull));
    }
    assert_eq!((scene.actors.len(), ring(&mut scene, 3)), (1, Ok(3)));
}

#[test]
fn a_warm_group_allocates_nothing() {
    let mut scene = Scene::new(|_| {});
    scene.actors.warm((Health(0), Next(Actor::DANGLING)), 500);
    assert_eq!(kumiki_heap::assert_none(|| ring(&mut scene, 500)), Ok(500));
}
