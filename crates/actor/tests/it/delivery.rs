//! The queue: who gets what, in which order, and what becomes of payloads.

use std::mem::MaybeUninit;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use kumiki_actor::{Actor, Context, Limits, Others, With, Without};

use crate::{Damage, Health, Log, NOTHING, Say, Scene, Shield, take_damage};

#[test]
fn one_queue_is_first_in_first_out_across_types_and_actors() {
    fn relay(hit: &mut Damage, (): (), cx: &mut Context, log: &mut Log) {
        cx.send(cx.me(), Say("echo"));
        log.push(format!("damage {}", hit.0));
    }

    let mut scene = Scene::new(|wiring| _ = wiring.on(relay));
    let (a, b) = (scene.spawn(()), scene.spawn(()));
    scene.actors.send(b, Damage(1));
    scene.actors.send(a, Say("first"));
    scene.actors.send(a, Damage(2));
    scene.actors.send(b, Say("second"));
    assert_eq!(scene.log, NOTHING, "sending runs no handler");
    assert_eq!(
        scene.deliver(),
        ["damage 1", "first", "damage 2", "second", "echo", "echo"]
    );
}

#[test]
fn a_handler_runs_only_for_actors_that_match_its_query() {
    type Bare<'a> = (&'a Health, Option<&'a u8>, Without<Shield>);

    fn bare(_: &mut Damage, (health, mark, _): Bare, _: &mut Context, log: &mut Log) {
        log.push(format!("bare {} {mark:?}", health.0));
    }
    fn shielded(_: &mut Damage, _: With<Shield>, _: &mut Context, log: &mut Log) {
        log.push("shielded".into());
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on(bare);
        wiring.on(shielded);
    });
    for target in [
        scene.spawn((Health(1),)),
        scene.spawn((Health(2), 7u8)),
        scene.spawn((Health(3), Shield(0))),
        scene.spawn((7u8,)),
    ] {
        scene.actors.send(target, Damage(0));
    }
    assert_eq!(
        scene.deliver(),
        ["bare 1 None", "bare 2 Some(7)", "shielded"]
    );
    let stats = scene.actors.stats();
    assert_eq!((stats.delivered, stats.unhandled), (3, 1));
}

#[test]
fn handlers_know_themselves_and_the_sender() {
    fn answer(_: &mut Damage, me: Actor, cx: &mut Context, log: &mut Log) {
        assert_eq!(me, cx.me());
        log.push(format!("{:?} to {me:?}", cx.sender()));
        if let Some(sender) = cx.sender().filter(|_| log.len() < 3) {
            cx.send(sender, Damage(0));
        }
    }

    let mut scene = Scene::new(|wiring| _ = wiring.on(answer));
    let (a, b) = (scene.spawn(()), scene.spawn(()));
    scene.actors.send(a, Damage(0));
    scene.actors.send_from(a, b, Damage(0));
    assert_eq!(
        scene.deliver(),
        [
            format!("None to {a:?}"),
            format!("Some({a:?}) to {b:?}"),
            format!("Some({b:?}) to {a:?}"),
        ]
    );
}

#[test]
fn a_broadcast_reaches_those_that_respond_when_it_is_sent() {
    let mut scene = Scene::new(|wiring| _ = wiring.on(take_damage));
    let hurt = [scene.spawn((Health(5),)), scene.spawn((Health(5), 0u8))];
    scene.spawn((Shield(5),));
    assert_eq!(scene.actors.broadcast(Damage(2)), 2);
    let late = scene.spawn((Health(5),));
    scene.deliver();
    assert_eq!(hurt.map(|actor| scene.health(actor)), [3, 3]);
    assert_eq!(scene.health(late), 5);
}

#[test]
fn a_message_to_the_dead_never_reaches_the_next_tenant() {
    let mut scene = Scene::new(|_| {});
    let old = scene.spawn(());
    scene.actors.send(old, Say("before"));
    scene.despawn(old);
    assert_eq!(scene.spawn(()).id(), old.id());
    scene.actors.send(old, Say("after"));
    scene.actors.send(Actor::DANGLING, Say("nobody"));
    assert_eq!(scene.deliver(), NOTHING);
    assert_eq!(scene.actors.stats().dropped, 3);
}

