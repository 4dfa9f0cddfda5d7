//! The explorer on a ready-made game, mostly with no hints.

use kumiki_app::prelude::*;
use kumiki_app::replay::explore::{Explorer, Kind, Report};
use kumiki_app::{Explored, Inputs, Playable};
use kumiki_collide::Grid;

use crate::project::{Hero, Project, Tally, object, object_with};

fn explorer(project: &Project, more: fn(&mut App<Tally>)) -> Explorer<Explored<World<Tally>>> {
    let mut explorer =
        kumiki_app::explorer(project.define(more), None, || Box::new(Grid::new()), 0);
    explorer.options.ticks = 5000;
    explorer.options.shrink_ticks = 1500;
    explorer.options.threads = 1.try_into().unwrap();
    explorer
}

/// Walls at each end keep the hero between two coins.
fn walled() -> Project {
    let wall = |id, x| object(id, "wall", [x, 100]);
    let coin = |id, x| object(id, "coin", [x, 100]);
    let hero = object(1, "hero", [100, 100]);
    let project = Project::new(&[hero, coin(2, 70), coin(3, 140), wall(4, 50), wall(5, 160)]);
    project.add_prefabs("[prefab.wall]\nbody.solid = \"all\"");
    project
}

fn texts(report: &Report<Inputs>, kind: Kind) -> Vec<&str> {
    assert!(report.findings.iter().all(|it| it.kind == kind), "{report}");
    Vec::from_iter(report.findings.iter().map(|it| &*it.text))
}

fn win_with_both_coins(app: &mut App<Tally>) {
    app.each_tick(|_, game| {
        if game.state.score == 2 {
            game.win();
        }
    });
}

#[test]
fn it_wins_with_no_hints_and_its_recording_serves_as_the_route() {
    let project = walled();
    let report = explorer(&project, win_with_both_coins).assert_passes();
    let route = report.goals[0].route.clone().unwrap();
    let recording: &[u8] = route.recording.unwrap().leak();

    // Other data gives other hashes.
    project.add_prefabs("[prefab.wall]\nbody = { solid = \"all\", layers = 3 }");
    let define = project.define(win_with_both_coins);
    let with_route = move || {
        let mut app = define();
        app.route(recording);
        app
    };
    let loader = kumiki_app::Loader::new(with_route, None, || Box::new(Grid::new())).unwrap();
    let game = loader.new_game(0).unwrap();
    let mut session = kumiki_app::Session::new(&loader, game, kumiki_app::PlayedBy::Bot).unwrap();
    route.inputs.iter().for_each(|_| session.step(&[]).unwrap());
    assert_eq!(session.game.outcome(), Outcome::Won);
}

#[test]
fn a_player_who_can_walk_out_of_the_room_breaks_a_rule() {
    let project = Project::new(&[object_with(
        1,
        "hero",
        [20, 100],
        &[["hero.speed", "float", "300"]],
    )]);
    let report = explorer(&project, |_| {}).run().unwrap();
    assert_eq!(
        texts(&report, Kind::BrokenRule),
        ["it is not true that the players stay in the room"]
    );
    assert_eq!(report.findings[0].route.presses, 1);
}

#[test]
fn a_panic_in_a_handler_that_needs_both_coins_is_found() {
    fn check(_: &mut Step, _: &Hero, _: &mut Context, game: &mut Game<Tally>) {
        assert!(game.state.score < 2, "the purse has burst");
    }
    let report = explorer(&walled(), |app| _ = app.on(check)).run().unwrap();
    assert!(
        matches!(texts(&report, Kind::Panic)[..], [text] if text.contains("the purse has burst"))
    );
}

#[test]
fn a_wrong_name_is_reported_once_and_play_goes_on() {
    let project = walled();
    let report = explorer(&project, |app| {
        win_with_both_coins(app);
        app.each_tick(|_, game| {
            if game.state.score > 0 {
                game.play("jingle");
            }
        });
    });
    let report = report.run().unwrap();
    assert!(matches!(texts(&report, Kind::Mistake)[..], [text] if text.contains("`jingle`")));
    assert!(report.goals[0].route.is_some());
}

#[test]
fn a_sequence_that_runs_away_is_reported() {
    let project = walled();
    project.write("sequences.toml", r#"loop = [{ then = "loop" }]"#);
    let mut explorer = explorer(&project, |app| {
        app.each_tick(|_, game| {
            if game.state.score == 2 {
                game.start_sequence("loop");
                game.lose();
            }
        });
    });
    explorer.options.ticks = 3000;
    let report = explorer.run().unwrap();
    let found = texts(&report, Kind::Mistake);
    assert!(
        matches!(found[..], [text] if text.contains("`loop` goes round for ever")),
        "{report}"
    );
}

#[test]
fn hints_add_goals_and_it_chooses_from_menus() {
    fn buy(chosen: &mut Chosen, _: &Hero, _: &mut Context, game: &mut Game<Tally>) {
        if chosen.choice == 2 {
            game.win();
        }
    }
    let project = walled();
    let explorer = explorer(&project, |app| {
        app.menu("fire", |_, _| None);
        app.on(buy);
        app.hints(|world, seen| seen.goal("a coin", world.game.state.score > 0));
    });
    let goals = explorer.assert_passes().goals;
    assert_eq!(
        Vec::from_iter(goals.iter().map(|goal| goal.name)),
        ["won", "a coin"]
    );
}
