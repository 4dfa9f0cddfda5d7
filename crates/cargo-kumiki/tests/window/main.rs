//! `cargo kumiki dev` on a new game, whose source is edited while it plays.
#![cfg(target_os = "linux")]

mod desk;

use std::fs;
use std::process::Command;

use desk::{Desk, until, xdotool};

/// Makes the game say how it stands.
const PROBE: &str = r#"
    app.each_tick(|actors, game| {
        const STEP: u32 = 1;
        game.state.0 += STEP;
        if actors.tick() % 10 == 0 {
            eprintln!("step {STEP} score {} tick {}", game.state.0, actors.tick());
        }
    });"#;

/// One test, since each step needs a build, and the first a long one.
#[test]
#[ignore = "needs a display and xdotool"]
fn a_game_plays_on_through_changes_errors_and_a_panic() {
    let mut desk = Desk::new(PROBE);
    assert_eq!(desk.hear("running from tick"), [0]);
    a_constant_changes_from_the_present_in_the_same_place(&desk);
    a_compile_error_is_shown_with_its_line(&desk);
    a_new_field_and_a_retyped_one_play_the_input_from_the_start(&desk);
    a_panic_stops_on_the_tick_before_and_its_cure_goes_on(&desk);

    // Ctrl+C in the middle of a build.
    desk.edit("STEP: u32 = 5;", "STEP: u32 = 7;");
    desk.hear("Compiling");
    desk.signal("INT");
    assert!(desk.tool.wait().unwrap().success());
    until(|| desk.processes() == 0);
    assert!(!desk.home.path().join("data/edited/saved-continue").exists());
}

fn a_constant_changes_from_the_present_in_the_same_place(desk: &Desk) {
    let window = desk.window();
    xdotool(&format!("windowsize --sync {window} 400 240"));
    xdotool(&format!("windowmove --sync {window} 70 50"));
    desk.hear("step 1");

    desk.edit("STEP: u32 = 1;", "STEP: u32 = 3;");
    let from = desk.hear("running from tick")[0];
    let [score, tick] = desk.hear("step 3").try_into().unwrap();
    assert!(from >= 10 && tick <= from + 10);
    assert_eq!(score, from + 3 * (tick - from));
    let geometry = format!("getwindowgeometry --shell {}", desk.window());
    until(|| xdotool(&geometry).contains("X=70\nY=50\nWIDTH=400\nHEIGHT=240"));
}

fn a_compile_error_is_shown_with_its_line(desk: &Desk) {
    desk.edit("STEP: u32 = 3;", "STEP: u32 = three;");
    let text = fs::read_to_string(desk.game.join("src/main.rs")).unwrap();
    let line = 1 + text.lines().position(|it| it.contains("three;")).unwrap();
    desk.hear("Waiting for a file");
    desk.hear(&format!("the old. src/main.rs:{line}: cannot find value"));
    desk.hear("step 3");
}

fn a_new_field_and_a_retyped_one_play_the_input_from_the_start(desk: &Desk) {
    let before = desk.hear("step 3")[1];
    desk.edit("STEP: u32 = three;", "STEP: u32 = 5;");
    desk.hear("step 5");
    desk.edit("worth: u32,", "worth: u32, shine: u32,");
    // The new build cannot start until the prefab has the field too.
    desk.hear("`shine`");
    desk.hear("Waiting for a file");
    desk.edit_prefabs("coin.worth", "coin.shine = 1\ncoin.worth");
    desk.hear("played from the start");
    assert_eq!(desk.hear("step 5"), [50, 10]);
    assert!(desk.hear("caught up at tick")[0] >= before);

    desk.edit_prefabs("coin.shine = 1", "coin.shine = true");
    desk.edit("shine: u32", "shine: bool");
    desk.hear("played from the start");
    assert_eq!(desk.hear("step 5"), [50, 10]);
    desk.hear("caught up at tick");
}

fn a_panic_stops_on_the_tick_before_and_its_cure_goes_on(desk: &Desk) {
    let (step, panic) = ("game.state.0 += STEP;", "assert!(actors.tick() % 50 != 0);");
    desk.edit(step, &format!("{panic}{step}"));
    let stopped = desk.hear("Stopped after tick")[0];
    assert_eq!(stopped % 50, 49);
    in_a_shipped_game_it_leaves_a_recording(desk);

    desk.edit(panic, "");
    assert_eq!(desk.hear("caught up at tick"), [stopped]);
    desk.hear(&format!("step 5 score {}", 5 * (stopped + 11)));
}

fn in_a_shipped_game_it_leaves_a_recording(desk: &Desk) {
    let run = |arguments: &[&str]| {
        let output = Command::new(desk.game.join("target/debug/edited"))
            .args(arguments)
            .env("XDG_DATA_HOME", desk.home.path().join("player"))
            .output()
            .unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let said = run(&["--mute", "--ticks", "100"]);
    let (_, rest) = said.split_once("a recording of that is in ").expect(&said);
    let again = run(&["replay", rest.lines().next().unwrap(), "--headless"]);
    assert!(again.contains("actors.tick() % 50 != 0"), "{again}");
}
