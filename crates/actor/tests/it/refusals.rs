//! Hard limits, and how their refusals are reported.

use kumiki_actor::{Context, Limits, Refused};

use crate::{Damage, Log, Say, Scene};

#[test]
fn the_next_delivery_reports_a_refusal_once_and_still_delivers() {
    let mut scene = Scene::with(Limits::new(1).queue(1).hard(), |wiring| {
        wiring.on(|_: &mut Damage, (): (), cx: &mut Context, _: &mut Log| _ = cx.spawn(()));
    });
    let actor = scene.spawn(());
    assert!(scene.actors.send(actor, Say("fits")) && !scene.actors.send(actor, Say("does not")));
    let error = scene.actors.deliver(&mut scene.log).unwrap_err();
    assert_eq!((error.refused, error.left), (Some(Refused::QueueFull), 0));
    assert_eq!(scene.deliver(), ["fits"]);

    scene.actors.sweep(Damage(1), &mut scene.log);
    assert_eq!(
        scene
            .actors
            .deliver(&mut scene.log)
            .unwrap_err()
            .to_string(),
        "the actors are at their limit: raise it in `Limits::new`, after Damage"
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