#[test]
fn a_handler_reads_other_actors_even_of_its_own_archetype() {
    struct Homing(Actor);

    fn home(
        _: &mut Damage,
        (homing, own, all): (&mut Homing, &Health, Others<Health>),
        _: &mut Context,
        log: &mut Log,
    ) {
        let mut total = 0;
        all.each(|_, health| total += health.0);
        let target = all.get(homing.0).map(|health| health.0);
        log.push(format!("{} sees {target:?} of {total}", own.0));
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on_in_order((home, take_damage));
    });
    let prey = scene.spawn((Health(10), Homing(Actor::DANGLING)));
    let missile = scene.spawn((Health(1), Homing(prey)));
    scene.actors.send(missile, Damage(0));
    scene.actors.send(prey, Damage(10));
    scene.actors.send(missile, Damage(0));
    assert_eq!(
        scene.deliver(),
        [
            "1 sees Some(10) of 11",
            "10 sees None of 11",
            "1 sees None of 1"
        ]
    );
}

/// Counts its own drops.
struct Parcel {
    number: usize,
    text: String,
    drops: Arc<Vec<AtomicU32>>,
}

impl Parcel {
    fn new(number: usize, drops: &Arc<Vec<AtomicU32>>) -> Self {
        Self {
            number,
            text: format!("parcel {number}"),
            drops: Arc::clone(drops),
        }
    }
}

impl Drop for Parcel {
    fn drop(&mut self) {
        self.drops[self.number].fetch_add(1, Ordering::Relaxed);
    }
}

fn counters(count: usize) -> Arc<Vec<AtomicU32>> {
    Arc::new((0..count).map(|_| AtomicU32::new(0)).collect())
}

fn read(drops: &[AtomicU32]) -> Vec<u32> {
    let counts = drops.iter();
    counts.map(|count| count.load(Ordering::Relaxed)).collect()
}

#[test]
fn a_payload_survives_its_handler_sending_ten_thousand_of_its_type() {
    fn flood(parcel: &mut Parcel, (): (), cx: &mut Context, log: &mut Log) {
        if parcel.number == 0 {
            for number in 1..=10_000 {
                assert!(cx.send(cx.me(), Parcel::new(number, &parcel.drops)));
            }
        }
        log.push(parcel.text.clone());
    }

    let limits = Limits::new(1).queue(10_000).budget(10_001);
    let mut scene = Scene::with(limits, |wiring| _ = wiring.on(flood));
    let (actor, drops) = (scene.spawn(()), counters(10_001));
    scene.actors.send(actor, Parcel::new(0, &drops));
    let expected = (0..=10_000).map(|number| format!("parcel {number}"));
    assert!(scene.deliver().into_iter().eq(expected));
    assert_eq!(read(&drops), [1; 10_001]);
}

