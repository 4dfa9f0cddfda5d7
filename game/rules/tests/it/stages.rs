use kumiki_rules::Outcome;

use crate::scene::{FIRE, IDLE, Scene, content, object};

/// Scrolls 320 pixels, which takes 480 ticks.
const ROWS: u32 = 30;

#[test]
fn an_object_wakes_as_the_view_nears_it_and_goes_when_it_has_passed() {
    let objects = [
        object("rock", [40.0, 100.0], &[]),
        object("pebble", [40.0, 900.0], &[]),
    ];
    let mut scene = Scene::new(&content("", &[(ROWS, &objects)]).unwrap());
    let counts = |scene: &Scene| [scene.all("rock").len(), scene.all("pebble").len()];
    assert_eq!(counts(scene.play(100, IDLE)), [0, 1]);
    assert_eq!(counts(scene.play(200, IDLE)), [1, 0]);
}

#[test]
fn nothing_is_culled_from_a_map_that_does_not_scroll() {
    let mut scene = Scene::still(&[object("pebble", [40.0, 100.0], &["drift.x = -600"])]);
    assert_eq!(scene.play(120, IDLE).place("pebble").x, -1160.0);
}

#[test]
fn a_stage_is_won_when_scrolling_ends_and_no_enemy_lives() {
    let objects = [
        object("drone", [240.0, 30.0], &[]),
        object("rock", [40.0, 30.0], &[]),
    ];
    let mut scene = Scene::new(&content("", &[(ROWS, &objects)]).unwrap());
    assert_eq!(scene.play(600, IDLE).game.outcome(), Outcome::Playing);
    assert_eq!(scene.play(60, FIRE).game.outcome(), Outcome::Won);

    let mut empty = Scene::new(&content("", &[(ROWS, &[])]).unwrap());
    assert_eq!(empty.play(470, IDLE).game.outcome(), Outcome::Playing);
    assert_eq!(empty.play(20, IDLE).game.outcome(), Outcome::Won);
}

#[test]
fn the_next_stage_follows_and_the_score_is_carried_into_it() {
    let (first, second) = (
        [object("drone", [240.0, 300.0], &[])],
        [object("turret", [40.0, 40.0], &[])],
    );
    let mut scene = Scene::new(&content("", &[(20, &first), (20, &second)]).unwrap());
    scene.play(60, FIRE).play(240, IDLE);
    assert_eq!(
        (scene.game.outcome(), scene.game.score()),
        (Outcome::Playing, 50)
    );
    assert_eq!(scene.all("turret").len(), 1);
    assert!(scene.canvas().texts().any(|text| text == "STAGE 2"));
}

#[test]
fn new_data_takes_over_at_the_same_place_in_the_level() {
    let mut old =
        Scene::new(&content("", &[(ROWS, &[object("drone", [240.0, 600.0], &[])])]).unwrap());
    old.play(300, FIRE);
    let objects = [
        object("rock", [40.0, 300.0], &[]),
        object("turret", [40.0, 950.0], &[]),
    ];
    let mut new = Scene::new(&content("", &[(ROWS, &objects)]).unwrap());
    new.game.resume(&old.game);
    assert!(new.place("player").abs_diff_eq(old.place("player"), 0.001));
    assert_eq!(new.game.score(), 50);
    assert_eq!([new.all("rock").len(), new.all("turret").len()], [1, 0]);
}

/// Plays ten seconds, by which time scrolling has ended, and then takes the second list of objects.
fn reloaded(before: &[String], after: &[String]) -> [Scene; 2] {
    let [mut old, mut new] =
        [before, after].map(|objects| Scene::new(&content("", &[(ROWS, objects)]).unwrap()));
    old.play(600, IDLE);
    new.game.resume(&old.game);
    [old, new]
}

