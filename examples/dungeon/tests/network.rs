//! Two processes, each with its bot, play over UDP on loopback.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const THRONE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/throne.tmx");
const BAD_LINK: &str = "--delay 150 --jitter 40 --loss 10";

/// A `dungeon` in the last room. It is killed if the test ends first.
struct Process {
    child: Child,
    log: Lines<BufReader<ChildStderr>>,
}

impl Process {
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_dungeon"))
            .args(arguments.split_whitespace())
            .args(["--json", "--level", THRONE])
            .env("RUST_LOG", "kumiki_app::net=info")
            .current_dir(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let log = BufReader::new(child.stderr.take().unwrap()).lines();
        Self { child, log }
    }

    /// Waits for a line that has this text, and gives what follows it there.
    #[track_caller]
    fn says(&mut self, text: &str) -> String {
        let mut earlier = String::new();
        for line in self.log.by_ref().map(Result::unwrap) {
            match line.split_once(text) {
                Some((_, rest)) => return rest.to_owned(),
                None => earlier += &line,
            }
        }
        panic!("it ended with no {text:?}: {earlier}");
    }

    /// A host's address, and the code that it made up.
    fn invitation(&mut self) -> (String, String) {
        let line = self.says("hosting on ");
        let (address, code) = line.split_once(" with the code ").unwrap();
        (address.to_owned(), code.to_owned())
    }

    #[track_caller]
    fn report(mut self) -> Value {
        let log = Vec::from_iter(self.log.by_ref().map(Result::unwrap));
        assert!(self.child.wait().unwrap().success(), "{log:?}");
        serde_json::from_reader(self.child.stdout.take().unwrap()).unwrap()
    }

    #[track_caller]
    fn fails_with(mut self, cause: &str) {
        self.says(cause);
        assert_eq!(self.child.wait().unwrap().code(), Some(1));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn sim(folder: &Path, flags: &str) -> Process {
    Process::start(folder, &format!("sim --autoplay {flags}"))
}

/// A host and a guest who have started to play.
fn meet(folder: &Path, [hosts, guests]: [&str; 2]) -> [Process; 2] {
    let mut host = sim(folder, &format!("--host 127.0.0.1:0 {hosts}"));
    let (address, code) = host.invitation();
    let mut guest = sim(folder, &format!("--join {address} --code {code} {guests}"));
    guest.says("playing from tick");
    [host, guest]
}

#[test]
fn two_go_on_from_a_save_and_win_with_one_hash_on_a_clean_link_and_on_a_bad_one() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let alone = sim(folder, "").report();
    let near_the_end = alone["ticks"].as_u64().unwrap() - 600;
    sim(folder, &format!("--ticks {near_the_end} --save late.save")).report();

    for link in ["", BAD_LINK] {
        let hosts = format!("{link} --load late.save");
        let guests = format!("{link} --record guest.kumiki");
        for side in meet(folder, [&hosts, &guests]).map(Process::report) {
            assert_eq!(side["outcome"], "won");
            assert_eq!(side["state_hash"], alone["state_hash"]);
        }
        let replayed = Process::start(folder, "replay guest.kumiki --headless").report();
        assert_eq!(replayed["state_hash"], alone["state_hash"]);
    }
}

#[cfg(unix)]
#[test]
fn play_goes_on_after_each_has_been_stopped() {
    let folder = TempDir::new().unwrap();
    // The delay makes the game last until both have been stopped.
    let sides = meet(folder.path(), ["--ticks 600 --delay 200"; 2]);
    for (side, milliseconds) in sides.iter().rev().zip([100, 3000]) {
        let signal = |name: &str| {
            let command = format!("kill -{name} {}", side.child.id());
            let status = Command::new("sh").args(["-c", &command]).status();
            assert!(status.unwrap().success());
        };
        signal("STOP");
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        signal("CONT");
    }
    let [host, guest] = sides.map(Process::report);
    assert_eq!(host["ticks"], 600);
    assert_eq!(host["state_hash"], guest["state_hash"]);
}

#[test]
fn when_the_host_is_killed_the_guest_is_told_and_its_save_plays_on_alone() {
    let folder = TempDir::new().unwrap();
    let [host, guest] = meet(folder.path(), ["", "--save left.save"]);
    drop(host);
    guest.fails_with("the other player has been silent");
    let alone = sim(folder.path(), "--load left.save --ticks 600").report();
    assert_eq!(alone["ticks"], 600);
}

#[test]
fn a_wrong_code_is_not_admitted_and_the_host_waits_for_the_right_one() {
    let folder = TempDir::new().unwrap();
    let mut host = sim(folder.path(), "--host 127.0.0.1:0 --ticks 60");
    let (address, code) = host.invitation();
    let join = |code: &str| {
        let flags = format!("--join {address} --code {code} --ticks 60");
        sim(folder.path(), &flags)
    };
    join("wren").fails_with("check the address and the code");
    let guest = join(&code).report();
    assert_eq!(guest["state_hash"], host.report()["state_hash"]);
}
