//! Two windows play over loopback, each by its own keys.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use dungeon_rules::emberkeep;
use kumiki::Loader;
use kumiki::prelude::*;
use tempfile::TempDir;

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split(' ')).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[track_caller]
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..600 {
        if let Some(found) = look() {
            return found;
        }
        sleep(Duration::from_millis(100));
    }
    panic!("gave up waiting for {what}");
}

struct Player {
    process: Child,
    data: TempDir,
    window: String,
}

impl Player {
    /// Opens a window, which is not the `other` one.
    fn open(flags: &str, other: &str) -> Self {
        let data = TempDir::new().unwrap();
        let process = Command::new(env!("CARGO_BIN_EXE_dungeon"))
            .args(flags.split(' '))
            .env("XDG_DATA_HOME", data.path())
            .env("PULSE_SERVER", "unix:/dev/null")
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut player = Self {
            process,
            data,
            window: String::new(),
        };
        player.window = wait_for("a window", || {
            let found = xdotool("search --onlyvisible --name Emberkeep");
            found.lines().find(|id| *id != other).map(str::to_owned)
        });
        // A small one is drawn sooner in software.
        xdotool(&format!("windowsize {} 384 216", player.window));
        player
    }

    fn address(&mut self) -> String {
        let log = BufReader::new(self.process.stderr.as_mut().unwrap());
        let mut lines = log.lines().map(Result::unwrap);
        let line = lines.find(|line| line.starts_with("hosting on ")).unwrap();
        line.split(' ').nth(2).unwrap().to_owned()
    }

    fn focus(&self) {
        xdotool(&format!("windowfocus --sync {}", self.window));
    }

    /// Presses the quick save key until both heroes are in the save, at places that are `ready`.
    #[track_caller]
    fn watch(&self, what: &str, ready: impl Fn([Vec2; 2]) -> bool) -> [Vec2; 2] {
        let loader = Loader::new(emberkeep, None, kumiki::collision).unwrap();
        let mut world = loader.new_game(0).unwrap();
        let file = self.data.path().join("emberkeep/saved-quick-save");
        self.focus();
        wait_for(what, || {
            xdotool("key F6");
            // A stored value follows a header of eight bytes.
            kumiki::replay::load(&mut world, &fs::read(&file).ok()?[8..]).unwrap();
            let mut places = [None; 2];
            world.actors.each::<(&Controlled, &Place)>(|(hero, place)| {
                places[hero.player] = Some(place.at)
            });
            Some([places[0]?, places[1]?]).filter(|places| ready(*places))
        })
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn each_window_sees_the_hero_whom_the_others_keys_move() {
    let mut host = Player::open("--host 127.0.0.1:0 --code lark", "");
    let guest = Player::open(
        &format!("--join {} --code lark", host.address()),
        &host.window,
    );
    let start = guest.watch("both heroes", |_| true);

    let sides = [&host, &guest];
    for hero in [1, 0] {
        let has_moved = |places: [Vec2; 2]| places[hero].y > start[hero].y + 10.0;
        sides[hero].focus();
        xdotool("keydown s");
        sides[hero].watch("its own hero to move", has_moved);
        xdotool("keyup s");
        let seen = sides[1 - hero].watch("the other's hero to move", has_moved);
        // Two who touch push each other a little, but never the way that the other walks.
        let has_followed = hero == 1 && seen[0].y > start[0].y;
        assert!(!has_followed, "from {start:?} to {seen:?}");
    }
}