#[test]
fn a_reload_keeps_what_is_in_view_although_its_object_is_below() {
    let circle =
        "follow_path.path = { points = [[40, 350], [140, 350], [140, 410]], closed = true }";
    let climb = "follow_path.path = [[40, 940], [40, 0]]";
    for (y, way, [before, after]) in [
        (
            940.0,
            circle,
            ["follow_path.speed = 60", "follow_path.speed = 90"],
        ),
        (
            940.0,
            climb,
            ["follow_path.speed = 60", "follow_path.speed = 30"],
        ),
        (940.0, "drift.x = 0", ["drift.y = -50", "drift.y = -20"]),
        (700.0, "drift.x = 0", ["drift.y = -30", "drift.y = 10"]),
    ] {
        let turret = |speed| [object("turret", [40.0, y], &["gun = false", way, speed])];
        let [mut old, mut new] = reloaded(&turret(before), &turret(after));
        assert!(
            new.place("turret").abs_diff_eq(old.place("turret"), 1.0),
            "{way}"
        );
        new.play(60, IDLE);
        old.play(60, IDLE);
        assert_eq!(new.game.outcome(), Outcome::Playing, "{way}");
        assert!(
            new.place("turret").distance(old.place("turret")) > 15.0,
            "{after}"
        );
    }
}

#[test]
fn a_reload_does_not_keep_what_has_gone_or_been_moved_behind_the_view() {
    let rock = |y| object("rock", [40.0, y], &[]);
    let [old, mut new] = reloaded(&[rock(900.0), rock(300.0)], &[rock(900.0), rock(800.0)]);
    assert_eq!(old.all("rock").len(), 1);
    assert!(new.play(1, IDLE).all("rock").is_empty());
}

#[test]
fn the_state_hash_covers_what_has_had_no_effect_yet() {
    let hash = |seconds| {
        Scene::still(&[object("missile", [9.0, 9.0], &[seconds])])
            .game
            .state_hash()
    };
    assert_eq!(hash("lifetime.seconds = 3"), hash("lifetime.seconds = 3"));
    assert_ne!(hash("lifetime.seconds = 3"), hash("lifetime.seconds = 4"));
}

#[test]
fn what_this_game_cannot_play_is_a_problem() {
    let problems =
        |more, objects: &[String]| content(more, &[(20, objects)]).unwrap_err().to_string();
    let twins = [
        object("player", [9.0, 9.0], &[]),
        object("player", [9.0, 9.0], &[]),
    ];
    assert!(problems("", &twins).contains("second `player`"));
    let odd = r#"prefab.odd.parts.list = [{ prefab = "rock", x = 0, y = 0 }]"#;
    assert!(problems(odd, &[]).contains("needs a `part` component"));
    let grounded = ["pilot = false", "cannon = false", "collector = false"];
    assert!(problems("", &[object("player", [9.0, 9.0], &grounded)]).contains("needs a `pilot`"));
}

#[test]
fn an_enemy_that_stays_out_of_reach_does_not_keep_a_stage_from_being_won() {
    let paths = r#"[prefab.leaver]
        mixins = ["enemy"]
        body.radius = 15
        follow_path = { path = [[240, 100], [-30, 100]], speed = 200 }
        [prefab.circler]
        mixins = ["enemy"]
        body.radius = 15
        follow_path.path = { points = [[-99, -99], [600, -99], [600, 900], [-99, 900]], closed = true }"#;
    let objects = ["leaver", "circler", "turret"].map(|prefab| object(prefab, [240.0, -30.0], &[]));
    let mut scene = Scene::new(&content(paths, &[(21, &objects)]).unwrap());
    assert_eq!(scene.play(300, IDLE).game.outcome(), Outcome::Won);
}

#[test]
fn the_tallest_map_scrolls_at_its_stated_speed() {
    let mut scene = Scene::new(&content("", &[(31_250, &[])]).unwrap());
    let start = scene.place("player").y;
    assert_eq!(start - scene.play(600, IDLE).place("player").y, 400.0);
}
