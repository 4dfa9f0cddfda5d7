use kumiki_app::prelude::*;

use crate::project::{Project, Tally, object, of};

fn count_bumps(app: &mut App<Tally>) {
    app.on(|_: &mut Bump, (): (), _: &mut Context, game: &mut Game<Tally>| game.state.score += 1);
}

#[test]
fn a_body_lands_on_the_floor_with_one_bump() {
    let project = Project::new(&[object(1, "rock", [40, 40])]);
    project.add_prefabs("[prefab.rock]\nbody = { size = [8, 8], gravity = 800 }");
    let mut played = project.play_with(count_bumps);
    played.run(120);
    let body = of::<Body>(&played, "rock1");
    assert_eq!((body.on_floor, body.velocity), (true, Vec2::ZERO));
    assert_eq!(of::<Place>(&played, "rock1").at, vec2(40.0, 140.0));
    assert_eq!(played.game().game.state.score, 1);
}

#[test]
fn feet_stand_on_the_bottom_of_their_object() {
    let project = Project::new(&[object(1, "post", [40, 40])]);
    project.add_prefabs("[prefab.post]\nbody = { size = [4, 30], anchor = \"feet\" }");
    let played = project.play();
    let place = of::<Place>(&played, "post1");
    assert_eq!(place.at, vec2(40.0, 48.0));
    assert_eq!(of::<Body>(&played, "post1").center(&place).y, 33.0);
}

#[test]
fn a_ball_rebounds_from_a_solid_body_and_both_are_told() {
    let project = Project::new(&[object(1, "ball", [40, 40]), object(2, "wall", [80, 40])]);
    project.add_prefabs(
        "[prefab.ball]\nbody = { size = [4, 4], velocity = [120, 0], bounce = 1 }\n\
         [prefab.wall]\nbody.solid = \"all\"",
    );
    let mut played = project.play_with(count_bumps);
    played.run(30);
    assert_eq!(of::<Body>(&played, "ball1").velocity, vec2(-120.0, 0.0));
    assert_eq!(played.game().game.state.score, 2);
}

#[test]
fn a_moving_platform_carries_what_stands_on_it_and_does_not_touch_it() {
    let project = Project::new(&[object(1, "rock", [40, 28]), object(2, "lift", [40, 40])]);
    project.add_prefabs(
        "[prefab.rock]\nbody = { size = [8, 8], gravity = 800 }\n\
         [prefab.lift]\nbody = { solid = \"top\", ghost = true, velocity = [60, 0] }",
    );
    let mut played = project.play_with(|app| {
        app.on(
            |_: &mut Touch, (): (), _: &mut Context, game: &mut Game<Tally>| {
                game.state.score += 1;
            },
        );
    });
    played.run(60);
    let at = of::<Place>(&played, "rock1").at;
    assert!(at.distance(vec2(100.0, 28.0)) < 0.1, "{at}");
    assert_eq!(played.game().game.state.score, 0);
}

#[test]
fn a_body_that_has_never_moved_stays_inside_a_wall() {
    let mut played = Project::new(&[object(1, "coin", [40, 146])]).play();
    played.run(10);
    assert_eq!(of::<Place>(&played, "coin1").at, vec2(40.0, 146.0));
}

#[test]
fn the_camera_follows_its_target_and_keeps_inside_the_room() {
    let mut played = Project::new(&[object(1, "hero", [10, 80])]).play();
    assert_eq!(played.game().camera(1.0).position, [80.0, 80.0]);
    played.tilt("run", 1.0).run(150);
    assert_eq!(played.game().camera(1.0).position, [160.0, 80.0]);
}

#[test]
fn a_game_may_have_a_body_of_its_own() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Round {
        radius: f32,
    }
    let project = Project::new(&[object(1, "ball", [40, 40])]);
    project.write("prefabs.toml", "[prefab.ball]\nbody.radius = 3");
    let mut played = project.play_with(|app| _ = app.component::<Round>("body"));
    played.run(1);
    assert_eq!(of::<Round>(&played, "ball1").radius, 3.0);
    assert_eq!(played.game().count::<Body>(), 0);
}
