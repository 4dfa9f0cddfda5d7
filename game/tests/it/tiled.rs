use serde_json::Value;

use crate::harness::{Folder, finish, project};

#[test]
#[ignore = "needs Tiled"]
fn the_stages_give_the_same_game_after_tiled_saves_them_again() {
    let folder = Folder::new();
    folder
        .copy("assets/levels", "levels")
        .copy("assets/art", "art");
    for stage in 1..=3 {
        let shipped = format!("levels/stage-{stage}.tmx");
        let hash = |level: &str| {
            folder
                .run(&format!("sim --autoplay --json --level {level}"))
                .json()["state_hash"]
                .clone()
        };
        for options in [
            "",
            "--embed-tilesets --minimize",
            "--resolve-types-and-properties",
        ] {
            let mut tiled = folder.command(
                "tiled",
                &format!("{options} --export-map tmx {shipped} saved.tmx"),
            );
            let ran = finish(tiled.env("QT_QPA_PLATFORM", "offscreen"));
            assert_eq!(ran.code, Some(0), "{ran:?}");
            assert_eq!(hash("saved.tmx"), hash(&shipped), "stage {stage} {options}");
        }
    }
}

#[test]
fn the_tiled_project_offers_every_prefab() {
    let text = std::fs::read_to_string(project("assets/lantern-run.tiled-project")).unwrap();
    let file: Value = serde_json::from_str(&text).unwrap();
    let types = file["propertyTypes"].as_array().unwrap().iter();
    let for_objects = types.filter(|class| class["useAs"][0] == "object");
    let offered: Vec<_> = for_objects
        .map(|class| class["name"].as_str().unwrap())
        .collect();

    let source = kumiki_level::Source::disk();
    let prefabs =
        kumiki_level::Prefabs::load(&source, project("assets/prefabs"), &kumiki_rules::catalog());
    let prefabs = prefabs.into_result().unwrap();
    let defined: Vec<_> = prefabs
        .iter()
        .map(|prefab| prefab.name().as_str())
        .collect();
    assert_eq!(offered, defined);
}

#[test]
fn tiled_writes_the_prefabs_into_a_project_and_into_nothing_else() {
    let folder = Folder::new();
    assert_eq!(folder.run("tiled new.tiled-project").code, Some(0));
    assert!(folder.text("new.tiled-project").contains("gunship"));
    assert!(
        folder
            .run("tiled new.tiled-project")
            .out
            .contains("up to date")
    );
    folder.run("tiled a.tmx").fails_with(&["a.tmx"]);
}
