//! The budget and the limits.

use kumiki_actor::{Added, BudgetError, Context, Died, Limits, Refused, Removed, Wiring};

use crate::{Damage, Health, Log, Say, Scene, Shield};

struct Ping;
struct Pong;

/// Runs many rounds that must all run out. The first warms hecs, and the rest may not allocate.
fn overrun(scene: &mut Scene) -> BudgetError {
    let mut round = || scene.actors.deliver(&mut scene.log).unwrap_err();
    let first = round();
    kumiki_heap::assert_none(|| (0..20).for_each(|_| drop(round())));
    first
}

#[test]
fn the_budget_stops_two_actors_that_bounce_a_message_for_ever() {
    let mut scene = Scene::with(Limits::new(2).budget(100), |wiring| {
        wiring.on(|_: &mut Ping, (): (), cx: &mut Context, _: &mut Log| {
            cx.send(cx.sender().unwrap(), Pong);
        });
        wiring.on(|_: &mut Pong, (): (), cx: &mut Context, _: &mut Log| {
            cx.send(cx.sender().unwrap(), Ping);
        });
    });
    let (a, b) = (scene.spawn(()), scene.spawn(()));
    scene.actors.send_from(a, b, Ping);
    assert_eq!(
        overrun(&mut scene).to_string(),
        "the budget of 100 messages ran out with 1 still queued, kept going by Ping -> Pong -> Ping"
    );
    let stats = scene.actors.stats();
    assert_eq!((stats.overruns, stats.delivered), (21, 2100));
}

#[test]
fn the_queue_stays_bounded_when_each_message_sends_two() {
    let mut scene = Scene::with(Limits::new(1).queue(64).budget(1000).hard(), |wiring| {
        wiring.on(|_: &mut Ping, (): (), cx: &mut Context, _: &mut Log| {
            cx.send(cx.me(), Ping);
            cx.send(cx.me(), Ping);
        });
    });
    let actor = scene.spawn(());
    scene.actors.send(actor, Ping);
    let error = overrun(&mut scene);
    assert_eq!(Vec::from_iter(error.chain()), ["Ping", "Ping"]);
    let stats = scene.actors.stats();
    assert_eq!((error.left, stats.peak_queued), (64, 64));
    assert_eq!(stats.refused_messages, 21_000 - 63);
}

/// The messages that a round sends, when each actor answers a broadcast with another.
fn runaway_broadcast(actors: usize) -> u64 {
    let mut scene = Scene::with(Limits::new(actors).budget(16 * actors), |wiring| {
        wiring.on(|_: &mut Damage, (): (), cx: &mut Context, _: &mut Log| {
            cx.broadcast(Damage(0));
        });
    });
    (0..actors).for_each(|_| _ = scene.spawn(()));
    scene.actors.broadcast(Damage(0));
    let error = scene.actors.deliver(&mut scene.log).unwrap_err();
    assert_eq!(Vec::from_iter(error.chain()), ["Damage", "Damage"]);
    let stats = scene.actors.stats();
    stats.delivered + stats.queued as u64 + stats.refused
}

#[test]
fn a_runaway_broadcast_does_work_in_proportion_to_the_budget() {
    assert!(runaway_broadcast(1000) <= 10 * runaway_broadcast(100));
}

#[test]
fn a_runaway_broadcast_pays_for_the_actors_that_it_passes_over() {
    let mut scene = Scene::with(Limits::new(6401).budget(10_000), |wiring| {
        wiring.on(
            |_: &mut Damage, _: &Health, cx: &mut Context, _: &mut Log| {
                cx.broadcast(Damage(0));
            },
        );
    });
    (0..6400).for_each(|_| _ = scene.spawn(()));
    scene.spawn((Health(1),));
    scene.actors.broadcast(Damage(0));
    assert!(scene.actors.deliver(&mut scene.log).is_err());
    assert_eq!(scene.actors.stats().delivered, 101);
}

#[test]
fn a_runaway_that_multiplies_is_ended_before_it_takes_all_the_memory() {
    let mut scene = Scene::new(|wiring| {
        wiring.on(|_: &mut Ping, (): (), cx: &mut Context, _: &mut Log| {
            (0..1000).for_each(|_| _ = cx.send(cx.me(), Ping));
        });
    });
    let actor = scene.spawn(());
    scene.actors.send(actor, Ping);
    let mut round = || scene.actors.deliver(&mut scene.log).unwrap_err();
    assert_eq!(round().refused, None);
    let message = round().to_string();
    assert!(message.starts_with("messages kept multiplying") && message.ends_with("Ping -> Ping"));
    scene.actors.send(actor, Say("alive"));
    assert_eq!(scene.deliver(), ["alive"]);
}

