use crate::harness::{FOLLOW, Folder, rock_map};

const END: &str = "53f9f7ad66e27db0";

#[track_caller]
fn ends_as_if_it_had_never_stopped(folder: &Folder, save: &str) {
    let report = folder
        .run(&format!("sim --autoplay --load {save} --json"))
        .json();
    assert_eq!(report["ticks"], 25_397);
    assert_eq!(report["state_hash"], END);
    assert_eq!(report["heap_allocations"], 0);
}

#[test]
fn a_stored_save_goes_on_to_the_end() {
    ends_as_if_it_had_never_stopped(Folder::new().copy("tests/stored", "."), "tick-6600.save");
}

#[test]
#[ignore = "slow without optimisation"]
fn twenty_saves_go_on_to_the_same_end() {
    let folder = Folder::new();
    for tick in (0..25_397).step_by(1336) {
        folder
            .run(&format!(
                "sim --autoplay --ticks {tick} --save a.save --json"
            ))
            .json();
        ends_as_if_it_had_never_stopped(&folder, "a.save");
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn the_whole_campaign_passes_the_sync_test_without_allocating() {
    let report = Folder::new()
        .run("synctest --depth 8 --autoplay --json")
        .json();
    assert_eq!(report["state_hash"], END);
    assert_eq!(
        [&report["rollbacks"], &report["heap_allocations"]],
        [25_397, 0]
    );
}

#[test]
fn other_data_warns_and_damage_is_named_and_no_other_file_is_overwritten() {
    let folder = Folder::new();
    let run = |arguments| folder.run(&format!("sim --level a.tmx --ticks 90 --json {arguments}"));
    folder.write("a.tmx", rock_map(""));
    run("--save a.save").json();
    run("--save a.tmx").fails_with(&["a.tmx", "no save"]);

    folder.write("a.tmx", rock_map(FOLLOW));
    let patched = run("--load a.save");
    assert_eq!(patched.json()["ticks"], 90);
    assert!(patched.err.contains("other level"), "{patched:?}");

    folder.write("a.save", &folder.read("a.save")[..200]);
    run("--load a.save").fails_with(&["a.save", "damaged"]);
    run("--load none.save").fails_with(&["none.save"]);
}

#[test]
fn one_file_cannot_be_both_the_save_and_the_recording() {
    let folder = Folder::new();
    let ran = folder.run("sim --ticks 1 --save a --record ./a");
    ran.fails_with(&["both the save and the recording"]);
    assert!(!folder.path("a").exists());
}

#[test]
#[cfg(unix)]
fn a_save_to_a_link_is_written_where_the_link_leads() {
    let folder = Folder::new();
    folder.write("links/other", "");
    std::os::unix::fs::symlink("../a.save", folder.path("links/link")).unwrap();
    for ticks in [1, 2] {
        folder
            .run(&format!("sim --ticks {ticks} --save links/link --json"))
            .json();
        assert!(folder.path("links/link").is_symlink());
        assert_eq!(
            folder.run("sim --ticks 0 --load a.save --json").json()["ticks"],
            ticks
        );
    }
    folder
        .run("sim --save links/link --record a.save")
        .fails_with(&["a.save"]);
}
