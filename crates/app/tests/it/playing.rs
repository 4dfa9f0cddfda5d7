use std::io::{self, Write};

use kumiki_app::{Assets, Launch, Loader, PlayedBy, Runner, Screen, Session, check};
use kumiki_services::{Action, Key, MemoryController, MemoryInput, NullAudio, NullStorage};

use crate::player::Player;
use crate::walk::{FILES, drive, loader, no_collision, walk, walk_in};

#[test]
fn a_test_presses_actions_by_name_and_can_save_and_load() {
    let mut game = drive(walk);
    game.tilt("run", 1.0).run(10).press("jump");
    let save = game.save();
    game.run_until(100, |game| game.state.x[0] == 50)
        .load(&save)
        .run(1);
    let state = game.game().state;
    assert_eq!((state.ticks, state.x[0], state.jumps), (12, 12, 1));
}

#[test]
fn two_players_have_their_own_keys_and_pads() {
    let mut game = drive(|| {
        let mut settings = walk();
        settings.players(2);
        settings
    });
    game.tap(Key::D).tap(Key::Left).tap(Key::Left);
    assert_eq!(game.game().state.x, [1, -2]);
    game.controller().set_pad_key(1, Key::LeftStickRight, true);
    assert_eq!(game.run(5).game().state.x, [1, 3]);
    game.player(1).tilt("run", -1.0);
    assert_eq!(game.run(3).game().state.x, [1, 0]);
}

#[test]
#[should_panic = "there is no action `jmup`; did you mean `jump`?"]
fn a_wrong_action_in_a_test_is_named() {
    drive(walk).press("jmup");
}

#[test]
#[should_panic = "there is no sound `jumb`; did you mean `jump`?"]
fn a_mistake_of_the_game_fails_its_test() {
    drive(walk).press("slip");
}

#[test]
fn check_finds_the_mistakes_of_the_screens_and_the_first_room() {
    assert!(check(loader(walk)).is_empty());
    let found = check(loader(|| {
        let mut settings = walk_in(Assets::from_files(FILES[..3].to_vec()));
        settings.screens().font("pixels");
        settings
    }));
    assert_eq!(
        found,
        [
            "there is no font `pixels`; there are none",
            "there is no music `meadow`; there are none"
        ]
    );
}

#[test]
fn wrong_controls_are_refused() {
    let error = |change: fn(&mut kumiki_app::Controls)| {
        let define = move || {
            let mut settings = walk();
            change(settings.controls());
            settings
        };
        Loader::new(define, None, no_collision)
            .unwrap_err()
            .to_string()
    };
    assert!(error(|controls| controls.set_players(5)).contains("1 to 4 players"));
    assert!(error(|controls| _ = controls.add_action("run")).contains("`run` is declared twice"));
    assert!(error(|controls| _ = controls.add_action("a").keys(1, &[])).contains("player 1"));
}

#[test]
fn a_sound_is_heard_once_and_not_when_a_seek_runs_its_tick_again() {
    let mut game = drive(walk);
    game.press("jump").run(20);
    assert_eq!(game.heard("jump"), 1);
    game.tap(Key::F1)
        .tap(Key::Comma)
        .tap(Key::Comma)
        .tap(Key::F1);
    assert_eq!(game.heard("jump"), 1);
}

#[test]
fn a_loop_follows_the_state_through_a_pause_a_seek_and_a_load() {
    let hums = |game: &mut kumiki_app::Driver<_>| {
        let hum = game.runner().loader().assets().sound("hum").unwrap();
        let mut played = game.audio().played().iter();
        played.any(|played| played.sound == hum && !played.stopped)
    };
    let mut game = drive(walk);
    let silent = game.run(5).save();
    assert!(hums(game.press("hum")));
    assert!(!hums(game.tap(Key::Escape)));
    assert!(hums(game.tap(Key::Escape)));
    assert!(!hums(game.press("hum")));

    // Back to before it was stopped, and on from there.
    game.tap(Key::F1);
    for _ in 0..3 {
        game.tap(Key::Comma);
    }
    assert!(hums(game.tap(Key::F3)));
    assert!(!hums(game.load(&silent).run(1)));
}

#[test]
fn each_room_has_its_music() {
    let mut game = drive(walk);
    game.walk(150);
    let tunes = Vec::from_iter(
        game.audio()
            .played()
            .iter()
            .map(|it| (it.playback.looping, it.stopped)),
    );
    assert_eq!(tunes, [(true, true), (true, false)]);
}

#[test]
fn an_allocation_that_is_planted_in_a_tick_is_counted() {
    let loader = loader(walk);
    let mut session = Session::new(&loader, loader.new_game(0).unwrap(), PlayedBy::People).unwrap();
    let mut input = MemoryInput::new();
    for planted in [0, 1] {
        input.set_held(Action(4), planted == 1);
        for _ in 0..500 {
            session.step(&[&input]).unwrap();
            input.next_tick();
        }
        let report = serde_json::to_value(session.report().unwrap()).unwrap();
        assert_eq!(report["heap_allocations"], planted);
    }
}

#[test]
fn the_runner_allocates_nothing_in_play_or_on_a_screen() {
    let loader = loader(walk);
    let session = Session::new(&loader, loader.new_game(0).unwrap(), PlayedBy::People).unwrap();
    let mut keys = MemoryController::new();
    let (controller, storage) = (Box::new(keys.clone()), Box::new(NullStorage));
    let mut runner = Runner::new(loader, session, Launch::default(), controller, storage);
    let mut run = |key, screen| {
        for down in [false, true, false] {
            keys.set_key(key, down);
            runner.tick(&mut NullAudio::new());
            keys.next_tick();
        }
        assert_eq!(runner.screen(), screen);
        kumiki_heap::assert_none(|| (0..300).for_each(|_| runner.tick(&mut NullAudio::new())));
    };
    run(Key::Right, Screen::Title);
    run(Key::Enter, Screen::Playing);
    run(Key::Escape, Screen::Paused);
}

/// Takes so many bytes.
struct Small(usize);

impl Write for Small {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = (self.0.checked_sub(bytes.len())).ok_or(io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_ends_the_recording_and_play_goes_on() {
    let loader = loader(|| {
        let mut settings = walk();
        settings.designers_run();
        settings
    });
    let mut session = Session::new(&loader, loader.new_game(0).unwrap(), PlayedBy::People).unwrap();
    session.history.record(&session.game, Small(300)).unwrap();
    let (controller, storage) = (Box::new(MemoryController::new()), Box::new(NullStorage));
    let mut runner = Runner::new(loader, session, Launch::default(), controller, storage);
    (0..600).for_each(|_| runner.tick(&mut NullAudio::new()));
    assert!(!runner.session().history.is_recording());
    assert_eq!(runner.session().ticks(), 600);
    runner.finish().unwrap();
}
