use kumiki_rules::RULES_VERSION;

use crate::harness::{FOLLOW, Folder, rock_map, wait_until};

const REPLAY: &str = "replay run.kumiki --headless --json";

fn recorded(arguments: &str) -> (Folder, serde_json::Value) {
    let folder = Folder::new();
    folder.write("a.tmx", rock_map(""));
    let report = folder
        .run(&format!(
            "sim --autoplay --ticks 500 --record run.kumiki --json {arguments}"
        ))
        .json();
    assert_eq!(report["heap_allocations"], 0);
    (folder, report)
}

#[test]
fn a_recording_ends_on_the_same_state() {
    let (folder, report) = recorded("--seed 9");
    let replayed = folder.run(REPLAY).json();
    for field in ["ticks", "score", "state_hash"] {
        assert_eq!(replayed[field], report[field]);
    }
}

#[test]
fn other_data_is_named() {
    let (folder, _) = recorded("--level a.tmx");
    folder.run(&format!("{REPLAY} --level a.tmx")).json();
    folder.run(REPLAY).fails_with(&["other level", "a.tmx"]);
    folder.write("a.tmx", rock_map(FOLLOW));
    folder
        .run(&format!("{REPLAY} --level a.tmx"))
        .fails_with(&["other level"]);
}

#[test]
fn a_damaged_file_fails_and_a_short_one_plays_as_far_as_it_goes() {
    let (folder, _) = recorded("");
    let mut bytes = folder.read("run.kumiki");
    let short = folder
        .write("run.kumiki", &bytes[..bytes.len() - 200])
        .run(REPLAY);
    assert_eq!(short.json()["ticks"], 420);
    assert!(short.err.contains("cut short"));

    bytes[400] ^= 1;
    folder
        .write("run.kumiki", bytes)
        .run(REPLAY)
        .fails_with(&["run.kumiki", "damaged"]);
}

#[test]
fn a_recording_survives_a_kill() {
    let folder = Folder::new();
    let running =
        folder.start(&mut folder.game("sim --autoplay --ticks 99999999 --record run.kumiki"));
    wait_until("ten seconds of play", || folder.recorded_ticks() >= 600);
    drop(running);
    let ran = folder.run(REPLAY);
    assert!(ran.json()["ticks"].as_u64().unwrap() >= 600 && ran.err.contains("cut short"));
}

#[test]
fn neither_a_recording_nor_a_screenshot_overwrites_another_kind_of_file() {
    let (folder, _) = recorded("");
    folder
        .run("sim --record a.tmx")
        .fails_with(&["a.tmx", "no recording"]);
    folder
        .run("--ticks 1 --screenshot a.tmx")
        .fails_with(&["a.tmx", "no PNG"]);
    assert_eq!(folder.text("a.tmx"), rock_map(""));
    folder.run("sim --record run.kumiki --json").json();
}

/// Holds every platform and build to the same state, and `RULES_VERSION` to the rules. If this fails
/// after a change to the rules, raise that version and add its recording, as CONTRIBUTING.md says.
#[test]
fn stored_files_open_and_the_latest_recording_verifies() {
    let folder = Folder::new();
    folder.copy("tests/stored", ".");
    for version in 1..=RULES_VERSION {
        let data = "--level format-1.tmx --prefabs format-1.toml";
        let ran = folder.run(&format!(
            "replay rules-{version}.kumiki --headless --json {data}"
        ));
        if version == RULES_VERSION {
            assert_eq!(ran.json()["outcome"], "won");
        } else {
            ran.fails_with(&["other rules"]);
        }
    }
}

/// The recording was made by the first release, so it holds the crates under the rules, and the
/// game's own data, to what they did then.
#[test]
fn the_first_releases_recording_of_the_whole_campaign_verifies() {
    let folder = Folder::new();
    folder.copy("tests/stored", ".");
    let report = folder
        .run("replay campaign-1.kumiki --headless --json")
        .json();
    assert_eq!(report["ticks"], 25_397);
    assert_eq!(report["state_hash"], "53f9f7ad66e27db0");
}

#[test]
fn a_seek_gives_the_state_of_a_run_that_stopped_there_in_either_format() {
    let (folder, _) = recorded("");
    folder.copy("tests/stored", ".");
    for tick in [0, 1, 333] {
        let stopped = folder
            .run(&format!("sim --autoplay --ticks {tick} --json"))
            .json();
        for file in ["run", "campaign-1"] {
            let sought = folder
                .run(&format!(
                    "replay {file}.kumiki --seek {tick} --headless --json"
                ))
                .json();
            assert_eq!(sought["state_hash"], stopped["state_hash"]);
        }
    }
    folder
        .run(&format!("{REPLAY} --seek 501"))
        .fails_with(&["no tick 501", "to tick 500"]);
}

#[test]
fn a_stored_recording_of_format_2_verifies() {
    let folder = Folder::new();
    folder.copy("tests/stored", ".");
    let report = folder
        .run("replay from-a-save-2.kumiki --headless --json")
        .json();
    assert_eq!(
        report["state_hash"],
        folder.run("sim --autoplay --ticks 7200 --json").json()["state_hash"]
    );
}
