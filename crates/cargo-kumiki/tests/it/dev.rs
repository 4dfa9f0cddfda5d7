//! `cargo kumiki dev` on a new game, whose source is edited while it plays.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::{TOOL, kumiki, new_game, repository};

/// Enough for a first build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(1200);
/// Makes the game say how it stands.
const PROBE: &str = r#"
    app.each_tick(|actors, game| {
        const STEP: u32 = 1;
        game.state.0 += STEP;
        if actors.tick() % 10 == 0 {
            eprintln!("step {STEP} score {} tick {}", game.state.0, actors.tick());
        }
    });
    app.on(steer);"#;

struct Desk {
    game: PathBuf,
    tool: Child,
    lines: Receiver<String>,
    home: TempDir,
}

impl Desk {
    /// The game is built in this workspace's folder, with its versions and its profile, so that most
    /// dependencies are there already.
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        let game = new_game(home.path(), "edited");
        fs::copy(repository().join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
        edit(&game, "Cargo.toml", "opt-level = 2\n", "");
        edit(&game, "src/main.rs", "\n    app.on(steer);", PROBE);
        let mut dev = kumiki(&game);
        dev.args(["dev", "--offline", "--", "--mute"])
            .env(
                "CARGO_TARGET_DIR",
                Path::new(TOOL).ancestors().nth(2).unwrap(),
            )
            .env("XDG_DATA_HOME", home.path())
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

    fn edit(&self, old: &str, new: &str) {
        edit(&self.game, "src/main.rs", old, new);
    }

    /// Waits for a line that has `text`, and gives the numbers in the rest of it.
    #[track_caller]
    fn hear(&self, text: &str) -> Vec<u64> {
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
    fn processes(&self) -> usize {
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
    fn window(&self) -> String {
        until(|| self.processes() == 2);
        xdotool(&["search", "--sync", "--onlyvisible", "--name", "^edited$"])
            .trim()
            .to_owned()
    }

    /// Signals the tool and all that it has started, as a terminal does.
    fn signal(&self, signal: &str) {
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

fn edit(game: &Path, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(game.join(file)).unwrap();
    assert!(text.contains(old), "{file} has no `{old}`");
    fs::write(game.join(".saving"), text.replacen(old, new, 1)).unwrap();
    fs::rename(game.join(".saving"), game.join(file)).unwrap();
}

fn xdotool(arguments: &[&str]) -> String {
    String::from_utf8(
        Command::new("xdotool")
            .args(arguments)
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap()
}

#[track_caller]
fn until(is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE / 10;
    while !is_so() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// One test, since each step needs a build, and the first a long one.
#[test]
#[ignore = "needs a display and xdotool"]
fn a_game_plays_on_through_changes_errors_and_a_panic() {
    let mut desk = Desk::new();
    assert_eq!(desk.hear("running from tick"), [0]);
    let window = desk.window();
    xdotool(&[
        "windowsize",
        "--sync",
        &window,
        "640",
        "400",
        "windowmove",
        "--sync",
        &window,
        "70",
        "50",
    ]);
    desk.hear("step 1");

    // A constant: play goes on from the present, in the same place.
    desk.edit("STEP: u32 = 1;", "STEP: u32 = 3;");
    let from = desk.hear("running from tick")[0];
    let [score, tick] = desk.hear("step 3")[..] else {
        panic!()
    };
    assert!(from >= 10 && tick <= from + 10);
    assert_eq!(score, from + 3 * (tick - from));
    let window = desk.window();
    until(|| {
        xdotool(&["getwindowgeometry", "--shell", &window])
            .contains("X=70\nY=50\nWIDTH=640\nHEIGHT=400")
    });

    // A compile error is shown with its place, and the game goes on.
    desk.edit("STEP: u32 = 3;", "STEP: u32 = three;");
    desk.hear("Waiting for a file");
    let text = fs::read_to_string(desk.game.join("src/main.rs")).unwrap();
    let line = text
        .lines()
        .position(|line| line.contains("three;"))
        .unwrap()
        + 1;
    desk.hear(&format!("the old. src/main.rs:{line}: cannot find value"));
    desk.hear("step 3");

    // A new field. The build cannot start until the prefab has it too.
    desk.edit("    worth: u32,\n}", "    worth: u32,\n    shine: u32,\n}");
    desk.edit("STEP: u32 = three;", "STEP: u32 = 5;");
    desk.hear("`shine`");
    desk.hear("Waiting for a file");
    edit(
        &desk.game,
        "assets/prefabs.toml",
        "coin.worth",
        "coin.shine = 1\ncoin.worth",
    );
    desk.hear("played from the start");
    assert_eq!(desk.hear("step 5"), [50, 10]);
    assert!(desk.hear("caught up at tick")[0] > from);

    // A retyped field.
    desk.edit("shine: u32", "shine: bool");
    edit(
        &desk.game,
        "assets/prefabs.toml",
        "coin.shine = 1",
        "coin.shine = true",
    );
    desk.hear("played from the start");
    let caught_up = desk.hear("caught up at tick")[0];

    // A panic stops the game on the tick before, and its cure goes on from there.
    let panic = format!("assert!(actors.tick() < {caught_up} || actors.tick() % 50 != 0);\n");
    desk.edit(
        "game.state.0 += STEP;",
        &format!("{panic}game.state.0 += STEP;"),
    );
    let stopped = desk.hear("Stopped after tick")[0];
    assert_eq!(stopped % 50, 49);
    desk.edit(&panic, "");
    assert_eq!(desk.hear("caught up at tick"), [stopped]);
    desk.hear(&format!("step 5 score {}", 5 * (stopped + 11)));

    // Ctrl+C in the middle of a build.
    desk.edit("STEP: u32 = 5;", "STEP: u32 = 7;");
    desk.hear("Compiling");
    desk.signal("INT");
    assert!(desk.tool.wait().unwrap().success());
    until(|| desk.processes() == 0);
    let saves = fs::read_dir(desk.home.path().join("edited"))
        .into_iter()
        .flatten()
        .flatten();
    assert!(
        !saves
            .into_iter()
            .any(|save| save.file_name() == "saved-continue")
    );
}
