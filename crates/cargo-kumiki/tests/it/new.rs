//! `cargo kumiki new`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{TOOL, kumiki, new_game, refusal, repository};

fn dependency(game: &Path) -> toml::Value {
    let manifest: toml::Table = fs::read_to_string(game.join("Cargo.toml"))
        .unwrap()
        .parse()
        .unwrap();
    manifest["dependencies"]["kumiki"].clone()
}

#[test]
fn it_writes_the_starter_that_the_workspace_tests() {
    let (parent, example) = (
        TempDir::new().unwrap(),
        repository().join("examples/starter"),
    );
    let game = new_game(parent.path(), "starter");
    let mut compared = 0;
    for file in WalkDir::new(&example).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(&example).unwrap();
        let is_copied = path.starts_with("assets") || path.extension().is_some_and(|it| it == "rs");
        if file.file_type().is_file() && (is_copied || path.ends_with("clippy.toml")) {
            let is_same = fs::read(game.join(path)).ok() == fs::read(file.path()).ok();
            assert!(
                is_same,
                "copy {path:?} from examples/starter to crates/cargo-kumiki/starter"
            );
            compared += 1;
        }
    }
    assert!(compared > 10);
}

#[test]
fn the_name_reaches_the_package_and_the_folder_of_saves() {
    let parent = TempDir::new().unwrap();
    let game = new_game(parent.path(), "Star-fall_2");
    let text = |file| fs::read_to_string(game.join(file)).unwrap();
    assert!(text("Cargo.toml").contains("name = \"Star-fall_2\""));
    assert!(text("src/main.rs").contains("App::new(\"Star-fall_2\""));
}

#[test]
fn a_name_that_will_not_do_is_refused_by_name() {
    let parent = TempDir::new().unwrap();
    for name in [
        "my game",
        "a\"b",
        "it's",
        "きつね",
        "2048",
        ".",
        "kumiki",
        "deps",
        "toml",
    ] {
        let said = refusal(kumiki(parent.path()).args(["new", name, "--git", "file:///kumiki"]));
        assert!(
            said.contains(&format!("`{name}` cannot name a game")),
            "{said}"
        );
    }
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 0);
}

#[test]
fn it_overwrites_nothing() {
    let parent = TempDir::new().unwrap();
    let rules = new_game(parent.path(), "game").join("src/main.rs");
    fs::write(&rules, "mine").unwrap();
    let said = refusal(kumiki(parent.path()).args(["new", "game", "--git", "file:///kumiki"]));
    assert!(said.contains("game exists"), "{said}");
    assert_eq!(fs::read_to_string(rules).unwrap(), "mine");
}

#[test]
fn an_address_stays_text_in_the_manifest() {
    let (parent, url) = (
        TempDir::new().unwrap(),
        "file:///a \"b\" 'c' \\ {name} 組木",
    );
    assert!(
        kumiki(parent.path())
            .args(["new", "game", "--git", url])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        dependency(&parent.path().join("game"))["git"].as_str(),
        Some(url)
    );
}

#[test]
fn with_no_flag_it_takes_the_source_that_it_was_installed_from_or_asks() {
    let root = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let installed = root
        .path()
        .join("bin")
        .join(Path::new(TOOL).file_name().unwrap());
    fs::create_dir(root.path().join("bin")).unwrap();
    fs::hard_link(TOOL, &installed).unwrap();
    let mut new = Command::new(installed);
    new.args(["kumiki", "new", "game"]).current_dir(&root);
    assert!(refusal(&mut new).contains("--git URL or --path DIR"));

    let record =
        "[v1]\n'cargo-kumiki 0.1.0 (git+file:///kumiki?branch=next#0123abc)' = ['cargo-kumiki']";
    fs::write(root.path().join(".crates.toml"), record).unwrap();
    assert!(new.status().unwrap().success());
    let written = dependency(&root.path().join("game"));
    assert_eq!(written["git"].as_str(), Some("file:///kumiki"));
    assert_eq!(written["rev"].as_str(), Some("0123abc"));
}
