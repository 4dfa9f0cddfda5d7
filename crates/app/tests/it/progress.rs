//! The five points of the contract of progress, and the profile.

use kumiki_app::{App, Assets, Driver, Loader, PlayedBy, Screen, Session};
use kumiki_services::{Key, MemoryStorage};

use crate::disk::Disk;
use crate::player::Player;
use crate::walk::{JUMP, LOSE, Walk, loader, no_collision, walk};

fn x(disk: &Disk, name: &str) -> Option<i32> {
    disk.state(name).map(|state| state.x[0])
}

fn has(disk: &Disk, x: i32) -> bool {
    disk.states().iter().any(|state| state.x[0] == x)
}

/// A disk whose Continue is 50 steps along, and the copy that played them.
fn played() -> (Disk, Driver<Walk>) {
    let disk = Disk::default();
    let mut game = disk.open();
    assert!(game.pick("New game").walk(50).leave());
    (disk, game)
}

fn continued(disk: &Disk) -> Driver<Walk> {
    let mut game = disk.open();
    game.tap(Key::Enter).pick("Resume");
    game
}

#[test]
fn progress_is_saved_on_leaving_pausing_entering_a_room_and_at_intervals() {
    let (disk, mut game) = played();
    assert_eq!(x(&disk, "continue"), Some(50));
    game.pick("Resume").walk(10).tap(Key::Escape);
    assert_eq!(x(&disk, "continue"), Some(60));
    game.pick("Resume").walk(45);
    assert_eq!(x(&disk, "continue"), Some(101));
    game.run(30 * 60);
    assert_eq!(x(&disk, "continue"), Some(105));
    assert_eq!(disk.names(), ["continue"]);
    assert_eq!(continued(&disk).game().state.x[0], 105);
}

#[test]
fn leaving_before_the_first_tick_pauses() {
    let mut game = Disk::default().open();
    game.run(1).controller().set_key(Key::Enter, true);
    assert_eq!(game.run(1).screen(), Screen::Playing);
    game.leave();
    assert_eq!(game.run(60).screen(), Screen::Paused);
    assert_eq!(game.game().state.ticks, 0);
}

#[test]
fn no_key_on_the_title_replaces_progress() {
    for key in [Key::Space, Key::Escape, Key::F1, Key::F6, Key::F9, Key::R] {
        let (disk, _) = played();
        let before = disk.get("continue");
        disk.open().tap(key).run(60).leave();
        assert_eq!(disk.get("continue"), before, "{key}");
    }
}

#[test]
fn the_latest_tick_is_saved_whichever_is_looked_at() {
    let (disk, mut game) = played();
    game.pick("Resume").walk(20).tap(Key::F1);
    for _ in 0..10 {
        game.tap(Key::Comma);
    }
    let looked_at = game.game().state;
    assert!(looked_at.x[0] < 70 && game.leave());
    assert_eq!(
        (x(&disk, "continue"), game.game().state),
        (Some(70), looked_at)
    );
}

#[test]
fn a_game_that_is_over_is_never_saved() {
    let (disk, mut game) = played();
    game.tap(Key::F6)
        .pick("Resume")
        .walk(5)
        .tap(LOSE)
        .tap(Key::F6);
    assert!(game.shows("is not saved") && !game.run(2000).leave());
    assert_eq!(
        [x(&disk, "continue"), x(&disk, "quick-save")],
        [Some(50); 2]
    );
}

#[test]
fn a_new_game_asks_and_what_it_replaces_can_be_got_back() {
    let (disk, _) = played();
    let mut game = disk.open();
    game.pick("New game").tap(Key::Enter);
    assert_eq!(
        game.screen(),
        Screen::Title,
        "the safe answer has the focus"
    );
    game.pick("New game").pick("New game").walk(5).leave();
    assert_eq!(x(&disk, "continue"), Some(5));
    game.pick("Load").pick("Earlier").pick("Load");
    assert_eq!(game.game().state.x[0], 50);
}

