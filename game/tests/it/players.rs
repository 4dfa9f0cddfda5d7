//! What players do that must never cost them their progress.

use std::process::Command;

use kumiki_macroquad::Saves;
use kumiki_services::Storage;
use serde_json::Value;

use crate::harness::{Folder, finish, project, wait_until};
use crate::opened::{DOINGS, PLAY, Window, xdotool};

const DATA: &str = "kumiki-lantern-run";

fn stored(folder: &Folder, name: &str) -> Option<Vec<u8>> {
    Saves::in_folder(folder.path(DATA)).load(name).unwrap()
}

fn store(folder: &Folder, name: &str, value: &[u8]) {
    Saves::in_folder(folder.path(DATA))
        .save(name, value)
        .unwrap();
}

/// The report of a stored save, as it is.
fn report_of(folder: &Folder, name: &str) -> Value {
    folder.write("look.save", stored(folder, name).unwrap());
    folder.run("sim --load look.save --ticks 0 --json").json()
}

/// A folder whose player is 6,600 ticks into the game.
fn with_progress() -> (Folder, Vec<u8>) {
    let (folder, save) = (Folder::new(), project("tests/stored/tick-6600.save"));
    let save = std::fs::read(save).unwrap();
    store(&folder, "continue", &save);
    (folder, save)
}

fn continue_in(window: &Window<'_>) {
    window
        .press("Return", "loaded tick")
        .press("Return", "screen: Playing");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn keys_on_the_title_and_a_designers_level_leave_progress_alone() {
    let (folder, save) = with_progress();
    let window = Window::open(&folder, "", DOINGS);
    window
        .press("Escape F1 F9", "nothing has been saved")
        .press("space", "loaded tick 6600");
    window.close("TERM");

    folder.copy("assets/levels", "levels");
    let window = Window::open(&folder, "--level levels/stage-1.tmx", DOINGS);
    window.play_for(0);
    window.press("F6", "Saved.");
    window.close("TERM");
    assert_eq!(
        [stored(&folder, "continue"), stored(&folder, "quick-save")],
        [Some(save), None]
    );
}

#[test]
#[ignore = "needs a display and xdotool"]
fn an_old_copy_never_overwrites_the_progress_of_one_that_is_open_beside_it() {
    let ((folder, _), other) = (with_progress(), Folder::new());
    let old = Window::open(&folder, "", DOINGS);
    continue_in(&old);
    old.play_for(0);
    old.press("Escape", "progress is saved");

    let mut command = other.game(PLAY);
    command.env("XDG_DATA_HOME", folder.path(""));
    let new = Window::of(&other, command, DOINGS);
    continue_in(&new);
    new.play_for(0);
    new.press("Escape", "screen: Paused").press("F6", "Saved.");
    let newer = stored(&folder, "quick-save");

    old.focus();
    old.press("F6", "a question");
    old.close("TERM");
    assert_eq!(
        [stored(&folder, "continue"), stored(&folder, "quick-save")],
        [newer.clone(), newer]
    );
    assert_eq!(
        new.close("TERM")["state_hash"],
        report_of(&folder, "continue")["state_hash"]
    );
}

#[test]
#[ignore = "needs a display and xdotool"]
fn leaving_while_the_past_is_shown_saves_the_latest_tick() {
    let (folder, _) = with_progress();
    let window = Window::open(&folder, "", DOINGS);
    continue_in(&window);
    window.play_for(0);
    window
        .press("F1", "open is true")
        .press("comma", "paused is true");
    let shown = window.close("TERM")["ticks"].as_u64().unwrap();
    assert!(report_of(&folder, "continue")["ticks"].as_u64().unwrap() > shown);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_quick_save_and_mute_outlast_a_kill() {
    let folder = Folder::new();
    let window = Window::open(&folder, "", DOINGS);
    window.press("Return", "screen: Playing").play_for(0);
    window.press("m F6", "progress is saved");
    wait_until("the options", || stored(&folder, "options").is_some());
    drop(window);
    let ticks = &report_of(&folder, "quick-save")["ticks"];
    Window::open(&folder, "", DOINGS).press("Return", &format!("loaded tick {ticks},"));
    let options: Value = serde_json::from_slice(&stored(&folder, "options").unwrap()).unwrap();
    assert_eq!(options["mute"], true);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn game_over_is_not_saved_and_is_not_skipped_by_a_key_that_is_tapped_on() {
    let folder = Folder::new();
    let end = folder.run("sim --json").json()["ticks"].as_u64().unwrap();
    folder
        .run(&format!("sim --ticks {} --save a.save --json", end - 1))
        .json();
    let good = folder.read("a.save");
    store(&folder, "quick-save", &good);

    let window = Window::open(&folder, "", DOINGS);
    continue_in(&window);
    while window.logged("ended: Lost") == 0 {
        xdotool("key space sleep 0.1");
    }
    window.press("space space space F6", "is not saved");
    assert_eq!(window.close("TERM")["outcome"], "lost");
    assert_eq!(stored(&folder, "quick-save"), Some(good));
}

#[test]
#[ignore = "needs a display, xdotool and prlimit"]
fn a_full_disk_is_reported_and_the_game_is_saved_once_there_is_room() {
    let (folder, save) = with_progress();
    // The log goes through a pipe, since no file of this process can grow past 1 kB.
    let script = r#"exec 2> >(cat >&2); trap "" XFSZ; ulimit -S -f 1; exec "$0" play --json --record run.kumiki"#;
    let mut command = folder.command("bash", "-c");
    command.args([script, env!("CARGO_BIN_EXE_kumiki-game")]);
    let window = Window::of(&folder, command, DOINGS);
    continue_in(&window);
    window.wait_for_log("The recording has ended", 1);
    window.press("Escape", "Not saved");
    assert_eq!(stored(&folder, "continue"), Some(save));

    let pid = window.game.0.id().to_string();
    let freed = finish(Command::new("prlimit").args(["--pid", &pid, "--fsize=unlimited:"]));
    assert_eq!(freed.code, Some(0), "{freed:?}");
    window.wait_for_log("Saved.", 1);
    assert_eq!(
        window.quit()["state_hash"],
        report_of(&folder, "continue")["state_hash"]
    );
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_damaged_continue_says_so_and_an_old_high_score_is_kept() {
    let folder = Folder::new();
    store(&folder, "high-score", br#"{"format":1,"score":4200}"#);
    folder.write(&format!("{DATA}/saved-continue"), "scratched");
    let window = Window::open(&folder, "", DOINGS);
    window.wait_for_log("\"continue\" is damaged", 1);
    window.wait_for_log("the high score is 4200", 1);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_new_game_counts_after_a_replay_was_taken_over() {
    let folder = Folder::new();
    folder
        .run("sim --ticks 3000 --record a.kumiki --json")
        .json();
    let window = Window::of(&folder, folder.game("replay a.kumiki --json"), DOINGS);
    window
        .press("F1", "open is true")
        .press("F2", "paused is true")
        .press("F3", "paused is false")
        .press("F1", "open is false")
        .press("Escape", "screen: Paused")
        .press("r", "screen: Playing");
    xdotool("keydown z");
    wait_until("a score", || {
        xdotool("sleep 1");
        window
            .press("Escape", "screen: Paused")
            .press("Escape", "screen: Playing");
        stored(&folder, "profile").is_some()
    });
    xdotool("keyup z");
}
