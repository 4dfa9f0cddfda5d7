use kumiki_rules::{Art, Controls, Outcome};

use crate::scene::{FIRE, IDLE, START, Scene, object};

/// Keeps the stage from being won.
fn far_enemy() -> String {
    object("drone", [20.0, 20.0], &["health.max = 999"])
}

#[test]
fn focus_slows_the_ship_and_shows_its_hit_point() {
    for (focus, distance) in [(false, 130.0), (true, 55.0)] {
        let mut scene = Scene::still(&[]);
        scene.play(
            30,
            Controls {
                x: -1,
                focus,
                ..IDLE
            },
        );
        assert!((START[0] - scene.place("player").x - distance).abs() < 0.01);
        assert_eq!(scene.shown(Art::HitPoint), usize::from(focus));
    }
}

#[test]
fn a_hit_costs_one_life_and_gives_a_moment_of_safety() {
    let mut scene = Scene::still(&[object("rock", START, &[]), far_enemy()]);
    assert_eq!(scene.play(1, IDLE).shown(Art::IconLife), 2);
    assert_eq!(scene.play(140, IDLE).shown(Art::IconLife), 2);
    assert_eq!(scene.play(20, IDLE).shown(Art::IconLife), 1);
    assert_eq!(scene.play(160, IDLE).game.outcome(), Outcome::Lost);
    assert!(scene.all("player").is_empty());
}

#[test]
fn a_shield_takes_a_hit_in_place_of_a_life() {
    let mine = object("mine", [START[0], START[1] - 30.0], &["sway = false"]);
    let mut scene = Scene::still(&[object("gift_shield", START, &[]), mine]);
    assert_eq!(scene.play(60, IDLE).shown(Art::IconLife), 3);
    assert_eq!(
        scene.component("player", "shield").unwrap(),
        "Shield { points: 2 }"
    );
}

#[test]
fn gifts_plug_components_in_and_wear_off() {
    for (gift, component) in [
        ("gift_shield", "shield"),
        ("gift_spread", "spread"),
        ("gift_speed", "haste"),
    ] {
        let mut scene = Scene::still(&[object(gift, START, &["pickup.seconds = 1"])]);
        assert!(scene.component("player", component).is_none());
        assert!(
            scene
                .play(60, IDLE)
                .component("player", component)
                .is_some()
        );
        assert!(scene.play(1, IDLE).component("player", component).is_none());
    }
}

#[test]
fn spread_doubles_the_bolts_and_haste_speeds_the_ship() {
    let mut scene = Scene::still(&[
        object("gift_spread", START, &[]),
        object("gift_speed", START, &[]),
    ]);
    assert_eq!(scene.play(1, IDLE).play(1, FIRE).shown(Art::ShotPlayer), 4);
    scene.play(30, Controls { x: 1, ..IDLE });
    assert!((scene.place("player").x - START[0] - 130.0 * 1.35).abs() < 0.01);
}

#[test]
fn a_bomb_clears_bullets_and_harms_every_foe_until_none_is_left() {
    let bomb = Controls { bomb: true, ..IDLE };
    let mut scene = Scene::still(&[
        object("spinner", [60.0, 60.0], &["health.max = 91"]),
        object("drone", [400.0, 90.0], &[]),
    ]);
    assert!(!scene.play(110, IDLE).bullets().is_empty());
    assert!(scene.play(1, bomb).bullets().is_empty());
    assert!(scene.all("drone").is_empty());
    assert_eq!(scene.play(5, bomb).shown(Art::IconBomb), 0);
    assert!(
        scene
            .component("spinner", "health")
            .unwrap()
            .contains("lost: 90")
    );
}

#[test]
fn a_restart_brings_back_the_first_stage_with_no_score() {
    let mut scene = Scene::still(&[object("drone", [240.0, 300.0], &[])]);
    assert_eq!(scene.play(60, FIRE).game.outcome(), Outcome::Won);
    assert_eq!(scene.game.score(), 50);
    scene.play(
        1,
        Controls {
            restart: true,
            ..IDLE
        },
    );
    assert_eq!(
        (scene.game.outcome(), scene.game.score()),
        (Outcome::Playing, 0)
    );
    assert_eq!(scene.all("drone").len(), 1);
}

#[test]
fn a_gift_leaves_alone_what_the_ship_has_of_its_own() {
    let gift = object("gift_shield", START, &["pickup.seconds = 1"]);
    let mut scene = Scene::still(&[object("player", START, &["shield.points = 100"]), gift]);
    assert_eq!(
        scene.play(120, IDLE).component("player", "shield").unwrap(),
        "Shield { points: 100 }"
    );
}
