use std::fs;
use std::process::Command;

use crate::harness::{FOLLOW, Folder, finish, map, place, rock_map};
use crate::opened::{DOINGS, Window, xdotool};

#[test]
#[ignore = "needs a display and xdotool"]
fn keys_move_the_ship_and_destroy_an_enemy_and_the_recording_verifies() {
    let folder = Folder::new();
    // At the left edge, where only a ship that has moved can hit it.
    folder.write(
        "a.tmx",
        map(r#"<object id="1" type="drone" x="14" y="300"/>"#),
    );
    let window = Window::open(&folder, "--level a.tmx", "warn");
    window.hold("Left", 1);
    window.hold("z", 1);
    xdotool("key p");
    let report = window.quit();
    assert_eq!(place(&report, "player"), Some([14.0, 576.0]));
    assert_eq!(place(&report, "drone"), None);
    assert_eq!(report["outcome"], "won");

    let replayed = folder
        .run("replay run.kumiki --headless --json --level a.tmx")
        .json();
    assert_eq!(replayed["state_hash"], report["state_hash"]);
    let watched = finish(&mut folder.game("replay run.kumiki --json --level a.tmx")).json();
    assert_eq!(watched["state_hash"], report["state_hash"]);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn no_frame_allocates_in_play_or_with_the_inspector_open() {
    let folder = Folder::new();
    folder.write(
        "a.tmx",
        map(r#"<object id="1" type="gate" x="240" y="200"/>"#),
    );
    let window = Window::open(&folder, "--level a.tmx --autoplay", "warn");
    window.play_for(2);
    xdotool(&format!(
        "key F1 mousemove --window {} 240 200 click 1",
        window.id
    ));
    window.play_for(4);
    xdotool("key --delay 200 F2 period period");
    let report = window.close("TERM");
    assert_eq!(report["window"]["allocations"], 0);
    assert!(report["window"]["macroquad_allocations"].as_u64().unwrap() > 0);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_save_sets_the_rock_moving_and_a_broken_one_changes_nothing() {
    let folder = Folder::new();
    folder.write("a.tmx", rock_map(""));
    let window = Window::open(&folder, "--level a.tmx", DOINGS);
    xdotool("key p");
    window.wait_for_log("Paused", 1);

    // As an editor saves: beside the file, and then by renaming.
    folder.write("a.tmx.new", rock_map(FOLLOW));
    fs::rename(folder.path("a.tmx.new"), folder.path("a.tmx")).unwrap();
    window.wait_for_log("Reloaded", 1);
    xdotool("key --repeat 60 --delay 50 n");

    folder.write("a.tmx", rock_map(FOLLOW).replace("rock", "rokc"));
    window.wait_for_log("unknown prefab `rokc`", 1);
    xdotool("key --repeat 60 --delay 50 n sleep 1");
    assert_eq!(place(&window.quit(), "rock"), Some([200.0, 180.0]));
    folder
        .write("a.tmx", rock_map(""))
        .run("replay run.kumiki --headless --json --level a.tmx")
        .json();
}

#[test]
#[ignore = "needs a display and xdotool"]
fn the_high_score_is_kept_when_the_game_is_restarted() {
    let folder = Folder::new();
    let window = Window::open(&folder, "", DOINGS);
    xdotool("key Return");
    window.hold("z", 5);
    xdotool("key Escape");
    window.wait_for_log("Paused", 1);
    window
        .press("r", "a question")
        .press("Down sleep 1 key Return", "screen: Playing");
    window.play_for(0);
    xdotool("key Escape");
    assert_eq!(window.quit()["score"], 0);
    folder.run("replay run.kumiki --headless --json").json();

    let window = Window::open(&folder, "", DOINGS);
    window.wait_for_log("the high score is", 1);
    assert!(!folder.text("err").contains("the high score is 0"));
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_shows_the_game_or_the_stress_scene() {
    let folder = Folder::new();
    for command in ["play --autoplay", "stress"] {
        let arguments = format!("{command} --ticks 200 --screenshot a.png --json");
        assert_eq!(finish(&mut folder.game(&arguments)).json()["ticks"], 200);
        let mut png = png::Decoder::new(std::io::Cursor::new(folder.read("a.png")))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; png.output_buffer_size()];
        let info = png.next_frame(&mut bytes).unwrap();
        assert_eq!([info.width, info.height], [480, 640]);
        // No sky is as bright as the player's bolts.
        let bright = bytes.chunks(3).filter(|rgb| rgb[1] > 170 && rgb[2] > 170);
        assert!(bright.count() > 200, "{command}");
    }
}

/// Gives the display a keyboard layout, until it is dropped.
struct Layout;

impl Layout {
    fn set(name: &str) -> Self {
        // xdotool's keyboard has a layout of its own until it has been used.
        xdotool("key Shift_L");
        assert_eq!(finish(Command::new("setxkbmap").arg(name)).code, Some(0));
        Self
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        std::mem::forget(Self::set("us"));
    }
}

#[test]
#[ignore = "needs a display, xdotool and setxkbmap"]
fn the_same_keys_play_under_us_french_and_russian_layouts() {
    // X11's keycodes for the places of a US keyboard's A, S, Z, P and Q.
    let [left, down, fire, pause, quit] = ["38", "39", "52", "33", "24"];
    let folder = Folder::new();
    folder.write(
        "a.tmx",
        map(r#"<object id="1" type="drone" x="14" y="300"/>"#),
    );
    for layout in ["us", "fr", "ru"] {
        let _layout = Layout::set(layout);
        let window = Window::open(&folder, "--level a.tmx", "warn");
        window.hold(left, 1);
        window.hold(down, 0);
        window.hold(fire, 1);
        xdotool(&format!("key {pause}"));
        let report = window.quit_by(quit);
        let [x, y] = place(&report, "player").unwrap();
        assert!(x == 14.0 && y > 576.0, "{layout}: {x}, {y}");
        assert_eq!(report["outcome"], "won", "{layout}");
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_loss_of_focus_pauses_and_sigterm_keeps_the_high_score() {
    keeps_the_high_score_on("TERM");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_loss_of_focus_pauses_and_sigint_keeps_the_high_score() {
    keeps_the_high_score_on("INT");
}

fn keeps_the_high_score_on(signal: &str) {
    let folder = Folder::new();
    let window = Window::open(&folder, "", DOINGS);
    xdotool("key Return");
    window.wait_for_log("Playing", 1);
    xdotool(&format!("windowunmap --sync {}", window.id));
    window.wait_for_log("Paused", 1);
    xdotool(&format!(
        "windowmap --sync {0} windowfocus --sync {0} key Escape",
        window.id
    ));
    window.hold("z", 5);
    let report = window.close(signal);
    assert_ne!(report["score"], 0);

    let window = Window::open(&folder, "", DOINGS);
    window.wait_for_log(&format!("the high score is {}", report["score"]), 1);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_quick_save_loads_in_play_and_from_the_title_and_the_recording_goes_on() {
    let folder = Folder::new();
    let window = Window::open(&folder, "", DOINGS);
    xdotool("key Return");
    window.hold("Left", 1);
    xdotool("key F6");
    window.wait_for_log("Saved", 1);
    window.hold("Right", 1);
    xdotool("key F9");
    window.wait_for_log("loaded tick", 1);
    let report = window.quit();
    assert_eq!(place(&report, "player").unwrap()[0], 14.0);
    let replayed = folder.run("replay run.kumiki --headless --json").json();
    assert_eq!(replayed["state_hash"], report["state_hash"]);

    let window = Window::open(&folder, "", DOINGS);
    xdotool("key c");
    window.wait_for_log("loaded tick", 1);
    assert_eq!(window.quit()["state_hash"], report["state_hash"]);
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_run_that_was_rewound_sets_no_high_score() {
    let folder = Folder::new();
    let window = Window::open(&folder, "", DOINGS);
    xdotool("key Return");
    window.play_for(0);
    window
        .press("F1", "open is true")
        .press("comma", "paused is true");
    window
        .press("F3", "paused is false")
        .press("F1", "open is false");
    window.hold("z", 5);
    xdotool("key Escape");
    assert_ne!(window.quit()["score"], 0);
    folder.run("replay run.kumiki --headless --json").json();

    let window = Window::open(&folder, "", DOINGS);
    window.wait_for_log("the high score is 0", 1);
}
