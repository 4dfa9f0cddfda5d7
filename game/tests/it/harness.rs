//! Runs the game in a folder of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A map that does not scroll.
pub(crate) fn map(objects: &str) -> String {
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="15" height="20" tilewidth="32" tileheight="32">
<objectgroup id="1">
{objects}
</objectgroup>
</map>"#
    )
}

/// A rock with these properties, and a path 2 that runs right from it and then down.
pub(crate) fn rock_map(properties: &str) -> String {
    map(&format!(
        r#"<object id="1" name="it" type="rock" x="100" y="100"><properties>{properties}</properties></object>
<object id="2" x="100" y="100"><polyline points="0,0 100,0 100,300"/></object>"#
    ))
}

pub(crate) const FOLLOW: &str = r#"<property name="follow_path.path" type="object" value="2"/>
<property name="follow_path.speed" type="float" value="90"/>"#;

/// Where the first actor of this prefab is in a report.
pub(crate) fn place(report: &Value, prefab: &str) -> Option<[f64; 2]> {
    let actors = report["actors"].as_array().unwrap();
    let actor = actors.iter().find(|actor| actor["prefab"] == prefab)?;
    Some(["x", "y"].map(|axis| actor[axis].as_f64().unwrap()))
}

pub(crate) fn wait_until(what: &str, mut ready: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if ready() {
            return;
        }
        sleep(Duration::from_millis(20));
    }
    panic!("gave up waiting for {what}");
}

/// A program that is ended when the test is.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.code, Some(0), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Expects exit status 1, and all of `words` on standard error.
    #[track_caller]
    pub(crate) fn fails_with(&self, words: &[&str]) {
        assert_eq!(self.code, Some(1), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{self:?}");
    }
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// How far `run.kumiki` has come, which is how these tests tell the time.
    pub(crate) fn recorded_ticks(&self) -> u64 {
        let recording = kumiki_replay::Recording::parse(&self.read("run.kumiki"));
        recording.map_or(0, |recording| *recording.ticks().end())
    }

    /// Copies the files of one of the project's folders to `name`.
    pub(crate) fn copy(&self, from: &str, name: &str) -> &Self {
        for entry in fs::read_dir(project(from)).unwrap().map(Result::unwrap) {
            let to = format!("{name}/{}", entry.file_name().display());
            self.write(&to, fs::read(entry.path()).unwrap());
        }
        self
    }

    /// A program that keeps its saves here, and can hear no sound server but one at `socket` here.
    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        let homes = [
            "HOME",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "XDG_RUNTIME_DIR",
        ];
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .envs(homes.map(|name| (name, self.0.path())))
            .env(
                "PULSE_SERVER",
                format!("unix:{}", self.path("socket").display()),
            )
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .env("JACK_DEFAULT_SERVER", "kumiki-test")
            .env_remove("RUST_LOG");
        command
    }

    pub(crate) fn game(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_kumiki-game"), arguments)
    }

    /// Runs the game to its end, with no display.
    pub(crate) fn run(&self, arguments: &str) -> Ran {
        finish(self.game(arguments).env_remove("DISPLAY"))
    }

    /// Starts a program whose output goes to the files `out` and `err`.
    pub(crate) fn start(&self, command: &mut Command) -> Running {
        let [out, err] = ["out", "err"].map(|name| File::create(self.path(name)).unwrap());
        Running(command.stdout(out).stderr(err).spawn().unwrap())
    }
}

pub(crate) fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran {
        code: output.status.code(),
        out,
        err,
    }
}
