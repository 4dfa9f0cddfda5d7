use serde_json::json;

use crate::harness::{FOLLOW, Folder, map, place, rock_map};

const SIM: &str = "sim --level a.tmx --ticks 120 --json --list-actors";

#[test]
fn two_properties_make_a_still_rock_follow_a_path() {
    let folder = Folder::new();
    let still = folder.write("a.tmx", rock_map("")).run(SIM).json();
    assert_eq!(place(&still, "rock"), Some([100.0, 100.0]));

    let moving = folder.write("a.tmx", rock_map(FOLLOW)).run(SIM).json();
    let rock = moving["actors"]
        .as_array()
        .unwrap()
        .iter()
        .find(|actor| actor["name"] == "it");
    assert!(
        rock.unwrap()["components"]
            .as_array()
            .unwrap()
            .contains(&json!("follow_path"))
    );
    // 180 pixels in two seconds: 100 to the right, and 80 down.
    assert_eq!(place(&moving, "rock"), Some([200.0, 180.0]));
}

#[test]
fn files_as_windows_saves_them_give_the_same_game() {
    let folder = Folder::new();
    folder
        .copy("assets/levels", "面 1")
        .copy("assets/prefabs", "部品");
    std::fs::rename(folder.path("面 1"), folder.path("面")).unwrap();
    let sim = || {
        let arguments = "sim --autoplay --ticks 900 --json --level 面/stage-1.tmx --prefabs 部品";
        folder.run(arguments).json()["state_hash"].clone()
    };
    let clean = sim();
    for name in [
        "面/stage-1.tmx",
        "面/prefabs.tsx",
        "部品/enemies.toml",
        "部品/player.toml",
    ] {
        folder.write(
            name,
            format!("\u{feff}{}", folder.text(name).replace('\n', "\r\n")),
        );
    }
    assert_eq!(sim(), clean);
}

#[test]
fn a_missing_or_broken_file_is_named_with_the_cause() {
    let folder = Folder::new();
    folder
        .write("cut.tmx", &rock_map("")[..150])
        .write("bad.toml", "[prefab.rock\n");
    for command in ["sim", "play"] {
        let run = |arguments| folder.run(&format!("{command} {arguments}"));
        run("--level none.tmx").fails_with(&["none.tmx", "cannot"]);
        run("--level cut.tmx").fails_with(&["cut.tmx:"]);
        run("--prefabs none.toml").fails_with(&["none.toml", "cannot"]);
        run("--prefabs bad.toml").fails_with(&["bad.toml:1"]);
    }
}

#[test]
fn check_lists_every_problem_in_one_run() {
    let folder = Folder::new();
    assert_eq!(folder.run("check").code, Some(0));

    folder.copy("assets/prefabs", "prefabs");
    folder.write(
        "prefabs/mine.toml",
        "[prefab.blob]\nbounty.points = 1\n[prefab.blot]\nsprit.image = \"rock\"",
    );
    folder.write(
        "a.tmx",
        map(r#"<object id="1" type="rokc" x="1" y="1"/>
        <object id="2" name="big" type="rock" x="1" y="1"><properties>
        <property name="health.max" type="int" value="0"/></properties></object>"#),
    );
    let ran = folder.run("check --level a.tmx --prefabs prefabs");
    assert_eq!(ran.code, Some(1));
    for words in [
        "mine.toml:4",
        "`sprite`",
        "`health`",
        "object 1",
        "`rock`",
        "object 2 \"big\"",
        "health.max",
    ] {
        assert!(ran.out.contains(words), "{words}: {}", ran.out);
    }
}

#[test]
fn level_prints_any_object_whatever_its_class() {
    let folder = Folder::new();
    folder.write(
        "a.tmx",
        map(
            r#"<object id="7" x="5" y="6"><polyline points="1,1 4,0"/></object>
        <object id="3" name="n" class="dragon" x="10" y="20" width="8" height="4" visible="0"/>"#,
        ),
    );
    let expected = json!([
        {"id": 3, "name": "n", "class": "dragon", "visible": false, "x": 14.0, "y": 22.0, "points": []},
        {"id": 7, "name": "", "class": "", "visible": true, "x": 5.0, "y": 6.0, "points": [[6.0, 7.0], [9.0, 6.0]]},
    ]);
    assert_eq!(folder.run("level a.tmx").json(), expected);
}

#[test]
fn a_mistyped_map_property_is_a_problem_and_a_note_is_not() {
    let folder = Folder::new();
    for (name, code) in [("scrol_speed", 1), ("Title", 1), ("author", 0)] {
        let property =
            format!(r#"<properties><property name="{name}" value="x"/></properties><objectgroup"#);
        let ran = folder
            .write("a.tmx", map("").replace("<objectgroup", &property))
            .run("check --level a.tmx");
        assert_eq!(
            (ran.code, ran.out.contains("did you mean")),
            (Some(code), code == 1)
        );
    }
}

#[test]
fn stress_needs_none_of_the_stages_prefabs() {
    let folder = Folder::new();
    folder
        .copy("assets/prefabs", "few")
        .write("few/enemies.toml", "")
        .write("few/bosses.toml", "");
    folder
        .run("stress --headless --ticks 5 --prefabs few --json")
        .json();
}

#[test]
fn a_failed_check_is_exit_1_even_if_nobody_reads_it() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = folder.game("check --level none.tmx");
    let status = check
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status();
    assert_eq!(status.unwrap().code(), Some(1));
}
