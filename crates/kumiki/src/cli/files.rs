//! The files that a command line names. A slip there must cost nobody a level or a save.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use kumiki_replay::GameError;

/// How many links lead to a file before they are taken for a loop.
const MOST_LINKS: usize = 40;

/// A kind of file that a command writes: its name, and the bytes that each starts with.
#[derive(Clone, Copy)]
pub(super) struct Kind(&'static str, &'static [u8]);

pub(super) const SAVE: Kind = Kind("save", b"KUMIKISV");
pub(super) const RECORDING: Kind = Kind("recording", b"KUMIKIRC");
pub(super) const PNG: Kind = Kind("PNG", b"\x89PNG");

/// Fails unless each of the files is new or of its own kind, and no two are one.
pub(super) fn check_writable(files: [(Kind, &Option<PathBuf>); 2]) -> Result<(), GameError> {
    for (own @ Kind(kind, _), path) in files {
        if let Some(path) = path
            && !own.may_replace(path)
        {
            let path = path.display();
            return Err(format!(
                "{path} exists and is no {kind}, so it was left alone; give another name"
            )
            .into());
        }
    }
    if let [(Kind(one, _), Some(path)), (Kind(other, _), Some(same))] = files
        && target(path) == target(same)
    {
        let path = path.display();
        return Err(format!(
            "{path} cannot be both the {one} and the {other}; give each a name of its own"
        )
        .into());
    }
    Ok(())
}

impl Kind {
    /// Whether the file is of this kind, or is not there.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let (Self(_, magic), mut start) = (self, Vec::new());
        let read = |file: File| file.take(magic.len() as u64).read_to_end(&mut start);
        !path.is_file() || File::open(path).and_then(read).is_err() || magic.starts_with(&start)
    }
}

/// The file that a write to `path` reaches, whether or not it exists yet.
fn target(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or(path.to_owned());
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path.set_file_name(link),
            Err(_) => break,
        }
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let real = folder
        .zip(path.file_name())
        .map(|(folder, name)| folder.join(name));
    real.unwrap_or(path)
}

pub(super) fn failed(what: &str, path: &Path, error: impl Display) -> GameError {
    format!("{what} {}: {error}", path.display()).into()
}

/// Reads a file and makes something of it. An error starts with `what` and the path.
pub(super) fn read<T>(
    what: &str,
    path: &Path,
    make: impl FnOnce(Vec<u8>) -> Result<T, GameError>,
) -> Result<T, GameError> {
    let bytes = fs::read(path).map_err(GameError::from);
    bytes
        .and_then(make)
        .map_err(|error| failed(what, path, error))
}

pub(super) fn create_recording(path: &Path) -> Result<File, GameError> {
    File::create(path).map_err(|error| failed("cannot write the recording", path, error))
}

/// Writes beside the file and then renames, so that a failure leaves the old save whole.
pub(super) fn write_save(path: &Path, save: &[u8]) -> Result<(), GameError> {
    let write = |target: PathBuf| -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(save)?;
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    };
    write(target(path)).map_err(|error| failed("cannot write the save", path, error))
}
