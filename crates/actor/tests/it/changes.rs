//! Spawns, despawns, inserts and removals that handlers ask for.

use std::sync::Arc;

use kumiki_actor::hecs::EntityBuilderClone;
use kumiki_actor::{Actor, Added, Context, Others, With};

use crate::{Damage, Health, Log, NOTHING, Say, Scene, Shield, take_damage};

struct Go;

#[test]
fn a_bullet_with_two_hits_queued_harms_one_target() {
    struct Hit(Actor);
    struct Bullet;

    fn strike(hit: &mut Hit, _: With<Bullet>, cx: &mut Context, _: &mut Log) {
        cx.send(hit.0, Damage(3));
        cx.despawn(cx.me());
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on(strike);
        wiring.on(take_damage);
    });
    let targets = [scene.spawn((Health(10),)), scene.spawn((Health(10),))];
    let bullet = scene.spawn((Bullet,));
    for target in targets {
        scene.actors.send(bullet, Hit(target));
    }
    scene.deliver();
    assert_eq!(targets.map(|target| scene.health(target)), [7, 10]);
    assert_eq!(scene.actors.stats().dropped, 1);
}

#[test]
fn sending_to_an_actor_that_an_earlier_handler_despawned_drops_one_message() {
    fn a_despawn(_: &mut Go, (): (), cx: &mut Context, _: &mut Log) {
        cx.despawn(cx.me());
        cx.despawn(cx.me());
    }
    fn b_send(_: &mut Go, health: &Health, cx: &mut Context, log: &mut Log) {
        log.push(format!("still {}", health.0));
        assert!(cx.contains(cx.me()) && cx.send(cx.me(), Say("too late")));
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on(a_despawn);
        wiring.on(b_send);
    });
    let actor = scene.spawn((Health(4),));
    scene.actors.send(actor, Go);
    assert_eq!(scene.deliver(), ["still 4"]);
    assert_eq!((scene.actors.stats().dropped, scene.actors.len()), (1, 0));
}

#[test]
fn a_removal_lands_after_the_last_handler_and_before_the_next_message() {
    fn a_strip(_: &mut Go, (): (), cx: &mut Context, log: &mut Log) {
        cx.remove::<Shield>(cx.me());
        log.push("strip".into());
    }
    fn b_shield(_: &mut Go, shield: &Shield, _: &mut Context, log: &mut Log) {
        log.push(format!("shield {}", shield.0));
    }
    fn c_health(_: &mut Go, _: &Health, _: &mut Context, log: &mut Log) {
        log.push("health".into());
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on(a_strip);
        wiring.on(b_shield);
        wiring.on(c_health);
    });
    let actor = scene.spawn((Health(1), Shield(2)));
    scene.actors.send(actor, Go);
    scene.actors.send(actor, Go);
    assert_eq!(
        scene.deliver(),
        ["strip", "shield 2", "health", "strip", "health"]
    );
}

#[test]
fn an_insert_is_not_seen_by_the_message_that_asked_for_it() {
    fn a_equip(_: &mut Go, (): (), cx: &mut Context, _: &mut Log) {
        cx.insert(cx.me(), Shield(1));
        cx.remove::<Shield>(cx.me());
        cx.insert(cx.me(), Shield(3));
    }
    fn b_shield(_: &mut Go, shield: &Shield, _: &mut Context, log: &mut Log) {
        log.push(format!("shield {}", shield.0));
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on(a_equip);
        wiring.on(b_shield);
    });
    let actor = scene.spawn(());
    scene.actors.send(actor, Go);
    assert_eq!(scene.deliver(), NOTHING);
    scene.actors.send(actor, Go);
    assert_eq!(scene.deliver(), ["shield 3"]);
}

#[test]
fn a_spawn_gives_an_id_that_works_at_once() {
    fn breed(_: &mut Go, healths: Others<Health>, cx: &mut Context, log: &mut Log) {
        let child = cx.spawn((Health(9),)).unwrap();
        assert!(cx.contains(child) && healths.get(child).is_none());
        cx.send(child, Damage(2));
        cx.send_after(child, 1, Say("timed"));
        cx.insert(child, Shield(1));
        log.push(child.to_bits().to_string());
    }

    let mut scene = Scene::new(|wiring| {
        wiring.on(breed);
        wiring.on(take_damage);
    });
    let parent = scene.spawn(());
    scene.actors.send(parent, Go);
    let child = Actor::from_bits(scene.deliver()[0].parse().unwrap()).unwrap();
    assert_eq!(scene.health(child), 7);
    assert_eq!(scene.actors.get_mut(child), Some(&mut Shield(1)));
    assert_eq!(scene.tick(), ["timed"]);
}

#[test]
fn a_change_to_the_dead_drops_its_component_and_spares_the_next_tenant() {
    struct Gift(Arc<()>);

    fn give(gift: &mut Gift, (): (), cx: &mut Context, _: &mut Log) {
        cx.despawn(cx.me());
        cx.insert(cx.me(), Arc::clone(&gift.0));
        if let Some(dead) = cx.sender() {
            cx.insert(dead, Arc::clone(&gift.0));
            cx.remove::<Health>(dead);
            cx.despawn(dead);
        }
    }

    let mut scene = Scene::new(|wiring| _ = wiring.on(give));
    let (giver, dead, gift) = (scene.spawn(()), scene.spawn(()), Arc::new(()));
    scene.despawn(dead);
    let tenant = scene.spawn((Health(1),));
    scene.actors.send_from(dead, giver, Gift(Arc::clone(&gift)));
    scene.deliver();
    assert_eq!((Arc::strong_count(&gift), scene.health(tenant)), (1, 1));
}

#[test]
fn an_overlay_is_laid_over_a_prefab_before_any_hook_sees_it() {
    fn greet(_: &mut Added<Health>, parts: (&Health, &Shield), _: &mut Context, log: &mut Log) {
        log.push(format!("{parts:?}"));
    }

    let mut builder = EntityBuilderClone::new();
    builder.add(Health(1));
    let prefab = Arc::new(builder.build());
    let mould = Arc::clone(&prefab);
    let mut scene = Scene::new(|wiring| {
        wiring.hook(greet);
        wiring.on(move |_: &mut Go, (): (), cx: &mut Context, _: &mut Log| {
            cx.spawn_from(&mould, (Shield(3),));
        });
    });
    let overlay = (Health(5), Shield(2));
    let first = scene.actors.spawn_from(&prefab, overlay, &mut scene.log);
    scene.actors.send(first.unwrap(), Go);
    assert_eq!(
        scene.deliver(),
        ["(Health(5), Shield(2))", "(Health(1), Shield(3))"]
    );
}
