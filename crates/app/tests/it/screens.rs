use kumiki_app::{Choice, Driver, Outcome, Screen};
use kumiki_services::{Audio, Bus, Device, Key};

use crate::disk::Disk;
use crate::player::Player;
use crate::walk::{JUMP, LOSE, WIN, Walk, loader, walk};

#[test]
fn every_screen_is_worked_by_keys_alone_a_pad_alone_and_touch_alone() {
    for device in [Device::Keyboard, Device::Gamepad, Device::Touch] {
        let mut game = Disk::default().open();
        let mut follow = |labels: &[&str], screen| {
            for label in labels {
                match (*label, device) {
                    ("pause", Device::Keyboard) => _ = game.run(70).tap(Key::Escape),
                    ("pause", Device::Gamepad) => _ = game.run(70).tap(Key::PadStart),
                    // The window owns a touch screen's buttons, so a test in a browser presses that one.
                    ("pause", _) => _ = game.run(70).leave(),
                    ("lose", _) => _ = game.press("lose").run(120),
                    _ => _ = game.pick_by(device, label),
                }
            }
            assert_eq!(game.screen(), screen, "{device:?} {labels:?}");
        };
        follow(
            &["Options", "Mute", "Controls", "Reset to defaults"],
            Screen::Controls,
        );
        follow(&["Back", "Back", "Load"], Screen::Load);
        follow(&["Back", "New game"], Screen::Playing);
        follow(
            &["pause", "Save", "Slot 2", "Slot 2", "Replace"],
            Screen::Save,
        );
        follow(
            &["Back", "Resume", "pause", "Load", "Slot 2", "Load"],
            Screen::Paused,
        );
        follow(&["Back to the title", "New game", "Cancel"], Screen::Title);
        follow(&["Continue", "lose"], Screen::Ending);
        follow(&["Continue", "Resume"], Screen::Playing);
        assert_eq!(game.game().state.outcome, Outcome::Playing);
        assert_eq!(game.audio().master_volume(), 0.0);
    }
}

#[test]
fn a_slot_shows_the_place_and_the_time_played() {
    let mut game = Disk::default().open();
    game.pick("New game").walk(150).run(3600).tap(Key::Escape);
    assert!(game.pick("Save").pick("Slot 1").shows("cave  1:02"));
}

#[test]
fn tapping_on_as_the_game_ends_does_not_skip_the_ending() {
    let mut game = Disk::default().open();
    game.pick("New game").tap(WIN);
    for _ in 0..100 {
        game.tap(JUMP).run(10);
    }
    assert!(game.shows("You win!"));
    game.run(60).tap(JUMP);
    assert_eq!(game.game().state.outcome, Outcome::Playing);
}

#[test]
fn options_and_keys_are_remembered() {
    let disk = Disk::default();
    let mut game = disk.open();
    game.tap(Key::M)
        .pick("Options")
        .tap(Key::Left)
        .tap(Key::Left);
    game.pick("Full screen")
        .pick("Controls")
        .pick("Jump")
        .tap(Key::X)
        .run(60);
    assert!(game.shows("Also: Hum"));

    let mut game = disk.open();
    assert_eq!(
        [
            game.audio().master_volume(),
            game.audio().bus_volume(Bus::Music)
        ],
        [0.0, 0.8]
    );
    assert!(game.runner().wants_full_screen());
    assert_eq!(
        game.pick("New game")
            .tap(Key::X)
            .tap(JUMP)
            .game()
            .state
            .jumps,
        1
    );
    assert!(game.shows("press X"));
}

#[test]
fn keys_that_the_last_release_stored_are_kept() {
    let disk = Disk::default();
    disk.put("keys", b"kumiki-bindings 1\naction 0 M\naction 220 J\n");
    let mut game = disk.open();
    game.pick("New game").tap(Key::M).tap(Key::J);
    assert_eq!(
        (game.game().state.jumps, game.screen()),
        (1, Screen::Playing)
    );
    assert_eq!(game.audio().master_volume(), 1.0, "the shortcut gives way");
}

#[test]
fn prompts_match_the_device_that_was_last_used() {
    let mut game = Disk::default().open();
    assert!(game.shows("press Space") && game.shows("Move: Left/Right"));
    assert!(game.tap(Key::PadDown).shows("press A") && game.shows("Move: Left stick"));
    game.pick_by(Device::Touch, "New game");
    assert!(game.shows("press Jump") && game.controller().shows_touch_controls());
    game.leave();
    assert!(!game.controller().shows_touch_controls());
}

#[test]
fn a_pause_passes_to_the_inspector_and_back() {
    let mut game = Disk::default().open();
    let ticks = game.pick("New game").tap(Key::Escape).game().state.ticks;
    assert_eq!(
        game.tap(Key::F1)
            .run(10)
            .tap(Key::F1)
            .run(10)
            .game()
            .state
            .ticks,
        ticks
    );
    assert_eq!(game.screen(), Screen::Paused);
    assert_eq!(game.tap(Key::N).game().state.ticks, ticks + 1);
}

fn restyled(disk: &Disk) -> Driver<Walk> {
    let define = || {
        let mut settings = walk();
        let screens = settings.screens();
        screens.words.resume = "Weiter".into();
        screens.leave_out(Screen::Title).leave_out(Screen::Save);
        screens.replace(Screen::Ending, |page, game: &Walk, _| {
            page.text(format_args!("{} jumps", game.state.jumps));
            page.button("Once more").then_some(Choice::NewGame)
        });
        settings
    };
    Driver::open(loader(define), disk.clone())
}

#[test]
fn a_game_can_reword_replace_and_leave_out_screens() {
    let disk = Disk::default();
    assert!(restyled(&disk).tap(JUMP).leave());

    let mut game = restyled(&disk);
    assert!(game.run(1).shows("Weiter") && !game.shows("Save"));
    assert!(game.pick("Weiter").tap(LOSE).run(120).shows("1 jumps"));
    assert_eq!(
        game.pick("Once more").pick("New game").game().state.jumps,
        0
    );
}
