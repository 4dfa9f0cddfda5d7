//! A designer misses a jump, drags time back, moves the lift, and sees the same jump land.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use kumiki::Loader;
use kumiki::prelude::*;
use kumiki::replay::Simulation;
use platformer_rules::fox::Fox;
use platformer_rules::{Progress, foxfire};

const PROGRAM: &str = env!("CARGO_BIN_EXE_platformer");

type Foxfire = World<Progress>;

fn fox(game: &Foxfire) -> (Place, Body) {
    let mut found = Default::default();
    game.actors
        .each::<(&Fox, &Place, &Body)>(|(_, place, body)| found = (*place, body.clone()));
    found
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn run(program: &str, arguments: &str) {
    assert!(
        Command::new(program)
            .args(arguments.split(' '))
            .status()
            .unwrap()
            .success()
    );
}

/// Saves the first room with the fox at the pond, and a wide lift that stands still at this height.
fn save_room(folder: &Path, height: u32) {
    let room = include_str!("../assets/woods.tmx")
        .replace(
            r#"gid="177" x="104" y="240""#,
            r#"gid="177" x="1120" y="192""#,
        )
        .replace(
            r#"gid="241" x="1176" y="200""#,
            &format!(r#"gid="241" x="1240" y="{height}""#),
        )
        .replace(
            r#"name="follow.path" type="object" value="8""#,
            r#"name="body.size" value="[240, 8]""#,
        );
    fs::write(folder.join("saving"), room).unwrap();
    fs::rename(folder.join("saving"), folder.join("woods.tmx")).unwrap();
}

/// Presses the quick save key until it has saved, from the present room, a game that is `ready`.
fn watch(folder: &Path, what: &str, ready: impl Fn(&Foxfire) -> bool) -> Foxfire {
    let level = folder.join("woods.tmx");
    let loader = Loader::new(foxfire, Some(&level), kumiki::collision).unwrap();
    let mut game = loader.new_game(0).unwrap();
    let file = folder.join("../data/foxfire/saved-designer-quick-save");
    fs::remove_file(&file).ok();
    for _ in 0..600 {
        run("xdotool", "key F6");
        sleep(Duration::from_millis(100));
        // A stored value follows a header of eight bytes. A save from another room gives a warning.
        let loaded = fs::read(&file).map(|bytes| kumiki::replay::load(&mut game, &bytes[8..]));
        if matches!(loaded, Ok(Ok(None))) && ready(&game) {
            return game;
        }
    }
    panic!(
        "gave up waiting for {what}, at tick {} and {}",
        game.ticks(),
        fox(&game).0.at
    );
}

#[test]
#[ignore = "needs a display and xdotool"]
fn the_same_jump_lands_once_the_lift_has_been_moved() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = &temporary.path().join("assets");
    run("cp", &format!("-R assets/. {}", folder.display()));
    save_room(folder, 100);
    let mut command = Command::new(PROGRAM);
    command
        .args(["--level", "woods.tmx"])
        .current_dir(folder)
        .env("XDG_DATA_HOME", temporary.path().join("data"));
    command
        .env("PULSE_SERVER", "unix:/dev/null")
        .env("ALSA_CONFIG_PATH", "/dev/null");
    let _game = Running(command.spawn().unwrap());
    run(
        "xdotool",
        "search --sync --onlyvisible --name Foxfire windowmove 0 0 windowfocus --sync",
    );
    watch(folder, "play to start", |game| game.ticks() > 60);

    run("xdotool", "keydown Right keydown space");
    watch(folder, "the miss", |game| game.game.state.falls > 0);
    run("xdotool", "keyup Right keyup space key F1 sleep 0.3 key F2");
    let end = watch(folder, "a save", |_| true).ticks();

    run(
        "xdotool",
        "mousemove 1250 32 sleep 0.3 mousedown 1 sleep 0.3 mousemove 970 32",
    );
    let rewound = watch(folder, "the past", |game| game.ticks() < 60);
    run("xdotool", "mouseup 1");
    assert_eq!(rewound.game.state.falls, 0);

    save_room(folder, 200);
    watch(folder, "the new room", |game| {
        game.ticks() == rewound.ticks()
    });
    run("xdotool", "key F2");
    let again = watch(folder, "the jump to play again", |game| game.ticks() >= end);
    let (place, body) = fox(&again);
    assert_eq!((again.game.state.falls, body.on_floor), (0, true));
    assert!(place.at.x > 1190.0, "the fox is at {}", place.at);
}
