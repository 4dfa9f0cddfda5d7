//! The whole program.

use std::process::Command;

use serde_json::Value;

fn report(arguments: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    let output = command.args(arguments.split(' ')).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_bot_wins_with_two_heroes_and_allocates_nothing() {
    let report = report("sim --autoplay --json");
    assert_eq!(report["outcome"], "won");
    assert_eq!(report["heap_allocations"], 0);
    assert!(report["state"]["heroes"][1].is_array());
}

#[test]
fn the_cutscene_and_each_move_of_the_boss_pass_the_sync_test() {
    let report =
        report("synctest --autoplay --json --level assets/throne.tmx --depth 2 --ticks 900");
    assert_eq!(report["rollbacks"], 900);
    assert_eq!(report["heap_allocations"], 0);
}
