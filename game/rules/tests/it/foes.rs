use glam::Vec2;
use kumiki_rules::Art;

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

#[test]
fn a_bullet_hits_on_the_step_that_takes_it_out_of_the_view() {
    let mut scene = Scene::still(&[object("turret", [240.0, 100.0], &["gun.speed = 90000"])]);
    assert_eq!(scene.play(90, IDLE).shown(Art::IconLife), 2);
}

#[test]
fn a_foe_loses_its_shield_before_its_health() {
    let mut scene = Scene::still(&[object("rock", [240.0, 300.0], &["shield.points = 3"])]);
    scene.play(7, FIRE).play(40, IDLE);
    assert_eq!(scene.component("rock", "shield"), None);
    assert!(
        scene
            .component("rock", "health")
            .unwrap()
            .contains("lost: 1")
    );
}

#[test]
fn thousands_of_foes_can_break_up_and_set_timers_at_once() {
    let properties = [
        "lifetime.seconds = 0.1",
        "gun = true",
        "launcher.prefab = missile",
        "launcher.every = 9",
        "drops.count = 1",
    ];
    let mut scene = Scene::still(&vec![object("boulder", [100.0, 100.0], &properties); 3000]);
    assert_eq!(scene.game.stats().overflows, 0);
    assert_eq!(scene.play(10, IDLE).all("pebble").len(), 3000);
}
