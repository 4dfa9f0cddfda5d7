//! Entries as files in a folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use tempfile::NamedTempFile;

/// `None` for a user with no home folder.
#[derive(Clone, Debug)]
pub(super) struct Shelf(pub(super) Option<PathBuf>);

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

impl Shelf {
    pub(super) fn new(game: &str) -> Self {
        Self(ProjectDirs::from("", "", game).map(|folders| folders.data_dir().to_owned()))
    }

    /// Runs `work` in the folder, and names the folder in its error.
    fn within<T>(&self, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let folder = self.0.as_deref();
        let folder = folder.ok_or_else(|| io::Error::other("the user has no home folder"))?;
        work(folder)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", folder.display())))
    }

    pub(super) fn read(&self, entry: &str) -> io::Result<Option<Vec<u8>>> {
        self.within(|folder| if_present(fs::read(folder.join(entry))))
    }

    pub(super) fn write(&self, entry: &str, bytes: &[u8]) -> io::Result<()> {
        self.within(|folder| {
            fs::create_dir_all(folder)?;
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            // Or a power cut could leave the new name on bytes that never reached the disk.
            file.as_file().sync_all()?;
            file.persist(folder.join(entry))?;
            Ok(())
        })
    }

    pub(super) fn remove(&self, entry: &str) -> io::Result<()> {
        self.within(|folder| if_present(fs::remove_file(folder.join(entry))).map(drop))
    }

    /// Says where the entry is now.
    pub(super) fn rename(&self, from: &str, to: &str) -> io::Result<String> {
        self.within(|folder| {
            fs::rename(folder.join(from), folder.join(to))?;
            Ok(folder.join(to).display().to_string())
        })
    }
}
