//! The whole program.

use std::process::Command;

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_platformer");

fn json_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_script_reaches_the_ending_without_allocating_and_passes_the_sync_test() {
    let [sim, sync] = ["sim", "synctest"]
        .map(|command| json_of(Command::new(PROGRAM).args([command, "--autoplay", "--json"])));
    assert_eq!(
        [&sim["outcome"], &sim["heap_allocations"]],
        [&json!("won"), &json!(0)]
    );
    assert_eq!(sync["heap_allocations"], 0);
    assert_eq!(
        [&sync["state_hash"], &sync["rollbacks"]],
        [&sim["state_hash"], &sim["ticks"]]
    );
}

#[test]
fn the_rules_depend_on_kumiki_app_and_serde_alone() {
    let metadata = json_of(Command::new(env!("CARGO")).args(["metadata", "--no-deps"]));
    let packages = metadata["packages"].as_array().unwrap();
    let rules = packages
        .iter()
        .find(|it| it["name"] == "platformer-rules")
        .unwrap();
    let needed = rules["dependencies"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["kind"] != "dev");
    let names = needed.map(|it| it["name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(names), ["kumiki-app", "serde"]);
}

#[test]
fn a_short_exploration_says_how_far_it_got_and_fails_only_if_it_had_to_win() {
    let out = tempfile::tempdir().unwrap();
    let own_file = out.path().join("woods.png");
    std::fs::write(&own_file, "notes").unwrap();
    let mut explore = Command::new(PROGRAM);
    explore.args("explore --ticks 1500 --shrink 0 --threads 2 --json --out".split(' '));
    let report = json_of(explore.arg(out.path()));
    assert_eq!(
        [&report["ticks"], &report["goals"], &report["findings"]],
        [&json!(1500), &json!({ "won": null }), &json!([])]
    );

    let recording = report["furthest"]["recording"].as_str().unwrap();
    let replay = json_of(Command::new(PROGRAM).args(["replay", recording, "--headless", "--json"]));
    assert_eq!(replay["ticks"], report["furthest"]["ticks"]);
    let picture = std::fs::read(report["pictures"]["woods"].as_str().unwrap()).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
    assert_eq!(std::fs::read(own_file).unwrap(), b"notes");

    let until_done = explore.arg("--until-done").output().unwrap();
    assert_eq!(until_done.status.code(), Some(1));
}
