//! The calls that say why they failed.

use kumiki_actor::{Limits, Refused};

use crate::{Damage, Say, Scene};

#[test]
fn a_send_and_a_spawn_say_why_they_failed() {
    let mut scene = Scene::with(Limits::new(1).queue(1), |_| {});
    let dead = scene.spawn(());
    scene.despawn(dead);
    let (actor, actors) = (scene.spawn(()), &mut scene.actors);
    assert_eq!(
        actors.try_spawn((), &mut scene.log),
        Err(Refused::ActorsFull)
    );
    assert_eq!(actors.try_send(dead, Say("")), Err(Refused::Dead));
    assert_eq!(actors.try_send(actor, Say("")), Ok(()));
    assert_eq!(actors.try_send(actor, Say("")), Err(Refused::QueueFull));
    let undeclared = actors.try_send(actor, Damage(1)).unwrap_err();
    assert!(
        undeclared
            .to_string()
            .starts_with("Damage is not in the wiring")
    );
}

#[test]
fn the_largest_limits_build_and_run() {
    let most = usize::MAX;
    let limits = Limits::new(1)
        .changes(most)
        .queue(most)
        .trace(most)
        .budget(most);
    let mut scene = Scene::with(limits, |_| {});
    let actor = scene.spawn(());
    assert!((0..10_000).all(|_| scene.actors.send(actor, Say(""))));
    assert_eq!(
        (scene.deliver().len(), scene.actors.trace().len()),
        (10_000, 10_000)
    );
}
