//! Loads the levels and prefabs: the game's own, or those on disk that the command line names.

use std::path::{Path, PathBuf};

use kumiki::{Loading, NewCollision};
use kumiki_level::{Level, Loaded, Prefabs, Source};
use kumiki_replay::Origin;
use kumiki_rules::{Content, RULES_VERSION, StressLoad, check_level, check_prefabs};
use serde::Deserialize;

/// Saves and recordings go by this, so it must never change.
pub(crate) const NAME: &str = "kumiki-lantern-run";

const STAGES: [&str; 3] = [
    "levels/stage-1.tmx",
    "levels/stage-2.tmx",
    "levels/stage-3.tmx",
];

/// What this game's own flags and commands ask for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Flags {
    pub(crate) prefabs: Option<PathBuf>,
    pub(crate) list_actors: bool,
    pub(crate) stress: Option<StressLoad>,
}

/// All that a game is made from.
#[derive(Debug)]
pub(crate) struct Data {
    pub(crate) prefabs: Prefabs,
    levels: Vec<Level>,
    pub(crate) origin: Origin,
    pub(crate) flags: Flags,
    pub(crate) collision: NewCollision,
}

impl Data {
    pub(crate) fn load(loading: &Loading<'_>, flags: &Flags) -> Loaded<Self> {
        let (own, disk) = (loading.assets.source(), &Source::disk());
        let (source, place) = match &flags.prefabs {
            Some(path) => (disk, path.as_path()),
            None => (own, Path::new("prefabs")),
        };
        let prefabs = Prefabs::load(source, place, &kumiki_rules::catalog())
            .check(|all, problems| check_prefabs(all, place, problems));

        let (source, places) = match loading.level {
            Some(path) => (disk, vec![path]),
            None if flags.stress.is_some() => (own, Vec::new()),
            None => (own, STAGES.map(Path::new).to_vec()),
        };
        let both = with_fingerprint(prefabs, flags.prefabs.as_deref()).and(|(prefabs, _)| {
            let levels = places.iter().map(|place| {
                Level::load(source, place, prefabs)
                    .check(|level, problems| check_level(level, prefabs, problems))
            });
            with_fingerprint(levels.collect(), loading.level)
        });
        both.map(|((prefabs, of_prefabs), (levels, of_levels))| Self {
            prefabs,
            levels,
            origin: origin(RULES_VERSION, &of_levels, &of_prefabs),
            flags: flags.clone(),
            collision: loading.collision,
        })
    }

    pub(crate) fn content(&self) -> Content {
        Content::new(&self.prefabs, &self.levels)
    }
}

/// Identifies a set of data files.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Fingerprint {
    fingerprint: u64,
    /// The file's name without its folder, or `None` for the game's own data.
    name: Option<String>,
}

pub(crate) fn origin(rules: u32, levels: &Fingerprint, prefabs: &Fingerprint) -> Origin {
    Origin::new(NAME, rules)
        .data("level data", levels.fingerprint, levels.name.as_deref())
        .data("prefabs", prefabs.fingerprint, prefabs.name.as_deref())
}

fn with_fingerprint<T>(loaded: Loaded<T>, path: Option<&Path>) -> Loaded<(T, Fingerprint)> {
    let name = path.map(|path| path.file_name().unwrap_or(path.as_os_str()));
    let fingerprint = Fingerprint {
        fingerprint: loaded.fingerprint(),
        name: name.map(|name| name.to_string_lossy().into_owned()),
    };
    loaded.map(|value| (value, fingerprint))
}
