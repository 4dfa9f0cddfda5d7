//! The tool, run as a user runs it.

mod new;
mod web;

use std::path::{Path, PathBuf};
use std::process::Command;

const TOOL: &str = env!("CARGO_BIN_EXE_cargo-kumiki");

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

fn kumiki(folder: &Path) -> Command {
    let mut command = Command::new(TOOL);
    command.arg("kumiki").current_dir(folder);
    command
}

/// Makes a game on this repository, and gives its folder.
fn new_game(parent: &Path, name: &str) -> PathBuf {
    let made = kumiki(parent)
        .args(["new", name, "--path"])
        .arg(repository())
        .status();
    assert!(made.unwrap().success());
    parent.join(name)
}

/// What a command that fails says.
#[track_caller]
fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}