#[test]
fn a_loop_through_a_hook_names_the_hook() {
    let mut scene = Scene::with(Limits::new(2).budget(10), |wiring| {
        wiring.on(|_: &mut Ping, (): (), cx: &mut Context, _: &mut Log| cx.despawn(cx.me()));
        wiring.hook(|_: &mut Died, (): (), cx: &mut Context, _: &mut Log| {
            let heir = cx.spawn(()).unwrap();
            cx.send(heir, Ping);
        });
    });
    let actor = scene.spawn(());
    scene.actors.send(actor, Ping);
    let error = overrun(&mut scene);
    assert_eq!(Vec::from_iter(error.chain()), ["Ping", "Died", "Ping"]);
}

#[test]
fn what_the_budget_leaves_stays_queued_in_order() {
    let mut scene = Scene::with(Limits::new(1).budget(2), |_| {});
    let actor = scene.spawn(());
    for word in ["a", "b", "c", "d"] {
        scene.actors.send(actor, Say(word));
    }
    assert_eq!(scene.actors.deliver(&mut scene.log).unwrap_err().left, 2);
    assert_eq!(scene.log, ["a", "b"]);
    assert_eq!(scene.deliver(), ["a", "b", "c", "d"]);
}

#[test]
fn hooks_that_undo_each_other_are_stopped() {
    let mut scene = Scene::with(Limits::new(1).budget(2000), |wiring| {
        wiring.hook(
            |_: &mut Added<Shield>, (): (), cx: &mut Context, _: &mut Log| {
                cx.remove::<Shield>(cx.me());
            },
        );
        wiring.hook(
            |_: &mut Removed<Shield>, (): (), cx: &mut Context, log: &mut Log| {
                cx.insert(cx.me(), Shield(0));
                log.push("again".into());
            },
        );
    });
    scene.spawn((Shield(0),));
    assert_eq!(scene.log.len(), 1001);
    let error = scene.actors.deliver(&mut scene.log).unwrap_err();
    assert_eq!(error.refused, Some(Refused::Runaway));
    assert_eq!(
        Vec::from_iter(error.chain()),
        ["Removed<Shield>", "Added<Shield>", "Removed<Shield>"]
    );
}

#[test]
fn past_each_hard_limit_the_new_item_is_refused_and_counted() {
    fn greedy(_: &mut Damage, (): (), cx: &mut Context, _: &mut Log) {
        assert!(cx.spawn(()).is_some() && cx.spawn(()).is_none());
        cx.insert(cx.me(), Health(1));
        cx.insert(cx.me(), Health(2));
    }

    let limits = Limits::new(2).queue(1).timers(1).changes(2).hard();
    let mut scene = Scene::with(limits, |wiring| _ = wiring.on(greedy));
    let actor = scene.spawn(());
    assert!(scene.actors.send(actor, Damage(0)) && !scene.actors.send(actor, Say("no")));
    assert!(scene.actors.send_after(actor, 1, Say("yes")).is_some());
    assert!(scene.actors.send_every(actor, 1, Say("no")).is_none());
    assert!(scene.actors.deliver(&mut scene.log).is_err());
    assert_eq!(scene.tick(), ["yes"]);
    assert_eq!(scene.health(actor), 1);
    let stats = scene.actors.stats();
    let refusals = [
        stats.refused_actors,
        stats.refused_messages,
        stats.refused_timers,
        stats.refused_changes,
    ];
    assert_eq!((refusals, stats.refused), ([1; 4], 4));
    assert_eq!((stats.live, stats.peak, stats.capacity), (2, 2, 2));
}

#[test]
fn hard_limits_of_zero_refuse_everything() {
    let mut wiring = Wiring::<()>::new();
    wiring.declare::<Ping>();
    let limits = Limits::new(0)
        .queue(0)
        .timers(0)
        .changes(0)
        .budget(0)
        .hard();
    let mut actors = wiring.build(limits).unwrap();
    actors.warm((Health(1),), 10);
    assert_eq!(actors.spawn((Health(1),), &mut ()), None);
    assert!(!actors.send(kumiki_actor::Actor::DANGLING, Ping));
    actors.advance();
    assert_eq!(
        actors.deliver(&mut ()).unwrap_err().refused,
        Some(Refused::ActorsFull)
    );
}

#[test]
fn a_queue_that_never_empties_keeps_its_order_and_its_memory() {
    let mut scene = Scene::with(Limits::new(1).queue(7).budget(45), |wiring| {
        wiring.on(
            |hit: &mut Damage, next: &mut Health, cx: &mut Context, _: &mut Log| {
                assert_eq!(hit.0, next.0);
                next.0 += 1;
                assert!(cx.send(cx.me(), Damage(hit.0 + 7)));
            },
        );
    });
    let actor = scene.spawn((Health(0),));
    for number in 0..7 {
        scene.actors.send(actor, Damage(number));
    }
    overrun(&mut scene);
    assert_eq!(scene.health(actor), 21 * 45);
}
