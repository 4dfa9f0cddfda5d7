use glam::Vec2;

use crate::scene::{FIRE, IDLE, START, Scene, content, object};

/// The bullets of a turret's first volley.
fn volley(properties: &[&str]) -> Vec<Vec2> {
    let mut scene = Scene::still(&[object("turret", [40.0, 376.0], properties)]);
    (0..120)
        .map(|_| scene.play(1, IDLE).bullets())
        .find(|bullets| !bullets.is_empty())
        .unwrap()
}

#[test]
fn each_pattern_fires_its_own_way() {
    let middle = |pattern| volley(&[pattern]).iter().sum::<Vec2>();
    assert!(
        middle("gun.pattern = aimed")
            .normalize()
            .abs_diff_eq(Vec2::ONE.normalize(), 1e-4)
    );
    assert!(middle("gun.pattern = fan").normalize().y > 0.98);
    assert!(middle("gun.pattern = spiral").length() < 1e-4);
    assert_eq!(volley(&["gun.count = 11"]).len(), 11);
}

#[test]
fn a_missile_turns_towards_the_player() {
    let mut scene = Scene::still(&[object("missile", [40.0, 200.0], &[])]);
    let gap = |scene: &Scene| scene.place("missile").distance(START.into());
    let before = gap(&scene);
    assert!(before - gap(scene.play(120, IDLE)) > 290.0);
}

#[test]
fn a_boulder_breaks_into_pebbles_that_fly_apart() {
    let mut scene = Scene::still(&[object("boulder", [240.0, 200.0], &["health.max = 2"])]);
    scene.play(1, FIRE).play(90, IDLE);
    assert_eq!((scene.all("boulder").len(), scene.game.score()), (0, 150));
    let far = |pebble: &&kumiki_rules::ActorView<'_>| {
        pebble.position().distance(Vec2::new(240.0, 200.0)) > 50.0
    };
    assert_eq!(scene.all("pebble").iter().filter(far).count(), 5);
}

#[test]
fn a_fast_bolt_cannot_pass_through_a_small_foe() {
    let player = object("player", START, &["cannon.speed = 12000"]);
    let mut scene = Scene::still(&[player, object("drone", [240.0, 270.0], &[])]);
    assert!(scene.play(1, FIRE).play(3, IDLE).all("drone").is_empty());
}

#[test]
fn runaway_prefabs_overflow_and_are_counted_without_allocating() {
    let hydra = r#"[prefab.hydra]
        mixins = ["enemy"]
        body = { radius = 900, jostles = true }
        lifetime.seconds = 0
        gun = { pattern = "spiral", every = 0, delay = 0, count = 128 }
        trail.color = "gold"
        drops = { prefab = "hydra", count = 64 }"#;
    let objects = [
        object("hydra", [100.0, 100.0], &[]),
        object("spinner", [9.0, 9.0], &["gun.every = 0", "gun.count = 128"]),
    ];
    let mut scene = Scene::new(&content(hydra, &[(20, &objects)]).unwrap());
    assert!(scene.play(40, FIRE).game.stats().overflows > 0);
}