#[test]
fn every_message_is_dropped_exactly_once_delivered_or_not() {
    fn open(parcel: &mut Parcel, _: With<Health>, cx: &mut Context, _: &mut Log) {
        if parcel.number == 1 {
            cx.consume();
        }
    }

    let drops = counters(16);
    let mut parcels = (0..).map(|number| Parcel::new(number, &drops));
    let mut next = || parcels.next().unwrap();
    let dropped = |count: usize| {
        let expected = (0..16).map(|number| u32::from(number < count));
        assert_eq!(read(&drops), Vec::from_iter(expected));
    };
    let limits = Limits::new(8).queue(4).timers(1).hard();
    let mut scene = Scene::with(limits, |wiring| _ = wiring.on(open));
    let (keen, deaf, dead) = (scene.spawn((Health(1),)), scene.spawn(()), scene.spawn(()));
    scene.despawn(dead);

    for target in [keen, keen, deaf, dead] {
        assert!(scene.actors.send(target, next()));
    }
    dropped(0);
    assert!(!scene.actors.send(keen, next()), "the queue is full");
    assert!(!scene.actors.send(keen, (next(),)), "it is undeclared");
    scene.actors.deliver(&mut scene.log).unwrap_err();
    dropped(6);

    scene.actors.send_after(keen, 1, next()).unwrap();
    assert_eq!(scene.actors.send_after(keen, 1, next()), None);
    assert_eq!(scene.actors.send_after(dead, 1, next()), None);
    scene.actors.advance();
    scene.actors.deliver(&mut scene.log).unwrap_err();
    dropped(9);

    let timer = scene.actors.send_after(keen, 1, next()).unwrap();
    scene.actors.cancel(timer);
    scene.actors.send_after(deaf, 1, next()).unwrap();
    scene.despawn(deaf);
    dropped(11);

    scene.actors.send(keen, next());
    scene.actors.send_after(keen, 1, next()).unwrap();
    scene.actors.clear(&mut scene.log);
    dropped(13);

    let last = scene.spawn((Health(1),));
    scene.actors.ask(dead, next(), &mut scene.log);
    scene.actors.send(last, next());
    scene.actors.send_after(last, 1, next()).unwrap();
    dropped(14);
    drop(scene);
    dropped(16);
}

#[test]
fn a_handler_that_panics_in_a_long_batch_leaves_no_column_borrowed() {
    fn fragile(hit: &mut Damage, health: &mut Health, _: &mut Context, _: &mut Log) {
        if hit.0 == 150 {
            std::panic::resume_unwind(Box::new(()));
        }
        health.0 += 1;
    }

    // A second handler makes them share the column.
    for shared in [false, true] {
        let mut scene = Scene::new(|wiring| {
            wiring.on(fragile).named("fragile");
            if shared {
                wiring
                    .on(|_: &mut Damage, _: &Health, _: &mut Context, _: &mut Log| {})
                    .named("idle");
                wiring.any_order(["fragile", "idle"]);
            }
        });
        let actor = scene.spawn((Health(0),));
        (0..200).for_each(|number| _ = scene.actors.send(actor, Damage(number)));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| scene.deliver()));
        assert!(outcome.is_err());
        assert_eq!(scene.health(actor), 150);
        scene.deliver();
        assert_eq!(scene.health(actor), 199);
    }
}

/// A long run of messages has its targets' components read ahead, which AddressSanitizer watches.
#[test]
fn a_swarm_gets_every_message_among_the_dead_and_actors_of_other_archetypes() {
    /// Like padding, its first byte has no value.
    type Unset = MaybeUninit<u64>;
    struct Empty;

    fn count(
        _: &mut Damage,
        (_, _, shield): (&Unset, &mut Empty, Option<&mut Shield>),
        _: &mut Context,
        _: &mut Log,
    ) {
        shield.into_iter().for_each(|shield| shield.0 += 1);
    }

    let mut scene = Scene::with(Limits::new(400).queue(1200), |wiring| {
        wiring.on_in_order((count, take_damage));
    });
    let swarm = Vec::from_iter((0..400).map(|n| {
        let unset = Unset::uninit();
        match n % 10 {
            0 => scene.spawn((Health(9),)),
            _ => scene.spawn((Health(9), Shield(0), unset, Empty)),
        }
    }));
    let dead = 150..250;
    for &actor in &swarm[dead.clone()] {
        scene.despawn(actor);
    }
    for &actor in swarm.iter().cycle().take(1200) {
        scene.actors.send(actor, Damage(2));
    }
    scene.deliver();

    assert_eq!(scene.actors.stats().dropped, 300);
    for (n, &actor) in swarm.iter().enumerate().filter(|(n, _)| !dead.contains(n)) {
        let counted = scene.actors.get::<Shield>(actor).map(|shield| shield.0);
        assert_eq!(
            (scene.health(actor), counted),
            (3, (n % 10 != 0).then_some(3))
        );
    }
}