#[test]
fn a_dropped_save_asks_and_both_games_are_kept() {
    let save = crate::walk::drive(walk).walk(7).save();
    let (disk, mut game) = played();
    game.pick("Resume").walk(10).runner().open_file(Ok(save));
    assert!(game.run(30).shows("Load this game?"));
    game.pick("Load").leave();
    assert_eq!(x(&disk, "continue"), Some(7));
    assert!(has(&disk, 60));
}

#[test]
fn a_save_that_cannot_be_read_is_named_and_never_destroyed() {
    let disk = Disk::default();
    let newer = b"KUMIKISV\x09\0 from a later version";
    disk.put("continue", newer);
    let mut game = disk.open();
    assert!(game.shows("format 9"));
    game.pick("New game").pick("New game");
    for _ in 0..30 {
        game.walk(3).tap(Key::Escape).tap(Key::R).pick("New game");
    }
    let is_kept = |name: &String| disk.get(name).unwrap().ends_with(newer);
    assert!(disk.names().iter().any(is_kept) && disk.names().len() < 16);
}

#[test]
fn a_damaged_continue_says_so() {
    let mut storage = MemoryStorage::new();
    storage.damage("continue");
    assert!(Driver::open(loader(walk), storage).run(1).shows("damaged"));
}

#[test]
fn a_quick_save_is_offered_after_a_kill_and_so_is_the_last_releases() {
    let (disk, mut game) = played();
    game.pick("Resume").walk(10).tap(Key::F6);
    drop(game);
    assert_eq!(continued(&disk).game().state.x[0], 60);

    let old = Disk::default();
    old.put("quick-save", &disk.get("quick-save").unwrap());
    assert_eq!(continued(&old).game().state.x[0], 60);
}

#[test]
fn an_old_copy_leaves_newer_progress_alone_and_asks_before_it_goes_on() {
    let (disk, mut old) = played();
    continued(&disk).walk(30).leave();
    old.leave();
    assert_eq!(x(&disk, "continue"), Some(80));

    old.pick("Resume").pick("Play this one").walk(1).leave();
    assert_eq!(x(&disk, "continue"), Some(51));
    assert!(has(&disk, 80));
}

#[test]
fn a_copy_that_is_overtaken_in_play_saves_apart_and_says_so() {
    let (disk, mut one) = played();
    one.pick("Resume");
    continued(&disk).walk(30).leave();
    one.walk(5).leave();
    assert!(one.shows("kept under Load") && has(&disk, 55));
    assert_eq!(x(&disk, "continue"), Some(80));
    assert_eq!(
        one.pick("Resume").pick("Play that one").game().state.x[0],
        80
    );
}

#[test]
fn a_quick_save_asks_before_it_replaces_another_copys() {
    let (disk, mut old) = played();
    continued(&disk).walk(30).tap(Key::F6);
    assert!(old.tap(Key::F6).shows("Replace the game"));
    old.tap(Key::Enter).leave();
    assert_eq!(x(&disk, "quick-save"), Some(80));
}

#[test]
fn a_designers_run_has_saves_of_its_own() {
    let (disk, _) = played();
    let before = disk.get("continue");
    let loader = loader(|| {
        let mut settings = walk();
        settings.designers_run();
        settings
    });
    let mut game = Driver::open(loader, disk.clone());
    game.tap(JUMP)
        .walk(120)
        .tap(Key::F6)
        .walk(5)
        .tap(Key::F9)
        .leave();
    assert_eq!(game.game().state.x[0], 120);
    assert_eq!(disk.names(), ["continue", "designer-quick-save"]);
    assert_eq!(disk.get("continue"), before);
}

#[test]
fn a_designer_sees_the_profile_change_and_it_is_not_stored() {
    let define = || {
        let room = r#"<map width="1" height="1" tilewidth="16" tileheight="16"/>"#;
        let files = [("prefabs.toml", ""), ("yard.tmx", room)];
        let files = files.map(|(path, text)| (path, text.as_bytes()));
        let assets = Assets::from_files(files);
        let mut app = App::<(), u32>::new("test", [160, 90], assets, "yard.tmx");
        app.settings.designers_run();
        app.update_profile(|_, best| *best = 7);
        app
    };
    let disk = Disk::default();
    let loader = Loader::new(define, None, no_collision).unwrap();
    let mut game = Driver::open(loader, disk.clone());
    game.tap(Key::Space).run(5).tap(Key::F6);
    assert_eq!(*game.profile(), 7);
    assert_eq!(disk.names(), ["designer-quick-save"]);
}

