use serde_json::Value;

use crate::harness::{Folder, finish, project};

#[track_caller]
fn clean(arguments: &str) -> Value {
    let report = Folder::new().run(&format!("{arguments} --json")).json();
    assert_eq!(
        [&report["heap_allocations"], &report["overflows"]],
        [0, 0],
        "{report}"
    );
    report
}

#[test]
fn the_bot_wins_all_three_stages_without_allocating() {
    let report = clean("sim --autoplay");
    assert_eq!(report["outcome"], "won");
    for figure in [
        "score",
        "messages",
        "contacts",
        "peak_actors",
        "peak_bullets",
    ] {
        assert!(report[figure].as_u64().unwrap() > 0, "{figure}");
    }
}

#[test]
fn each_stage_takes_two_to_three_minutes() {
    let folder = Folder::new();
    folder.copy("assets/levels", "levels");
    for stage in 1..=3 {
        let arguments = format!("sim --autoplay --json --level levels/stage-{stage}.tmx");
        let report = folder.run(&arguments).json();
        assert_eq!(report["outcome"], "won");
        assert!(
            (7200..=10_800).contains(&report["ticks"].as_u64().unwrap()),
            "{report}"
        );
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn twenty_other_seeds_end_without_allocating() {
    for seed in 1..=20 {
        assert_ne!(
            clean(&format!("sim --autoplay --seed {seed}"))["outcome"],
            "playing"
        );
    }
}

#[test]
fn with_no_input_the_game_is_lost_and_stays_so() {
    let lost = clean("sim");
    let later = clean("sim --ticks 9000");
    assert_eq!([&lost["outcome"], &later["outcome"]], ["lost"; 2]);
    assert!(lost["ticks"].as_u64().unwrap() < 9000);
    assert_eq!(later["ticks"], 9000);
}

#[test]
fn the_seed_decides_the_state_hash() {
    let hash =
        |seed| clean(&format!("sim --autoplay --ticks 900 --seed {seed}"))["state_hash"].clone();
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn logs_show_each_phase_and_are_not_counted_as_allocations() {
    let folder = Folder::new();
    let ran = finish(
        folder
            .game("sim --autoplay --ticks 120 --json")
            .env("RUST_LOG", "trace"),
    );
    assert_eq!(ran.json()["heap_allocations"], 0);
    for phase in ["move", "deliver"] {
        assert!(
            ran.err.contains(&format!("phase{{name=\"{phase}\"}}")),
            "{phase}"
        );
    }
}

#[test]
fn a_stress_scene_keeps_its_load_without_allocating() {
    let report = clean("stress --headless --actors 300 --bullets 3000 --ticks 400");
    assert_eq!(
        [&report["peak_actors"], &report["peak_bullets"]],
        [300, 3000]
    );
    assert!(
        report["score"].as_u64().unwrap() > 0,
        "actors die: {report}"
    );
    clean("stress --headless --actors 0 --bullets 0");
}

#[test]
#[ignore = "slow without optimisation"]
fn a_large_stress_scene_allocates_nothing() {
    clean("stress --headless --actors 10000 --bullets 100000");
}

#[test]
fn bad_usage_is_exit_2() {
    for (arguments, words) in [
        ("stress --headless --actors 100001", "limit of 100000"),
        ("stress --bullets 1000001", "limit of 1000000"),
        ("sim --seed many", "--seed"),
        ("play --screenshot a.png", "--ticks"),
    ] {
        let ran = Folder::new().run(arguments);
        assert!(ran.code == Some(2) && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_points_to_sim_in_one_line() {
    for arguments in ["", "play"] {
        let ran = Folder::new().run(arguments);
        ran.fails_with(&["display", "sim"]);
        assert_eq!(ran.err.lines().count(), 1);
    }
}

#[test]
fn wiring_lists_handlers_in_order() {
    let text = Folder::new().run("wiring").out;
    let at = |name| text.find(name).unwrap();
    assert!(at("damage::absorb") < at("damage::wound"));
    assert!(
        Folder::new()
            .run("wiring --mermaid")
            .out
            .starts_with("flowchart")
    );
}

/// Long rounds of messages, and deaths on every tick, which the campaign has few of.
#[test]
fn a_stress_run_ends_on_the_first_releases_hash() {
    let ran = Folder::new().run("stress --headless --actors 300 --bullets 3000 --ticks 300 --json");
    assert_eq!(ran.json()["state_hash"], "ff0ed7c8eefc1583");
}

#[test]
fn cargo_run_at_the_root_plays_this_game() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let metadata = finish(cargo.current_dir(project(".."))).json();
    let defaults = metadata["workspace_default_members"].as_array().unwrap();
    let packages = metadata["packages"].as_array().unwrap().iter();
    let targets = packages
        .filter(|package| defaults.contains(&package["id"]))
        .flat_map(|package| package["targets"].as_array().unwrap());
    let programs = targets.filter(|target| target["kind"][0] == "bin");
    assert_eq!(
        Vec::from_iter(programs.map(|target| &target["name"])),
        ["kumiki-game"]
    );
}
