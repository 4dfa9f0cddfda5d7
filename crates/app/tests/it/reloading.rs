use std::fs;

use kumiki_app::{Assets, Driver, Loader};
use kumiki_services::Key;
use tempfile::TempDir;

use crate::player::Player;
use crate::walk::{FILES, Walk, drive, no_collision, walk_in};

fn write(folder: &TempDir, path: &str, bytes: &[u8]) {
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// A game that has taken ten steps.
fn on_disk() -> (TempDir, Driver<Walk>) {
    let folder = TempDir::new().unwrap();
    FILES
        .iter()
        .for_each(|(path, bytes)| write(&folder, path, bytes));
    let path = folder.path().to_owned();
    let mut game = drive(move || walk_in(Assets::folder(&path)));
    game.walk(10);
    (folder, game)
}

#[test]
fn new_data_keeps_the_progress() {
    let (folder, mut game) = on_disk();
    write(&folder, "speed.txt", b"3");
    game.reload().unwrap();
    assert_eq!(game.walk(10).game().state.x[0], 40);
    assert!(game.shows("Reloaded."));
}

#[test]
fn with_the_inspector_open_the_same_input_runs_again_from_the_latest_carrying_over() {
    let (folder, mut game) = on_disk();
    for (speed, x) in [(b"3", 30), (b"2", 20)] {
        write(&folder, "speed.txt", speed);
        game.tap(Key::F1).reload().unwrap();
        assert_eq!(game.tap(Key::F1).game().state.x[0], x);
    }
    write(&folder, "speed.txt", b"1");
    game.reload().unwrap();
    write(&folder, "speed.txt", b"4");
    game.walk(10).tap(Key::F1).reload().unwrap();
    assert_eq!(game.game().state.x[0], 60);
}

#[test]
fn a_bad_save_is_shown_until_a_good_one_and_the_old_data_plays_on() {
    let (folder, mut game) = on_disk();
    write(&folder, "speed.txt", b"fast");
    game.reload().unwrap_err();
    assert_eq!(game.walk(5).run(1000).game().state.x[0], 15);
    assert!(game.shows("speed.txt: it is no number"));

    write(&folder, "speed.txt", b"1");
    game.reload().unwrap();
    assert!(!game.shows("no number"));
}

#[test]
fn a_sound_that_is_saved_leaves_the_history_alone_and_a_new_one_is_found() {
    let (folder, mut game) = on_disk();
    write(&folder, "sound/jump.wav", b"louder");
    game.reload().unwrap();
    assert_eq!(game.runner().session().history.ticks(), 0..=10);

    write(&folder, "sound/bell.wav", b"");
    game.reload().unwrap();
    game.press("jump");
    assert_eq!([game.heard("jump"), game.heard("bell")], [1, 0]);
}

#[test]
fn a_saved_file_is_noticed() {
    let (folder, mut game) = on_disk();
    write(&folder, "speed.txt", b"20");
    for _ in 0..3000 {
        game.runner().reload_if_saved();
        if game.shows("Reloaded.") {
            return assert_eq!(game.walk(1).game().state.x[0], 30);
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it was not reloaded");
}

#[test]
fn a_missing_folder_says_what_to_do() {
    let define = || walk_in(kumiki_app::Assets::folder("no/such/folder"));
    let error = Loader::new(define, None, no_collision)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("no/such/folder") && error.contains("`embed!`"),
        "{error}"
    );
}

#[test]
fn a_level_brings_the_assets_that_it_lies_among() {
    let (folder, _) = on_disk();
    write(&folder, "speed.txt", b"7");
    write(&folder, "rooms/a.tmx", b"");
    let define = || {
        let mut settings = crate::walk::walk();
        settings.assets_are_marked_by(&["speed.txt"]);
        settings
    };
    let level = folder.path().join("rooms/a.tmx");
    assert_eq!(
        Loader::new(define, Some(&level), no_collision)
            .unwrap()
            .data()
            .0,
        7
    );
}
