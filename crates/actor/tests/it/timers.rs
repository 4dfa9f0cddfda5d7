//! Delayed and repeating messages.

use kumiki_actor::{Context, Limits, Schedule, Timer};

use crate::{Damage, Log, NOTHING, Say, Scene};

fn ticks<const N: usize>(scene: &mut Scene) -> [String; N] {
    [(); N].map(|()| scene.tick().join(" "))
}

#[test]
fn timers_fire_when_due_and_then_in_the_order_that_they_were_set() {
    let mut scene = Scene::new(|_| {});
    let (a, b) = (scene.spawn(()), scene.spawn(()));
    scene.actors.send_after(b, 4, Say("four"));
    scene.actors.send_every(a, 2, Say("even"));
    scene.actors.send_after(a, 2, Say("two"));
    scene.actors.send_after(b, 0, Say("zero"));
    assert_eq!(scene.deliver(), NOTHING);
    assert_eq!(
        ticks(&mut scene),
        ["zero", "even two", "", "four even", "", "even"]
    );
}

#[test]
fn a_cancelled_timer_never_fires_and_its_id_cancels_no_other() {
    let mut scene = Scene::new(|_| {});
    let actor = scene.spawn(());
    let old = scene.actors.send_every(actor, 1, Say("old")).unwrap();
    assert!(scene.actors.cancel(old));
    let new = scene.actors.send_after(actor, 1, Say("new")).unwrap();
    assert!(!scene.actors.cancel(old));
    assert_eq!(ticks(&mut scene), ["new", ""]);
    assert!(!scene.actors.cancel(new));
}

#[test]
fn a_handler_stops_the_timer_that_woke_it() {
    fn stop(_: &mut Damage, timer: &Timer, cx: &mut Context, log: &mut Log) {
        log.push(cx.tick().to_string());
        if cx.tick() == 4 {
            assert!(cx.cancel(*timer));
        }
    }

    let mut scene = Scene::new(|wiring| _ = wiring.on(stop));
    let actor = scene.spawn(());
    let timer = scene.actors.send_every(actor, 2, Damage(0)).unwrap();
    scene.actors.insert(actor, timer, &mut scene.log);
    assert_eq!(ticks(&mut scene), ["", "2", "", "4", "", ""]);
}

#[test]
fn nothing_fires_once_the_owner_is_gone_and_its_slot_reused() {
    let endings: [fn(&mut Scene, _); 3] = [
        Scene::despawn,
        |scene, _| scene.actors.clear(&mut scene.log),
        |scene, _| scene.actors.clear_without_hooks(),
    ];
    for end in endings {
        let mut scene = Scene::new(|_| {});
        let owner = scene.spawn(());
        let timer = scene.actors.send_after(owner, 2, Say("once")).unwrap();
        scene.actors.send_every(owner, 1, Say("again"));
        scene.actors.advance();
        end(&mut scene, owner);
        assert_eq!(scene.actors.stats().timers, 0);

        let tenant = scene.spawn(());
        assert!(tenant.id() == owner.id() && tenant != owner);
        scene.actors.send_after(tenant, 3, Say("tenant's"));
        assert!(!scene.actors.cancel(timer));
        assert_eq!(ticks(&mut scene), ["", "", "tenant's", ""]);
    }
}

#[test]
fn a_timer_that_finds_the_queue_full_waits() {
    let mut scene = Scene::with(Limits::new(1).queue(1).hard(), |_| {});
    let actor = scene.spawn(());
    scene.actors.send_after(actor, 1, Say("a"));
    scene.actors.send_after(actor, 1, Say("b"));
    assert_eq!(ticks(&mut scene), ["a", "b", ""]);
    assert_eq!(scene.actors.stats().refused, 0);
}

#[test]
fn a_repeating_timer_can_have_a_first_delay_of_its_own() {
    let mut scene = Scene::new(|_| {});
    let actor = scene.spawn(());
    let schedule = Schedule::after(1).then_every(3);
    scene.actors.schedule(actor, schedule, Say("")).unwrap();
    assert_eq!([(); 5].map(|()| scene.tick().len()), [1, 0, 0, 1, 0]);
}

#[test]
fn a_timer_ends_when_the_component_that_owns_it_is_replaced_or_removed() {
    struct Stun;

    fn stun(_: &mut Damage, (): (), cx: &mut Context, _: &mut Log) {
        cx.insert(cx.me(), Stun);
        let schedule = Schedule::after(2).owned_by::<Stun>();
        cx.schedule(cx.me(), schedule, Say("recovered")).unwrap();
    }

    let mut scene = Scene::new(|wiring| _ = wiring.on(stun));
    let actor = scene.spawn(());
    scene.actors.ask(actor, Damage(0), &mut scene.log);
    scene.tick();
    scene.actors.ask(actor, Damage(0), &mut scene.log);
    assert_eq!([(); 3].map(|()| scene.tick().len()), [0, 1, 0]);

    scene.actors.ask(actor, Damage(0), &mut scene.log);
    scene.actors.send_after(actor, 2, Say("unowned"));
    scene.actors.remove::<Stun>(actor, &mut scene.log);
    assert_eq!([scene.tick(), scene.tick()].concat(), ["unowned"]);
}

#[test]
fn a_timer_comes_back_from_its_bits_and_other_bits_cancel_nothing() {
    let mut scene = Scene::new(|_| {});
    let actor = scene.spawn(());
    let bits = scene
        .actors
        .send_after(actor, 1, Say(""))
        .unwrap()
        .to_bits()
        .get();
    let cancelled =
        [1, u64::MAX, bits].map(|bits| scene.actors.cancel(Timer::from_bits(bits).unwrap()));
    assert_eq!(
        (cancelled, Timer::from_bits(0)),
        ([false, false, true], None)
    );
}
