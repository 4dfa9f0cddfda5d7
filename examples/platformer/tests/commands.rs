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
