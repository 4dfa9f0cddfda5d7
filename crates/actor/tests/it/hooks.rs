//! Hooks run by every route.

use kumiki_actor::{Actor, Added, Context, Died, Limits, Removed};

use crate::{Damage, Health, Log, NOTHING, Say, Scene, Shield, take_damage};

type Both<'a> = (&'a Shield, &'a Health);

fn added(_: &mut Added<Shield>, (shield, health): Both, _: &mut Context, log: &mut Log) {
    log.push(format!("added {} beside {}", shield.0, health.0));
}

fn removed(hook: &mut Removed<Shield>, (shield, _): Both, _: &mut Context, log: &mut Log) {
    let how = if hook.is_dying() { "buried" } else { "removed" };
    log.push(format!("{how} {}", shield.0));
}

fn died(_: &mut Died, (shield, _): Both, cx: &mut Context, log: &mut Log) {
    cx.consume();
    log.push(format!("died with {}", shield.0));
}

/// A message that makes one change from inside a handler.
struct Do(fn(&mut Context));

fn scene() -> Scene {
    Scene::new(|wiring| {
        wiring.hook(added);
        wiring.hook(removed);
        wiring.hook(died);
        wiring.on(|act: &mut Do, _: &Health, cx: &mut Context, _: &mut Log| act.0(cx));
    })
}

#[test]
fn hooks_run_for_changes_made_from_outside() {
    let mut scene = scene();
    let actor = scene.spawn((Shield(1), Health(9)));
    assert_eq!(scene.deliver(), ["added 1 beside 9"]);
    scene.actors.insert(actor, Shield(2), &mut scene.log);
    assert_eq!(scene.deliver(), ["removed 1", "added 2 beside 9"]);
    assert_eq!(scene.actors.remove(actor, &mut scene.log), Some(Shield(2)));
    assert_eq!(scene.actors.remove::<Shield>(actor, &mut scene.log), None);
    scene.actors.insert(actor, Shield(3), &mut scene.log);
    scene.actors.insert(actor, 0u8, &mut scene.log);
    assert_eq!(scene.deliver(), ["removed 2", "added 3 beside 9"]);
    scene.despawn(actor);
    assert!(!scene.actors.despawn(actor, &mut scene.log));
    assert!(!scene.actors.insert(actor, Shield(4), &mut scene.log));
    assert_eq!(scene.deliver(), ["died with 3", "buried 3"]);
}

#[test]
fn hooks_run_for_changes_made_by_messages_requests_sweeps_and_timers() {
    let routes: [fn(&mut Scene, Actor, Do); 4] = [
        |scene, actor, act| _ = scene.actors.send(actor, act),
        |scene, actor, act| _ = scene.actors.ask(actor, act, &mut scene.log),
        |scene, _, act| _ = scene.actors.sweep(act, &mut scene.log),
        |scene, actor, act| _ = scene.actors.send_after(actor, 1, act),
    ];
    for route in routes {
        let mut scene = scene();
        let actor = scene.spawn((Health(9),));
        let mut check = |act, expected: &[&str]| {
            route(&mut scene, actor, Do(act));
            assert_eq!(scene.tick(), expected);
        };
        check(|cx| cx.insert(cx.me(), Shield(1)), &["added 1 beside 9"]);
        check(|cx| cx.remove::<Shield>(cx.me()), &["removed 1"]);
        check(|cx| cx.insert(cx.me(), Shield(2)), &["added 2 beside 9"]);
        check(
            |cx| {
                cx.despawn(cx.me());
                cx.spawn((Health(1), Shield(3)));
            },
            &["died with 2", "buried 2", "added 3 beside 1"],
        );
    }
}

#[test]
fn clearing_runs_the_hooks_unless_told_not_to() {
    let mut scene = scene();
    scene.spawn((Shield(1), Health(9)));
    scene.spawn((Shield(2), Health(9)));
    scene.deliver();
    scene.actors.clear(&mut scene.log);
    assert_eq!(
        scene.deliver(),
        ["died with 1", "buried 1", "died with 2", "buried 2"]
    );
    scene.spawn((Shield(3), Health(9)));
    scene.deliver();
    scene.actors.clear_without_hooks();
    assert_eq!(scene.deliver(), NOTHING);
    assert!(scene.actors.is_empty() && scene.actors.world().is_empty());
}

#[test]
fn a_hook_cannot_be_consumed() {
    let mut scene = Scene::new(|wiring| {
        wiring.hook(died).named("a");
        wiring.hook(died).named("b");
    });
    let actor = scene.spawn((Shield(1), Health(1)));
    scene.despawn(actor);
    assert_eq!(scene.log, ["died with 1", "died with 1"]);
}

struct Asteroid(u32);

fn shatter(_: &mut Died, asteroid: &Asteroid, cx: &mut Context, _: &mut Log) {
    for piece in 1..=3 {
        if let Some(fragment) = cx.spawn((Health(asteroid.0),)) {
            cx.send(fragment, Damage(piece));
        }
    }
}

#[test]
fn a_death_hook_spawns_three_fragments_and_messages_them_on_recycled_ids() {
    let mut scene = Scene::with(Limits::new(4), |wiring| {
        wiring.hook(shatter);
        wiring.on(take_damage);
    });
    let old = [(); 3].map(|()| scene.spawn((Health(1),)));
    let asteroid = scene.spawn((Asteroid(10), Health(1)));
    for actor in old {
        scene.despawn(actor);
    }
    scene.actors.send(asteroid, Damage(1));
    for actor in old {
        scene.actors.send(actor, Damage(100));
    }
    scene.deliver();

    let (mut slots, mut healths) = (Vec::new(), Vec::new());
    scene.actors.each::<(Actor, &Health)>(|(fragment, health)| {
        assert!(!old.contains(&fragment));
        slots.push(fragment.id());
        healths.push(health.0);
    });
    slots.sort_unstable();
    assert_eq!(slots, old.map(Actor::id));
    assert_eq!(healths, [9, 8, 7]);
    assert_eq!(scene.actors.stats().dropped, 3);
}

#[test]
fn clearing_leaves_nothing_whatever_the_hooks_ask_for() {
    fn wail(_: &mut Died, (): (), cx: &mut Context, _: &mut Log) {
        cx.broadcast(Say("wail"));
    }

    let mut scene = Scene::new(|wiring| {
        wiring.hook(shatter);
        wiring.hook(wail);
    });
    scene.spawn((Asteroid(1),));
    scene.spawn((Asteroid(1),));
    scene.actors.clear(&mut scene.log);
    assert!(scene.actors.is_empty());
    assert_eq!(scene.actors.pending().count(), 0);
}

#[test]
fn a_hook_knows_whose_handler_asked_for_the_change() {
    let mut scene = Scene::new(|wiring| {
        wiring.on(|_: &mut Damage, (): (), cx: &mut Context, _: &mut Log| {
            cx.despawn(cx.sender().unwrap());
        });
        wiring.hook(|_: &mut Died, (): (), cx: &mut Context, log: &mut Log| {
            log.push(format!("{:?} by {:?}", cx.me(), cx.sender()));
        });
    });
    let (victim, spikes) = (scene.spawn(()), scene.spawn(()));
    scene.actors.send_from(victim, spikes, Damage(0));
    assert_eq!(scene.deliver(), [format!("{victim:?} by Some({spikes:?})")]);
}
