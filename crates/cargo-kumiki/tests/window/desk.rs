//! A new game with `cargo kumiki dev` running in it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use cargo_metadata::Message;
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_cargo-kumiki");
/// Enough for a first build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct Desk {
    pub(crate) game: PathBuf,
    pub(crate) tool: Child,
    lines: Receiver<String>,
    pub(crate) home: TempDir,
}

impl Desk {
    /// `rules` go among the starter's own.
    pub(crate) fn new(rules: &str) -> Self {
        let home = TempDir::new().unwrap();
        let mut new = Command::new(TOOL);
        new.args(["new", "edited", "--path"]).arg(repository());
        assert!(new.current_dir(&home).status().unwrap().success());
        let game = home.path().join("edited");
        let manifest = "[package]\nname = 'edited'\nedition = '2024'\n[profile.dev]\ndebug = false";
        fs::write(game.join("Cargo.toml"), manifest).unwrap();
        let steer = "app.on(steer);";
        edit(&game, "src/main.rs", steer, &format!("{steer}\n{rules}"));

        let mut dev = Command::new(TOOL);
        dev.args(["kumiki", "dev", "--", "--mute"])
            .current_dir(&game)
            .env("CARGO_ENCODED_RUSTFLAGS", libraries().join("\x1f"))
            .env("CARGO_TARGET_DIR", game.join("target"))
            .env("CARGO_INCREMENTAL", "1")
            .env("XDG_DATA_HOME", home.path().join("data"))
            .env("RUST_LOG", "kumiki_app=info")
            .env("RUST_BACKTRACE", "0");
        let mut tool = dev.process_group(0).stderr(Stdio::piped()).spawn().unwrap();
        let (said, (sender, lines)) = (tool.stderr.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(said)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self {
            game,
            tool,
            lines,
            home,
        }
    }

    pub(crate) fn edit(&self, old: &str, new: &str) {
        edit(&self.game, "src/main.rs", old, new);
    }

    pub(crate) fn edit_prefabs(&self, old: &str, new: &str) {
        edit(&self.game, "assets/prefabs.toml", old, new);
    }

    /// Waits for a line that has `text`, and gives the numbers in the rest of it.
    #[track_caller]
    pub(crate) fn hear(&self, text: &str) -> Vec<u64> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self
                .lines
                .recv_timeout(deadline - Instant::now())
                .expect(text);
            println!("{line}");
            if let Some((_, rest)) = line.split_once(text) {
                let words = rest.split(|letter: char| !letter.is_ascii_digit());
                return words.flat_map(str::parse).collect();
            }
            assert!(!line.contains("Waiting for a file"), "no `{text}` came");
        }
    }

    /// The processes that the tool has started, and itself.
    pub(crate) fn processes(&self) -> usize {
        let group = self.tool.id().to_string();
        let all = fs::read_dir("/proc").unwrap().flatten();
        let all = all.filter_map(|process| fs::read_to_string(process.path().join("stat")).ok());
        let is_ours = |stat: &String| {
            let fields = Vec::from_iter(stat.rsplit(") ").next().unwrap().split(' '));
            fields[2] == group && fields[0] != "Z"
        };
        all.filter(is_ours).count()
    }

    /// Waits until the old build has gone, and gives the window of the new.
    pub(crate) fn window(&self) -> String {
        until(|| self.processes() == 2);
        xdotool("search --sync --onlyvisible --name ^edited$")
    }

    /// Signals the tool and all that it has started, as a terminal does.
    pub(crate) fn signal(&self, signal: &str) {
        let _ = Command::new("sh")
            .args(["-c", &format!("kill -{signal} -{}", self.tool.id())])
            .output();
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        if self.processes() > 0 {
            self.signal("KILL");
        }
        let _ = self.tool.wait();
    }
}

fn repository() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).unwrap()
}

/// The flags that link the game with the `kumiki` and `serde` that the workspace's tests have built, which
/// saves minutes. `scripts/check-release starter` builds a new game from its own manifest.
fn libraries() -> Vec<String> {
    let built = Command::new(env!("CARGO"))
        .args(["test", "--locked", "--workspace", "--bin=starter"])
        .args(["--no-run", "--message-format=json"])
        .current_dir(repository())
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(built.status.success());
    let mut flags = Vec::new();
    for message in Message::parse_stream(&built.stdout[..]) {
        if let Message::CompilerArtifact(artifact) = message.unwrap()
            && let name @ ("kumiki" | "serde") = &*artifact.target.name
        {
            let library = &artifact.filenames[0];
            flags.push(format!("--extern={name}={library}"));
            flags.push(format!("-Ldependency={}", library.parent().unwrap()));
        }
    }
    flags
}

fn edit(game: &Path, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(game.join(file)).unwrap();
    assert!(text.contains(old), "{file} has no `{old}`");
    fs::write(game.join(".saving"), text.replacen(old, new, 1)).unwrap();
    fs::rename(game.join(".saving"), game.join(file)).unwrap();
}

pub(crate) fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split(' ')).output();
    let said = String::from_utf8(output.unwrap().stdout).unwrap();
    said.trim().to_owned()
}

#[track_caller]
pub(crate) fn until(is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(50));
    }
}
