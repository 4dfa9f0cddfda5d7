//! Finds the levels and prefabs: embedded, or on disk where the command line names them.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use kumiki_level::{Level, Prefabs, Problems, Source};
use kumiki_rules::{Content, RULES_VERSION, check_level, check_prefabs};

use crate::cli::DataPaths;
use crate::recording::{Header, Origin};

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
    levels: Origin,
    prefabs: Origin,
}

impl Data {
    pub(crate) fn load(paths: &DataPaths) -> Result<Self, Problems> {
        Self::load_noting_files(paths, &mut Vec::new())
    }

    /// The prefabs alone, which is all that a stress scene needs.
    pub(crate) fn load_prefabs(prefabs: Option<PathBuf>) -> Result<Self, Problems> {
        Self::load_with(
            &DataPaths {
                level: None,
                prefabs,
            },
            &[],
            &mut Vec::new(),
        )
    }

    /// Adds to `files` everything on disk that the load depends on, whether or not it succeeds.
    pub(crate) fn load_noting_files(
        paths: &DataPaths,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Problems> {
        Self::load_with(paths, &STAGES, files)
    }

    /// `stages` are the embedded ones to load if `paths` names no level.
    fn load_with(
        paths: &DataPaths,
        stages: &[&str],
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Problems> {
        let embedded = Source::from(&ASSETS);
        let catalog = kumiki_rules::catalog();

        let prefabs = match &paths.prefabs {
            Some(path) => Prefabs::load(&Source::disk(), path, &catalog),
            None => Prefabs::load(&embedded, "prefabs", &catalog),
        };
        let place = paths.prefabs.as_deref().unwrap_or(Path::new("prefabs"));
        let prefabs = prefabs.check(|all, problems| check_prefabs(all, place, problems));
        let load = |source: &Source, path: &Path| {
            Level::load(source, path, prefabs.partial())
                .check(|level, problems| check_level(level, prefabs.partial(), problems))
        };
        let levels = match &paths.level {
            Some(path) => vec![load(&Source::disk(), path)],
            None => stages
                .iter()
                .map(|path| load(&embedded, Path::new(path)))
                .collect(),
        };

        if paths.prefabs.is_some() {
            files.extend_from_slice(prefabs.files());
        }
        if paths.level.is_some() {
            files.extend_from_slice(levels[0].files());
        }

        let mut problems = prefabs.problems().clone();
        for level in &levels {
            problems.extend(level.problems().iter().cloned());
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        let of_levels = levels
            .iter()
            .fold(0_u64, |all, level| all.rotate_left(1) ^ level.fingerprint());
        let of_prefabs = prefabs.fingerprint();
        let levels: Result<Vec<Level>, Problems> = levels
            .into_iter()
            .map(|level| level.into_result())
            .collect();
        Ok(Self {
            content: Content::new(&prefabs.into_result()?, &levels?),
            levels: origin(of_levels, paths.level.as_deref()),
            prefabs: origin(of_prefabs, paths.prefabs.as_deref()),
        })
    }

    /// Identifies a run of this data, under these rules, from `seed`.
    pub(crate) fn header(&self, seed: u64) -> Header {
        Header {
            seed,
            rules: RULES_VERSION,
            levels: self.levels.clone(),
            prefabs: self.prefabs.clone(),
        }
    }
}

fn origin(fingerprint: u64, path: Option<&Path>) -> Origin {
    let name = path.map(|path| path.file_name().unwrap_or(path.as_os_str()));
    Origin {
        fingerprint,
        name: name.map(|name| name.to_string_lossy().into_owned()),
    }
}
