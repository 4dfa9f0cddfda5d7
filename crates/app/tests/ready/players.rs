use kumiki_app::prelude::*;

use crate::project::{Project, Tally, object, of};

fn for_two(app: &mut App<Tally>) {
    app.settings.players(2);
    app.join_by("fire");
    app.keep_together(10.0);
    app.on(
        |joined: &mut Joined, _: &Room, cx: &mut Context, game: &mut Game<Tally>| {
            game.spawn_with(cx, "friend", [20.0, 60.0], |it: &mut Controlled| {
                it.player = joined.player
            });
        },
    );
    app.on(
        |_: &mut Step,
         (it, body): (&Controlled, &mut Body),
         _: &mut Context,
         game: &mut Game<Tally>| {
            body.velocity.x = 60.0 * game.player(it.player).axis("run");
        },
    );
}

fn project() -> Project {
    let project = Project::new(&[object(1, "friend", [20, 40])]);
    project.add_prefabs("[prefab.friend]\nbody.size = [8, 8]\ncontrolled = true");
    project
}

#[test]
fn the_second_players_keys_steer_the_first_until_they_join() {
    let project = project();
    let mut played = project.play_with(for_two);
    played.player(1).tilt("run", 1.0);
    assert_eq!(of::<Place>(played.run(10), "friend1").at.x, 30.0);
    assert!(!played.game().game.has_joined(1));

    played.player(1).tilt("run", 0.0).hold("fire");
    played.run(2).player(1).tilt("run", 1.0).release("fire");
    played.run(10).player(1).hold("fire");
    assert_eq!(of::<Place>(played.run(2), "friend1").at.x, 30.0);
    assert_eq!(played.game().count::<Controlled>(), 2);
}

#[test]
fn players_who_are_kept_together_stay_in_one_picture() {
    let project = project();
    let mut played = project.play_with(for_two);
    played.player(1).hold("fire");
    played.tilt("run", 1.0).run(200);
    assert_eq!(of::<Place>(&played, "friend1").at.x, 160.0);
}

#[test]
fn a_solid_body_finds_its_way_round_another() {
    let project = Project::new(&[object(1, "ogre", [20, 40]), object(2, "crate", [60, 40])]);
    project.add_prefabs("[prefab.crate]\nbody.solid = \"all\"\n[prefab.ogre]\nbody.solid = \"all\"\ncontrolled = true");
    let mut played = project.play_with(|app| {
        app.on(
            |_: &mut Step,
             (_, body, place): (&Controlled, &mut Body, &Place),
             _: &mut Context,
             game: &mut Game<Tally>| {
                body.velocity = game.chase(body, place, &[vec2(100.0, 40.0)]).unwrap() * 60.0;
            },
        );
    });
    assert!(
        of::<Place>(played.run(120), "ogre1")
            .at
            .distance(vec2(100.0, 40.0))
            < 1.0
    );
    let game = &played.game().game;
    let sees = |x| game.sees(vec2(20.0, 40.0), vec2(x, 40.0));
    assert_eq!([40.0, 60.0, 80.0].map(sees), [true, true, false]);
}
