use kumiki_app::Loader;
use kumiki_app::prelude::*;
use kumiki_app::replay::{Pass, Simulation};
use kumiki_collide::Grid;

use crate::project::{Played, Project, Tally, object, of};

const SEQUENCES: &str = r#"
intro = [
    { say = { who = "Ann", text = "Come here." } },
    { walk = { who = "hero", to = "spot2" } },
    { look_at = "coin" },
    { cue = { name = "one", to = "hero" } },
    { wait = 10 },
    { say = { text = "More?", answers = [{ text = "No" }, { text = "Yes", then = "more" }] } },
]
more = [{ cue = { name = "ten", to = "hero1" } }]
loop = [{ then = "loop" }]
"#;

fn project() -> Project {
    let project = Project::new(&[
        object(1, "hero", [20, 40]),
        object(2, "spot", [100, 40]),
        object(3, "wall", [60, 40]),
        object(4, "coin", [300, 40]),
    ]);
    project.add_prefabs(
        "[prefab.spot]\nrespawns = true\n[prefab.wall]\nbody = { size = [8, 50], solid = \"all\" }",
    );
    project.write("sequences.toml", SEQUENCES);
    project
}

fn story(app: &mut App<Tally>) {
    app.on(
        |_: &mut Step, _: &Room, _: &mut Context, game: &mut Game<Tally>| {
            if game.player(0).pressed("fire") {
                game.start_sequence("intro");
            }
        },
    );
    app.on(
        |cue: &mut Cue, (): (), _: &mut Context, game: &mut Game<Tally>| {
            game.state.score += if cue.name == "ten" { 10 } else { 1 };
        },
    );
}

fn started(project: &Project) -> Played {
    let mut played = project.play_with(story);
    played.press("fire").run(2);
    played
}

fn is_asked(world: &World<Tally>) -> bool {
    world
        .game
        .speech()
        .is_some_and(|speech| speech.text == "More?")
}

#[test]
fn a_sequence_speaks_walks_round_a_wall_and_branches_on_the_answer() {
    let project = project();
    let mut played = started(&project);
    assert!(played.shows("Ann") && played.shows("Come here."));
    played.tilt("run", -1.0).run(10);
    assert_eq!(of::<Place>(&played, "hero1").at, vec2(20.0, 40.0));

    played.tap(Key::Enter).run(60);
    assert!((of::<Place>(&played, "hero1").at.y - 40.0).abs() > 20.0);
    played.run_until(300, is_asked).run(60);
    assert_eq!(of::<Place>(&played, "hero1").at, vec2(100.0, 40.0));
    assert_eq!(played.game().camera(1.0).position[0], 240.0);

    played.tap(Key::Down).tap(Key::Enter).run(50);
    assert_eq!(played.game().game.state.score, 11);
    assert!(!played.game().game.is_in_sequence() && !played.shows("More?"));
    assert_eq!(played.game().camera(1.0).position[0], 100.0);
}

#[test]
fn skipping_does_all_that_would_have_been_done_and_stops_at_a_question() {
    let project = project();
    let mut played = started(&project);
    played.tap(Key::PadEast).run(1);
    assert!(is_asked(played.game()));
    assert_eq!(of::<Place>(&played, "hero1").at, vec2(100.0, 40.0));
    assert_eq!(played.game().game.state.score, 1);
}

#[test]
fn a_save_from_any_tick_of_a_sequence_goes_on_exactly() {
    let project = project();
    let [mut first, mut second] = [(); 2].map(|()| started(&project));
    first.tap(Key::Enter);
    while !is_asked(first.game()) {
        second.load(&first.save());
        let hashes = [&mut first, &mut second].map(|played| played.run(7).game().hash().unwrap());
        assert_eq!(hashes[0], hashes[1]);
    }
    assert!(second.run(1).shows("More?"));
}

#[test]
fn a_choice_that_comes_again_does_not_answer_the_next_page() {
    let project = project();
    let loader = Loader::new(project.define(story), None, || Box::new(Grid::new())).unwrap();
    let mut world = loader.new_game(0).unwrap();
    world.game.start_sequence("intro");
    let inputs = world.inputs(|bot| bot.choose(0));
    (0..400).for_each(|_| world.step(&inputs, Pass::Live));
    assert!(is_asked(&world));
}

#[test]
fn a_sequence_that_never_waits_is_stopped_and_named() {
    let project = project();
    let loader = Loader::new(project.define(story), None, || Box::new(Grid::new())).unwrap();
    let mut world = loader.new_game(0).unwrap();
    world.game.start_sequence("loop");
    world.step(&Default::default(), Pass::Live);
    assert!(!world.game.is_in_sequence());
    assert!(loader.assets().mistakes()[0].contains("`loop` goes round for ever"));
}

#[test]
fn what_is_wrong_in_the_file_is_found_on_loading() {
    let project = project();
    let load = || Loader::new(project.define(story), None, || Box::new(Grid::new()));
    project.write("sequences.toml", "a = [\n{ wiat = 3 }]");
    let error = load().unwrap_err().to_string();
    assert!(
        error.contains("sequences.toml:2") && error.contains("wiat"),
        "{error}"
    );

    let stands = "a = [\n\n{ walk = { who = \"hero\", to = \"coin\", speed = 0 } }]";
    project.write("sequences.toml", stands);
    project.write("effects.toml", "[pop]\nparticles = [{ gravity = nan }]");
    let error = load().unwrap_err().to_string();
    assert!(
        error.contains("sequences.toml:3") && error.contains("above 0, found 0"),
        "{error}"
    );
    project.write("sequences.toml", "");
    let error = load().unwrap_err().to_string();
    assert!(
        error.contains("effects.toml:2") && error.contains("finite number"),
        "{error}"
    );
    project.write("effects.toml", "");

    project.write(
        "sequences.toml",
        "\u{feff}intro = [{ look_at = \"coyn\" },\r\n{ then = \"intra\" }]",
    );
    let mistakes = load().unwrap().assets().mistakes().join("\n");
    assert!(
        mistakes.contains("did you mean `coin`") && mistakes.contains("did you mean `intro`"),
        "{mistakes}"
    );
}

#[test]
fn a_menu_holds_the_actors_still_and_its_choice_reaches_them() {
    let project = project();
    let mut played = project.play_with(|app| {
        app.menu("fire", |_, page| page.button("Buy").then_some(7));
        app.on(
            |chosen: &mut Chosen, _: &Room, _: &mut Context, game: &mut Game<Tally>| {
                game.state.score += u32::from(chosen.choice);
            },
        );
    });
    played.press("fire").tilt("run", 1.0).run(10);
    assert!(played.shows("Buy"));
    assert_eq!(
        (played.game().ticks(), played.game().actors.tick()),
        (11, 1)
    );
    played.press("fire").run(2);
    assert!(!played.shows("Buy"));

    played.press("fire").run(2).tap(Key::Enter).run(2);
    assert_eq!(
        (played.game().game.state.score, played.game().game.menu()),
        (7, None)
    );
}
