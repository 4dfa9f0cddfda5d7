use kumiki_app::prelude::*;

use crate::project::{Coin, Hero, PREFABS, Project, Tally, object, object_with, of};

fn yard() -> Vec<String> {
    vec![
        object(1, "hero", [20, 40]),
        object(2, "coin", [40, 40]),
        object(3, "coin", [200, 40]),
        object_with(4, "coin", [220, 40], &[["coin.worth", "int", "5"]]),
    ]
}

fn heal(app: &mut App<Tally>) {
    app.on(|_: &mut Step, hero: &mut Hero, _: &mut Context, _: &mut Game<Tally>| hero.health += 1);
}

#[test]
fn a_changed_field_reaches_only_those_that_still_had_the_old_value() {
    let project = Project::new(&yard());
    let mut played = project.play_with(heal);
    played.tilt("run", 1.0).run(40);
    let at = of::<Place>(&played, "hero1").at;

    let prefabs = PREFABS.replace("hero.speed = 60", "hero = { speed = 90, health = 3 }");
    project.write("prefabs.toml", &prefabs.replace("worth = 1", "worth = 2"));
    played.reload().unwrap();

    let hero = of::<Hero>(&played, "hero1");
    assert_eq!((hero.speed, hero.health), (90.0, 40));
    assert_eq!(
        ["coin3", "coin4"].map(|name| of::<Coin>(&played, name).worth),
        [2, 5]
    );
    assert_eq!(of::<Place>(&played, "hero1").at, at);
    assert_eq!(played.game().game.state.score, 1);
    assert_eq!(played.game().named("coin2"), None);
}

#[test]
fn objects_that_are_moved_added_or_deleted_follow() {
    let project = Project::new(&yard());
    let mut played = project.play();
    played.tilt("run", 1.0).run(40);
    let at = of::<Place>(&played, "hero1").at;

    let objects = [
        object(1, "hero", [10, 10]),
        object(2, "coin", [44, 40]),
        object(3, "coin", [200, 90]),
        object(5, "coin", [300, 40]),
    ];
    project.room("yard", &objects);
    played.reload().unwrap();

    assert_eq!(of::<Place>(&played, "hero1").at, at);
    assert_eq!(of::<Place>(&played, "coin3").at, vec2(200.0, 90.0));
    let there = ["coin2", "coin4", "coin5"].map(|name| played.game().named(name).is_some());
    assert_eq!(there, [false, false, true]);
    assert_eq!(played.game().game.state.deaths, 1);
}

#[test]
fn a_component_that_a_prefab_gains_or_loses_follows() {
    let project = Project::new(&yard());
    let mut played = project.play();
    let prefabs = PREFABS.replace("camera_target = true", "look.tint = 0xff0000");
    project.write("prefabs.toml", &prefabs);
    played.reload().unwrap();
    assert_eq!(of::<Look>(&played, "hero1").tint, 0xff0000);
    assert_eq!(played.game().count::<CameraTarget>(), 0);
}

#[test]
fn changes_reach_a_game_from_a_save_made_two_edits_ago() {
    let project = Project::new(&yard());
    let mut played = project.play();
    let save = played.save();
    for worth in [2, 3] {
        let prefabs = PREFABS.replace("worth = 1", &format!("worth = {worth}"));
        project.write("prefabs.toml", &prefabs);
        played.reload().unwrap();
        played.load(&save);
        assert_eq!(of::<Coin>(&played, "coin3").worth, worth);
    }
}

#[test]
fn changes_reach_what_code_has_spawned() {
    let project = Project::new(&[]);
    let mut played = project.play_with(|app| {
        app.hook(
            |_: &mut Added<Room>, _: &Room, cx: &mut Context, game: &mut Game<Tally>| {
                game.spawn(cx, "coin", [50.0, 60.0]);
            },
        );
    });
    project.write("prefabs.toml", &PREFABS.replace("worth = 1", "worth = 9"));
    played.reload().unwrap();
    let world = played.game();
    let coin = world.find::<Coin>().unwrap();
    assert_eq!(world.count::<Coin>(), 1);
    assert_eq!(world.actors.get::<Coin>(coin).unwrap().worth, 9);
    assert_eq!(
        world.actors.get::<Place>(coin).unwrap().at,
        vec2(50.0, 60.0)
    );
}

#[test]
fn a_reference_can_be_pointed_at_a_new_object() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Lever {
        opens: ObjectRef,
    }
    let lever = |target| object_with(9, "coin", [99, 99], &[["lever.opens", "object", target]]);
    let project = Project::new(&[object(1, "coin", [20, 20]), lever("1")]);
    let mut played = project.play_with(|app| _ = app.component::<Lever>("lever"));
    project.room(
        "yard",
        &[
            object(1, "coin", [20, 20]),
            object(2, "coin", [50, 20]),
            lever("2"),
        ],
    );
    played.reload().unwrap();
    let opens = of::<Lever>(&played, "coin9").opens.get();
    assert!(opens.is_some() && opens == played.game().named("coin2"));
}
