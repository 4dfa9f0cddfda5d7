//! `explore`, which plays the game by itself and writes down what it finds.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use kumiki_app::{Definition, Fields};
use kumiki_replay::GameError;
use kumiki_replay::explore::{Options, Report, Route};
use serde_json::{Map, Value, json};

use super::arguments::{Data, Output};
use super::files::{Kind, PNG, RECORDING, failed};
use crate::grid::collision;
use crate::logging::tell;

/// A recording is opened this many ticks before its event.
const LEAD_IN: usize = 1;

/// The flags of `explore`.
#[derive(Debug, Clone, Args)]
#[non_exhaustive]
pub struct Explore {
    /// Files in place of the game's own.
    #[command(flatten)]
    pub data: Data,
    /// Seed of the game, and of what is pressed
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Search for this many ticks in all [default: 4000000, unless --seconds is given]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Search for at most this long
    #[arg(long, value_name = "N")]
    pub seconds: Option<u64>,
    /// Stop once every goal is reached, and fail if one is not
    #[arg(long)]
    pub until_done: bool,
    /// Play on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Keep at most this many megabytes of states [default: 512]
    #[arg(long, value_name = "MB")]
    pub memory: Option<usize>,
    /// Spend about this many ticks on shrinking each recording [default: 1000000]
    #[arg(long, value_name = "N")]
    pub shrink: Option<u64>,
    /// Write the recordings and pictures into this folder
    #[arg(long, value_name = "DIR", default_value = "target/explore")]
    pub out: PathBuf,
    /// What it prints.
    #[command(flatten)]
    pub output: Output,
}

impl Explore {
    /// Explores the game that `define` defines.
    ///
    /// # Errors
    /// If a file is bad, something is found wrong, or `until_done` is set and a goal is not reached.
    pub fn run<D: Definition>(
        self,
        define: impl Fn() -> D + Clone + Send + 'static,
    ) -> Result<(), GameError> {
        // Before the search, so that none of it is lost to a slip in the name.
        fs::create_dir_all(&self.out)
            .map_err(|error| failed("cannot make the folder", &self.out, error))?;
        let level = self.data.level.as_deref();
        let mut explorer = kumiki_app::explorer(define, level, collision, self.seed)
            .on_progress(|progress| tell(format_args!("{progress}")));
        self.set(&mut explorer.options);
        let report = explorer.run()?;

        let mut written = Written {
            explore: &self,
            names: Vec::new(),
            lines: Vec::new(),
        };
        let fields = written.all(&report)?;
        match self.output.json {
            true => self.output.print(&fields)?,
            false => writeln!(io::stdout(), "{report}\n\n{}", written.lines.join("\n"))?,
        }

        let missed = report.goals.iter().find(|goal| goal.route.is_none());
        match (&report.findings[..], missed) {
            ([], Some(goal)) if self.until_done => {
                Err(format!("`{}` was not reached", goal.name).into())
            }
            ([], _) => Ok(()),
            ([finding], _) => Err(format!("one thing was found: {}", finding.text).into()),
            (findings, _) => Err(format!("{} things were found", findings.len()).into()),
        }
    }

    fn set(&self, options: &mut Options) {
        let unlimited = self.seconds.map(|_| u64::MAX);
        options.ticks = self.ticks.or(unlimited).unwrap_or(options.ticks);
        options.time = self.seconds.map(Duration::from_secs);
        options.until_done = self.until_done;
        let threads = self.threads.and_then(|it| NonZeroUsize::new(it.into()));
        options.threads = threads.unwrap_or(options.threads);
        let bytes = self
            .memory
            .map(|megabytes| megabytes.saturating_mul(1_000_000));
        options.memory_bytes = bytes.unwrap_or(options.memory_bytes);
        options.shrink_ticks = self.shrink.unwrap_or(options.shrink_ticks);
    }
}

/// The files of one report.
struct Written<'a> {
    explore: &'a Explore,
    names: Vec<String>,
    /// How to open each.
    lines: Vec<String>,
}

impl Written<'_> {
    /// Writes them all, and gives the JSON.
    fn all<I>(&mut self, report: &Report<I>) -> Result<Fields, GameError> {
        let (mut goals, mut found_after) = (Map::new(), Map::new());
        for goal in &report.goals {
            let route = goal
                .route
                .as_ref()
                .map(|route| self.route(goal.name, route));
            let path = route.transpose()?.map(|route| route["recording"].clone());
            goals.insert(goal.name.to_owned(), path.into());
            found_after.insert(goal.name.to_owned(), goal.found_after.into());
        }
        let mut findings = Vec::new();
        for finding in &report.findings {
            let mut entry = self.route(finding.kind.name(), &finding.route)?;
            entry["kind"] = finding.kind.name().into();
            entry["text"] = finding.text.clone().into();
            findings.push(entry);
        }
        let furthest = report
            .furthest
            .as_ref()
            .map(|route| self.route("furthest", route));
        let mut pictures = Map::new();
        for picture in &report.pictures {
            let path = self.file(&picture.room, (PNG, "png"), &picture.png)?;
            self.lines.push(format!("picture: {path}"));
            pictures.insert(picture.room.clone(), path.into());
        }

        let mut fields = Fields::default();
        fields.add("ticks", report.ticks);
        fields.add("goals", goals);
        fields.add("found_after", found_after);
        fields.add("findings", findings);
        fields.add("furthest", furthest.transpose()?);
        fields.add("pictures", pictures);
        fields.add("peak_bytes", report.peak_bytes);
        Ok(fields)
    }

    fn route<I>(&mut self, name: &str, route: &Route<I>) -> Result<Value, GameError> {
        let bytes = route.recording.as_ref();
        let path = bytes.map(|bytes| self.file(name, (RECORDING, "kumiki"), bytes));
        let path = path.transpose()?;
        if let Some(path) = &path {
            let seek = route.inputs.len().saturating_sub(LEAD_IN);
            let level = self.explore.data.level.as_ref();
            let level = level.map(|level| format!(" --level {}", level.display()));
            let level = level.unwrap_or_default();
            self.lines.push(format!(
                "{name}: replay {path} --seek {seek} --inspect{level}"
            ));
        }
        Ok(json!({
            "recording": path,
            "ticks": route.inputs.len(),
            "presses": route.presses,
            "room": route.room,
            "place": route.place,
            "progress": route.progress,
        }))
    }

    /// Writes a file whose name is like `title`, and gives its path. It replaces only one of its own kind.
    fn file(
        &mut self,
        title: &str,
        (kind, extension): (Kind, &str),
        bytes: &[u8],
    ) -> Result<String, GameError> {
        let words = title.split(|letter: char| !letter.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(8));
        let stem = if words.is_empty() {
            "room".to_owned()
        } else {
            words.join("-").to_lowercase()
        };
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            if !self.names.contains(&name) && kind.may_replace(&self.explore.out.join(&name)) {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        let path = self.explore.out.join(&name);
        self.names.push(name);
        fs::write(&path, bytes).map_err(|error| failed("cannot write", &path, error))?;
        Ok(path.display().to_string())
    }
}