#[test]
fn a_failure_stays_on_the_screen_and_is_tried_again() {
    let (disk, mut game) = played();
    disk.set_room(Some(0));
    game.pick("Resume").tap(JUMP).walk(10).tap(Key::F6);
    assert!(game.shows("Not saved") && !game.shows("Saved.") && !game.leave());
    assert!(game.run(5000).shows("Not saved") && game.tap(Key::Q).shows("Quit, and lose it?"));

    disk.set_room(None);
    assert!(game.pick("Cancel").run(60).shows("Saved.") && !game.shows("Not saved"));
    assert_eq!(
        [x(&disk, "continue"), x(&disk, "quick-save")],
        [Some(60); 2]
    );
    assert_eq!(disk.open().profile().jumps, 1);
}

#[test]
fn the_profile_outlives_a_game_and_keeps_the_best_of_two_copies() {
    let disk = Disk::default();
    disk.put(
        "profile",
        br#"{"format":1,"profile":{"jumps":0,"later":true}}"#,
    );
    let [mut one, mut other] = [disk.open(), disk.open()];
    other.pick("New game").tap(JUMP);
    one.pick("New game").tap(JUMP).tap(JUMP).leave();
    other.leave();
    assert_eq!(
        disk.get("profile").unwrap(),
        br#"{"format":1,"profile":{"jumps":2,"later":true}}"#
    );
    assert_eq!(
        disk.open()
            .pick("New game")
            .pick("New game")
            .game()
            .state
            .head_start,
        2
    );
}

#[test]
fn a_profile_from_a_later_version_is_left_as_it_is() {
    let disk = Disk::default();
    let newer = br#"{"format":2,"profile":[7]}"#;
    disk.put("profile", newer);
    let mut game = disk.open();
    assert!(game.shows("another version") && game.pick("New game").tap(JUMP).leave());
    assert_eq!(disk.get("profile").unwrap(), newer);
}

fn recording() -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let loader = loader(walk);
    let mut session = Session::new(&loader, loader.new_game(0).unwrap(), PlayedBy::People).unwrap();
    session
        .history
        .record(&session.game, file.reopen().unwrap())
        .unwrap();
    (0..200).for_each(|_| session.step(&[]).unwrap());
    session.history.stop_recording().unwrap();
    std::fs::read(file).unwrap()
}

#[test]
fn a_dropped_recording_plays_and_gives_way_to_the_game_that_it_interrupted() {
    let (disk, mut game) = played();
    game.runner().open_file(Ok(recording()));
    assert!(game.run(100).shows("The recording verifies.") && !game.leave());
    assert_eq!(game.run(400).screen(), Screen::Paused);
    assert_eq!(
        (game.game().state.x[0], x(&disk, "continue")),
        (50, Some(50))
    );
}

#[test]
fn the_screen_after_a_replay_hears_the_very_next_press() {
    let mut game = Disk::default().open();
    game.runner().open_file(Ok(recording()));
    assert!((0..600).any(|_| game.run(1).screen() == Screen::Title));
    assert_eq!(game.tap(Key::Enter).screen(), Screen::Playing);
}

#[test]
fn a_replay_that_is_taken_over_does_not_count_but_the_next_game_does() {
    let mut game = Disk::default().open();
    game.runner().open_file(Ok(recording()));
    game.run(10)
        .tap(Key::F1)
        .tap(Key::F3)
        .tap(Key::F1)
        .tap(JUMP)
        .tap(JUMP);
    assert_eq!((game.game().state.jumps, game.profile().jumps), (2, 0));
    game.tap(Key::Escape).tap(Key::R).tap(JUMP);
    assert_eq!(game.profile().jumps, 1);
}
