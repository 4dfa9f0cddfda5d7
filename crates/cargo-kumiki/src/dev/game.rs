//! One build of the game, running. `src/dev.rs` in the crate `kumiki` is the other end.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempPath;

/// A game that has not answered so long after an order is stuck.
const PATIENCE: Duration = Duration::from_secs(10);
/// How many lines are kept of what it writes to standard error.
const LAST_WORDS: usize = 10;

/// Dropping it ends the process.
pub(super) struct Game {
    child: Child,
    lines: Receiver<String>,
    last_words: VecDeque<String>,
    has_drawn: bool,
    _copy: Option<TempPath>,
}

impl Game {
    /// `folder` is where builds hand the run over.
    pub(super) fn start(program: &Path, arguments: &[OsString], folder: &Path) -> Result<Self> {
        // Windows lets nobody replace a program while it runs.
        let copy = cfg!(windows)
            .then(|| copy_into(folder, program))
            .transpose()?;
        let mut command = Command::new(copy.as_deref().unwrap_or(program));
        command.args(arguments).env("KUMIKI_DEV", folder);
        let started = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.with_context(|| format!("cannot run {}", program.display()))?;

        let said = child.stderr.take().context("cannot hear the game")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(said).split(b'\n').map_while(Result::ok) {
                let line = String::from_utf8_lossy(&line).trim_end().to_owned();
                if line != "handed over" {
                    eprintln!("{line}");
                }
                let _ = sender.send(line);
            }
        });
        Ok(Self {
            child,
            lines,
            last_words: VecDeque::new(),
            has_drawn: false,
            _copy: copy,
        })
    }

    pub(super) fn has_drawn(&self) -> bool {
        self.has_drawn
    }

    /// Catches up with what it has said. Gives `None` while it runs, and then whether it ended well.
    pub(super) fn ending(&mut self) -> Result<Option<bool>> {
        let status = self.child.try_wait()?;
        let wait = status.map_or(Duration::ZERO, |_| PATIENCE / 10);
        while let Ok(line) = self.lines.recv_timeout(wait) {
            self.hear(line);
        }
        Ok(status.map(|status| status.success()))
    }

    pub(super) fn last_words(&mut self) -> String {
        self.last_words.make_contiguous().join("\n")
    }

    pub(super) fn show_building(&mut self) {
        self.order(&json!("building"));
    }

    pub(super) fn show_unchanged(&mut self) {
        self.order(&json!("unchanged"));
    }

    /// It also goes on, if it has handed over.
    pub(super) fn show_errors(&mut self, errors: &str) {
        self.order(&json!({ "failed": errors }));
    }

    /// Makes it write its run for the next build, and stand still. Gives false if it did not.
    pub(super) fn hand_over(&mut self) -> bool {
        self.order(&json!("hand_over"));
        let deadline = Instant::now() + PATIENCE;
        let left = || deadline.checked_duration_since(Instant::now());
        std::iter::from_fn(|| self.lines.recv_timeout(left()?).ok())
            .any(|line| line == "handed over")
    }

    fn order(&mut self, order: &Value) {
        if let Some(input) = &mut self.child.stdin {
            // If it has ended, that is seen elsewhere.
            let _ = input.write_all(format!("{order}\n").as_bytes());
        }
    }

    fn hear(&mut self, line: String) {
        self.has_drawn |= line.starts_with("running from tick ");
        if self.last_words.len() == LAST_WORDS {
            self.last_words.pop_front();
        }
        self.last_words.push_back(line);
    }
}

fn copy_into(folder: &Path, program: &Path) -> Result<TempPath> {
    let copy = tempfile::Builder::new()
        .suffix(".exe")
        .tempfile_in(folder)?
        .into_temp_path();
    std::fs::copy(program, &copy)?;
    Ok(copy)
}

impl Drop for Game {
    fn drop(&mut self) {
        // The end of its input tells it to quit, which lets it finish a recording.
        self.child.stdin = None;
        let deadline = Instant::now() + PATIENCE / 5;
        while self.has_drawn
            && matches!(self.child.try_wait(), Ok(None))
            && Instant::now() < deadline
        {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
