//! Sweeps and requests.

use kumiki_actor::{Context, Others, Stage, With};

use crate::{Damage, Health, Log, NOTHING, Say, Scene, Shield, take_damage};

#[test]
fn a_sweep_goes_handler_by_handler_and_cannot_be_consumed() {
    fn a_count(total: &mut Damage, health: &Health, cx: &mut Context, log: &mut Log) {
        total.0 += health.0;
        cx.consume();
        log.push(format!("a{}", health.0));
    }
    fn b_note(_: &mut Damage, health: &mut Health, _: &mut Context, log: &mut Log) {
        log.push(format!("b{}", health.0));
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on_in_order((a_count, b_note));
    });
    scene.spawn((Health(1),));
    scene.spawn((Shield(9),));
    scene.spawn((Health(2), Shield(9)));
    assert_eq!(scene.actors.sweep(Damage(0), &mut scene.log), Damage(3));
    assert_eq!(scene.log, ["a1", "a2", "b1", "b2"]);
}

#[test]
fn a_sweep_lands_its_changes_at_its_end_and_queues_what_it_sends() {
    fn witness(
        _: &mut Damage,
        all: (With<Health>, Others<Health>),
        cx: &mut Context,
        log: &mut Log,
    ) {
        let mut count = 0;
        all.1.each(|_, _| count += 1);
        log.push(format!("{count} alive"));
        let heir = cx.spawn((Health(1),)).unwrap();
        cx.send(heir, Say("born"));
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on_in_order((take_damage, witness));
    });
    let doomed = [scene.spawn((Health(1),)), scene.spawn((Health(1),))];
    scene.actors.sweep(Damage(1), &mut scene.log);
    assert_eq!(scene.log, ["2 alive", "2 alive"]);
    assert_eq!(doomed.map(|actor| scene.actors.contains(actor)), [false; 2]);
    assert_eq!(scene.deliver()[2..], ["born", "born"]);
}

#[test]
fn components_answer_a_request_together() {
    const BASE: Stage = Stage::new("base");

    #[derive(Debug, PartialEq)]
    struct Speed(u32);
    struct Legs(u32);
    struct Haste;
    struct Frozen;

    fn walk(speed: &mut Speed, legs: &Legs, _: &mut Context, _: &mut Log) {
        speed.0 += legs.0;
    }
    fn hurry(speed: &mut Speed, _: With<Haste>, _: &mut Context, _: &mut Log) {
        speed.0 *= 2;
    }
    fn freeze(_: &mut Speed, _: With<Frozen>, cx: &mut Context, _: &mut Log) {
        cx.consume();
    }

    let mut scene = Scene::new(|wiring| {
        wiring.stages([BASE]);
        wiring.on(hurry).after(BASE);
        wiring.on(walk).stage(BASE);
        wiring.on(freeze).before(BASE);
    });
    let actors = [
        scene.spawn((Legs(3),)),
        scene.spawn((Legs(3), Haste)),
        scene.spawn((Legs(3), Haste, Frozen)),
        scene.spawn(()),
        scene.spawn((Legs(3),)),
    ];
    scene.despawn(actors[4]);
    scene.actors.send(actors[0], Say("waiting"));
    let speeds = actors.map(|actor| Some(scene.actors.ask(actor, Speed(1), &mut scene.log)?.0));
    assert_eq!(speeds, [Some(4), Some(8), Some(1), Some(1), None]);
    assert_eq!(scene.log, NOTHING, "the queue is left alone");
}

#[test]
fn an_undeclared_type_comes_back_unchanged() {
    let mut scene = Scene::new(|_| {});
    let actor = scene.spawn(());
    assert_eq!(scene.actors.ask(actor, 5u8, &mut scene.log), Some(5));
    assert_eq!(scene.actors.sweep(5u8, &mut scene.log), 5);
    assert_eq!(scene.actors.broadcast(5u8), 0);
    assert_eq!(scene.actors.stats().unhandled, 3);
}
