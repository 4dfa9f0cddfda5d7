//! Finds the levels and prefabs: embedded, or on disk where the command line names them.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use kumiki_level::{Level, Live, Loaded, Prefabs, Problems, Source};
use kumiki_replay::Origin;
use kumiki_rules::{Content, RULES_VERSION, check_level, check_prefabs};
use serde::Deserialize;

use crate::cli::DataPaths;

/// Saves, recordings and the folder of the high score go by this, so it must never change.
pub(crate) const NAME: &str = "kumiki-lantern-run";

pub(crate) static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

const STAGES: [&str; 3] = [
    "levels/stage-1.tmx",
    "levels/stage-2.tmx",
    "levels/stage-3.tmx",
];

/// Levels and prefabs that are fit to play.
#[derive(Debug)]
pub(crate) struct Data {
    pub(crate) content: Content,
    levels: Fingerprint,
    prefabs: Fingerprint,
}

/// Levels and prefabs as they were read.
#[derive(Debug)]
pub(crate) struct Files {
    prefabs: (Prefabs, Fingerprint),
    levels: (Vec<Level>, Fingerprint),
}

impl Files {
    /// Reads again whenever a file that `paths` names is saved.
    pub(crate) fn live(paths: DataPaths) -> Result<Live<Self>, Problems> {
        Live::new(move || Self::read(&paths, &STAGES))
    }

    /// `stages` are the embedded ones to read if `paths` names no level.
    fn read(paths: &DataPaths, stages: &[&str]) -> Loaded<Self> {
        let (embedded, disk) = (Source::from(&ASSETS), Source::disk());
        let (source, place) = match &paths.prefabs {
            Some(path) => (&disk, path.as_path()),
            None => (&embedded, Path::new("prefabs")),
        };
        let prefabs = Prefabs::load(source, place, &kumiki_rules::catalog())
            .check(|all, problems| check_prefabs(all, place, problems));

        let (source, places) = match &paths.level {
            Some(path) => (&disk, vec![path.as_path()]),
            None => (&embedded, stages.iter().map(Path::new).collect()),
        };
        let both = with_fingerprint(prefabs, paths.prefabs.as_deref()).and(|(prefabs, _)| {
            let levels = places.iter().map(|place| {
                Level::load(source, place, prefabs)
                    .check(|level, problems| check_level(level, prefabs, problems))
            });
            with_fingerprint(levels.collect(), paths.level.as_deref())
        });
        both.map(|(prefabs, levels)| Self { prefabs, levels })
    }
}

impl Data {
    pub(crate) fn new(Files { prefabs, levels }: &Files) -> Self {
        Self {
            content: Content::new(&prefabs.0, &levels.0),
            levels: levels.1.clone(),
            prefabs: prefabs.1.clone(),
        }
    }

    pub(crate) fn load(paths: &DataPaths) -> Result<Self, Problems> {
        Ok(Self::new(&Files::read(paths, &STAGES).into_result()?))
    }

    /// The prefabs alone, which is all that a stress scene needs.
    pub(crate) fn load_prefabs(prefabs: Option<PathBuf>) -> Result<Self, Problems> {
        let paths = DataPaths {
            level: None,
            prefabs,
        };
        Ok(Self::new(&Files::read(&paths, &[]).into_result()?))
    }

    /// Identifies this data, under these rules.
    pub(crate) fn origin(&self) -> Origin {
        origin(RULES_VERSION, &self.levels, &self.prefabs)
    }

    /// Whether it is what the game ships with.
    pub(crate) fn is_embedded(&self) -> bool {
        self.levels.name.is_none() && self.prefabs.name.is_none()
    }
}

/// Identifies a set of data files.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Fingerprint {
    fingerprint: u64,
    /// The file's name without its folder, or `None` for the embedded data.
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
