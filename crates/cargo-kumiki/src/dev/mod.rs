//! `cargo kumiki dev`.
//!
//! The old build ends only once the new one has drawn a frame, so a build that fails costs nothing.

mod game;
mod watch;

use std::ffi::OsString;
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, anyhow};
use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

use self::game::Game;
use self::watch::Watch;
use crate::cargo::{Built, Flags, package_folder};

/// How often it looks at its processes, and at the files.
const GLANCE: Duration = Duration::from_millis(10);
const SCAN: Duration = Duration::from_millis(40);

#[derive(Debug, Args)]
pub(crate) struct Dev {
    /// The game's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<OsString>,
    #[command(flatten)]
    cargo: Flags,
}

impl Dev {
    pub(crate) fn run(self) -> Result<()> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        let mut workshop = Workshop::new(self)?;
        while !is_interrupted.load(Ordering::Relaxed) && !workshop.has_quit {
            workshop.look_at_files();
            workshop.look_at_games()?;
            workshop.look_at_build()?;
            thread::sleep(GLANCE);
        }
        Ok(())
    }
}

/// Dropping it ends cargo.
struct Build {
    cargo: Child,
    reader: Option<JoinHandle<Built>>,
}

impl Drop for Build {
    fn drop(&mut self) {
        let _ = self.cargo.kill();
        let _ = self.cargo.wait();
    }
}

struct Workshop {
    flags: Dev,
    watch: Watch,
    scanned_at: Instant,
    /// Whether something has been saved that no build has begun with.
    is_stale: bool,
    /// Whether the same goes for a file that is not code.
    are_assets_new: bool,
    /// Whether the latest build has failed, or failed to start. A change in the assets may mend that, such
    /// as a new field's value in a prefab.
    has_failed: bool,
    /// Whether the assets are in the program, so that a change in them needs a build.
    holds_assets: bool,
    build: Option<Build>,
    /// Each with the time at which its program was written.
    playing: Option<(Game, SystemTime)>,
    starting: Option<(Game, SystemTime)>,
    has_quit: bool,
    /// Last, so that it outlives the games.
    folder: TempDir,
}

impl Workshop {
    fn new(flags: Dev) -> Result<Self> {
        let mut watch = Watch::default();
        watch.add(flags.cargo.workspace()?);
        Ok(Self {
            flags,
            watch,
            scanned_at: Instant::now(),
            is_stale: true,
            are_assets_new: false,
            has_failed: false,
            holds_assets: false,
            build: None,
            playing: None,
            starting: None,
            has_quit: false,
            folder: TempDir::with_prefix("kumiki-dev-")?,
        })
    }

    fn look_at_files(&mut self) {
        // What is saved during a build is seen after it.
        if self.scanned_at.elapsed() >= SCAN && self.build.is_none() {
            let changes = self.watch.changes();
            self.is_stale |= changes.code || (changes.other_files && self.holds_assets);
            self.are_assets_new |= changes.other_files;
            self.scanned_at = Instant::now();
        }
    }

    fn look_at_build(&mut self) -> Result<()> {
        let Some(build) = &mut self.build else {
            // A game that is about to take over does so first.
            let is_taking_over = self.starting.is_some() && self.playing.is_some();
            if !is_taking_over && (self.is_stale || (self.has_failed && self.are_assets_new)) {
                self.start_build()?;
            }
            return Ok(());
        };
        if let Some(reader) = build.reader.take_if(|reader| reader.is_finished()) {
            build.cargo.wait()?;
            self.build = None;
            self.use_build(&reader.join().map_err(|_| anyhow!("cannot hear cargo"))?)?;
        }
        Ok(())
    }

    fn start_build(&mut self) -> Result<()> {
        self.is_stale = false;
        self.are_assets_new = false;
        self.has_failed = false;
        // What has no window has nothing to hand over.
        self.starting = None;
        if let Some((game, _)) = &mut self.playing {
            game.show_building();
        }
        let (cargo, output) = self.flags.cargo.start_build(&[])?;
        let reader = Some(thread::spawn(|| Built::read(output)));
        self.build = Some(Build { cargo, reader });
        Ok(())
    }

    fn use_build(&mut self, built: &Built) -> Result<()> {
        let local = built
            .artifacts
            .iter()
            .filter(|it| it.package_id.repr.starts_with("path+"));
        local.for_each(|artifact| self.watch.add(package_folder(artifact)));
        if !built.has_succeeded {
            self.fail(&match &built.errors[..] {
                [] => "Cargo has failed. The terminal says why.".to_owned(),
                errors => errors.join("\n"),
            });
            return Ok(());
        }

        let (artifact, program) = built.program()?;
        self.holds_assets = !artifact.profile.debug_assertions;
        let written = program.metadata()?.modified()?;
        if let Some((game, running)) = &mut self.playing {
            if *running == written {
                game.show_unchanged();
                return Ok(());
            }
            if !game.hand_over() {
                eprintln!(
                    "warning: the game is stuck, so the new build goes on from the last hand-over"
                );
                self.playing = None;
            }
        }
        let game = Game::start(program, &self.flags.arguments, self.folder.path())?;
        self.starting = Some((game, written));
        Ok(())
    }

    fn look_at_games(&mut self) -> Result<()> {
        if let Some((game, _)) = &mut self.starting {
            let ending = game.ending()?;
            if game.has_drawn() {
                self.playing = self.starting.take();
            } else if ending == Some(true) && self.playing.is_none() {
                // It was a command with no window, such as `sim`. It runs again with the next build.
                self.starting = None;
            } else if ending.is_some() {
                let last_words = game.last_words();
                self.starting = None;
                self.fail(&last_words);
            }
        } else if let Some((game, _)) = &mut self.playing {
            match game.ending()? {
                Some(true) => self.has_quit = true,
                Some(false) => {
                    self.playing = None;
                    self.fail("");
                }
                None => {}
            }
        }
        Ok(())
    }

    fn fail(&mut self, errors: &str) {
        self.has_failed = true;
        eprintln!("Waiting for a file to be saved. Ctrl+C quits.");
        if let Some((game, _)) = &mut self.playing {
            game.show_errors(errors);
        }
    }
}
