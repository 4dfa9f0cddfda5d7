//! Parents and children.

use kumiki_actor::{Actor, Context, Died, Limits, Refused, Wiring, With};

use crate::{Damage, Health, Log, NOTHING, Scene, Shield, take_damage};

struct Name(&'static str);

fn mourn(_: &mut Died, name: &Name, _: &mut Context, log: &mut Log) {
    log.push(name.0.into());
}

/// A root with two children, and a child of the first of them.
fn tree(register: impl FnOnce(&mut Wiring<Log>)) -> (Scene, [Actor; 4]) {
    let mut scene = Scene::new(register);
    let all = ["leaf", "right", "left", "root"].map(|name| scene.spawn((Name(name),)));
    let [leaf, right, left, root] = all;
    for (child, parent) in [(left, root), (right, root), (leaf, left)] {
        scene.actors.attach(child, parent).unwrap();
    }
    (scene, [root, left, right, leaf])
}

#[test]
fn children_are_listed_in_the_order_attached() {
    let (mut scene, [root, left, right, leaf]) = tree(|_| {});
    scene.actors.attach(leaf, root).unwrap();
    scene.actors.attach(left, root).unwrap();
    assert!(scene.actors.children(root).eq([left, right, leaf]));
    assert!(scene.actors.detach(right) && !scene.actors.detach(right));
    assert!(scene.actors.children(root).eq([left, leaf]));
    assert_eq!(
        [right, leaf].map(|actor| scene.actors.parent(actor)),
        [None, Some(root)]
    );
    assert_eq!(scene.actors.children(left).count(), 0);
}

#[test]
fn a_cycle_and_a_dead_actor_are_refused() {
    let (mut scene, [root, left, right, leaf]) = tree(|_| {});
    scene.despawn(right);
    assert_eq!(scene.actors.attach(root, leaf), Err(Refused::Cycle));
    assert_eq!(scene.actors.attach(left, left), Err(Refused::Cycle));
    assert_eq!(scene.actors.attach(left, right), Err(Refused::Dead));
    assert_eq!(scene.actors.parent(left), Some(root));
}

#[test]
fn descendants_die_with_their_parent_a_generation_at_a_time() {
    let (mut scene, [root, ..]) = tree(|wiring| _ = wiring.hook(mourn));
    scene.despawn(root);
    assert_eq!(scene.log, ["root", "left", "right", "leaf"]);
    let heir = scene.spawn(());
    assert_eq!(
        (
            scene.actors.parent(heir),
            scene.actors.children(heir).count()
        ),
        (None, 0)
    );
}

#[test]
fn a_dying_parent_can_let_its_children_go() {
    let (mut scene, [root, ..]) = tree(|wiring| {
        wiring.hook(|_: &mut Died, (): (), cx: &mut Context, _: &mut Log| {
            for child in cx.children(cx.me()) {
                cx.detach(child);
            }
        });
    });
    scene.despawn(root);
    assert_eq!(scene.actors.len(), 3);
}

#[test]
fn a_very_long_line_dies_with_no_recursion_and_no_allocation() {
    let mut scene = Scene::with(Limits::new(50_000).changes(0), |_| {});
    let mut top = scene.spawn(());
    for _ in 1..50_000 {
        let parent = scene.spawn(());
        scene
            .actors
            .attach(std::mem::replace(&mut top, parent), parent)
            .unwrap();
    }
    kumiki_heap::assert_none(|| scene.despawn(top));
    assert!(scene.actors.is_empty());
}

#[test]
fn a_message_bubbles_until_it_is_consumed_and_counts_once() {
    fn block(_: &mut Damage, _: With<Shield>, cx: &mut Context, log: &mut Log) {
        log.push(format!("{}", cx.parent(cx.target()) == Some(cx.me())));
        cx.consume();
    }

    let (mut scene, [root, left, _, leaf]) = tree(|wiring| {
        wiring.on_in_order((block, take_damage));
        wiring.bubbles::<Damage>();
    });
    scene.actors.insert(root, Health(10), &mut scene.log);
    scene.actors.send(leaf, Damage(1));
    assert_eq!(scene.deliver(), NOTHING);
    scene.actors.insert(left, Shield(1), &mut scene.log);
    scene.actors.send(leaf, Damage(2));
    assert_eq!(scene.deliver(), ["true"]);
    let stats = scene.actors.stats();
    assert_eq!(
        (scene.health(root), stats.delivered, stats.unhandled),
        (9, 2, 0)
    );
}

#[test]
fn handlers_that_swap_parent_and_child_cannot_keep_a_message_bubbling() {
    fn swap(_: &mut Damage, (): (), cx: &mut Context, log: &mut Log) {
        log.push(String::new());
        if let Some(child) = cx.children(cx.me()).next() {
            cx.detach(child);
            cx.attach(cx.me(), child).unwrap();
        }
    }

    let (mut scene, [.., leaf]) = tree(|wiring| {
        wiring.on(swap);
        wiring.bubbles::<Damage>();
    });
    scene.actors.send(leaf, Damage(1));
    assert_eq!(scene.deliver().len(), 4);
}

#[test]
fn a_branch_can_be_despawned_with_its_timers_and_no_hook() {
    let mut scene = Scene::new(|wiring| {
        wiring.hook(|_: &mut Died, (): (), _: &mut Context, log: &mut Log| log.push("died".into()));
    });
    let [root, branch, twig, leaf, bud] = [(); 5].map(|()| scene.spawn(()));
    for (child, parent) in [(branch, root), (twig, branch), (leaf, twig), (bud, branch)] {
        scene.actors.attach(child, parent).unwrap();
    }
    scene.actors.send_after(leaf, 1, crate::Say("late"));
    assert!(scene.actors.despawn_without_hooks(branch));
    assert!(!scene.actors.despawn_without_hooks(branch));
    assert!(scene.actors.contains(root) && scene.actors.len() == 1);
    assert!(scene.actors.stats().timers == 0 && scene.tick().is_empty());
}
