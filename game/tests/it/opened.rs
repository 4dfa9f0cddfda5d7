//! The game in a window on the test's display.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Folder, Running, finish, wait_until};

pub(crate) const PLAY: &str = "play --record run.kumiki --json --list-actors";
/// What the runner and the game say of their doings.
pub(crate) const DOINGS: &str = "kumiki_app=info,kumiki_game=info";

pub(crate) struct Window<'a> {
    pub(crate) folder: &'a Folder,
    pub(crate) game: Running,
    pub(crate) id: String,
}

pub(crate) fn xdotool(arguments: &str) -> String {
    let ran = finish(Command::new("xdotool").args(arguments.split_whitespace()));
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.out
}

fn window_ids() -> Vec<String> {
    let found = finish(Command::new("xdotool").args(["search", "--name", "Lantern.Run"]));
    found.out.lines().map(str::to_owned).collect()
}

impl<'a> Window<'a> {
    pub(crate) fn open(folder: &'a Folder, arguments: &str, log: &str) -> Self {
        let _ = fs::remove_file(folder.path("run.kumiki"));
        let window = Self::of(folder, folder.game(&format!("{PLAY} {arguments}")), log);
        wait_until("the game", || !folder.read("run.kumiki").is_empty());
        window
    }

    /// Runs a command that opens one more window, and gives that the focus.
    pub(crate) fn of(folder: &'a Folder, mut command: Command, log: &str) -> Self {
        let others = window_ids();
        let game = folder.start(command.env("RUST_LOG", log));
        let mut id = None;
        wait_until("the window", || {
            id = window_ids().into_iter().find(|id| !others.contains(id));
            id.is_some()
        });
        let window = Self {
            folder,
            game,
            id: id.unwrap(),
        };
        if log == DOINGS {
            window.wait_for_log("the high score is", 1);
        }
        window.focus();
        window
    }

    pub(crate) fn focus(&self) {
        let focus = || finish(Command::new("xdotool").args(["windowfocus", "--sync", &self.id]));
        wait_until("the focus", || focus().code == Some(0));
    }

    /// Waits for at least this many whole seconds of play.
    pub(crate) fn play_for(&self, seconds: u64) {
        let enough = self.folder.recorded_ticks() + (seconds + 1) * 60;
        wait_until("play to go on", || self.folder.recorded_ticks() >= enough);
    }

    pub(crate) fn hold(&self, key: &str, seconds: u64) {
        xdotool(&format!("keydown {key}"));
        self.play_for(seconds);
        xdotool(&format!("keyup {key}"));
    }

    pub(crate) fn logged(&self, words: &str) -> usize {
        self.folder.text("err").matches(words).count()
    }

    pub(crate) fn wait_for_log(&self, words: &str, times: usize) {
        wait_until(words, || self.logged(words) >= times);
    }

    /// Presses these keys, and waits for the log to say `words` once more.
    pub(crate) fn press(&self, keys: &str, words: &str) -> &Self {
        let before = self.logged(words);
        xdotool(&format!("key {keys}"));
        self.wait_for_log(words, before + 1);
        self
    }

    /// Quits from the pause screen, and gives the report.
    pub(crate) fn quit(self) -> Value {
        self.quit_by("q")
    }

    pub(crate) fn quit_by(mut self, key: &str) -> Value {
        wait_until("the game to quit", || {
            // Q does nothing until the pause has begun, and the display may go with its last window.
            finish(Command::new("xdotool").args(["key", key]));
            self.game.0.try_wait().unwrap().is_some()
        });
        self.report()
    }

    /// Ends the game by a signal, as closing its window does, and gives the report.
    pub(crate) fn close(self, signal: &str) -> Value {
        let kill = format!("kill -{signal} {}", self.game.0.id());
        finish(Command::new("sh").args(["-c", &kill]));
        self.report()
    }

    fn report(mut self) -> Value {
        let status = self.game.0.wait().unwrap();
        assert!(status.success(), "{}", self.folder.text("err"));
        serde_json::from_str(&self.folder.text("out")).unwrap()
    }
}
