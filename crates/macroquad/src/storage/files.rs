//! Entries as files in a folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use directories::ProjectDirs;

use super::draft::{self, Draft};

#[derive(Clone, Debug)]
pub(super) struct Shelf {
    /// `None` for a user with no home folder.
    pub(super) folder: Option<PathBuf>,
    draft: Arc<Mutex<Option<Draft>>>,
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// `name`, with whatever Windows forbids in the name of a folder written as in a URL.
fn fit_for_windows(name: &str) -> String {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    );
    let fit = |(at, character): (usize, char)| {
        let forbidden = character < ' '
            || r#"<>:"|?*"#.contains(character)
            || (at == 0 && is_device)
            || (at + 1 == name.len() && matches!(character, ' ' | '.'));
        if forbidden {
            format!("%{:02X}", character as u32)
        } else {
            character.to_string()
        }
    };
    name.char_indices().map(fit).collect()
}

impl Shelf {
    pub(super) fn new(game: &str) -> Self {
        let folder = |name: &str| Some(ProjectDirs::from("", "", name)?.data_dir().to_owned());
        // Versions of Windows differ on what they forbid, so a folder that is there has its way.
        let plain = folder(game).filter(|folder| !cfg!(windows) || folder.is_dir());
        Self::at(plain.or_else(|| folder(&fit_for_windows(game))))
    }

    pub(super) fn at(folder: Option<PathBuf>) -> Self {
        let draft = Arc::default();
        Self { folder, draft }
    }

    fn draft(&self) -> MutexGuard<'_, Option<Draft>> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` in the folder, and names the folder in its error.
    fn within<T>(&self, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let folder = self.folder.as_deref();
        let folder = folder.ok_or_else(|| io::Error::other("the user has no home folder"))?;
        work(folder)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", folder.display())))
    }

    /// Waits until no other process has the folder's lock, and has it until the file is dropped.
    pub(super) fn lock(&self) -> io::Result<fs::File> {
        self.within(|folder| {
            fs::create_dir_all(folder)?;
            let file = fs::File::create(folder.join("lock"))?;
            // Some network drives have no locks, and saving there is better than not saving.
            if let Err(error) = file.lock() {
                tracing::warn!("cannot lock {}: {error}", folder.display());
            }
            Ok(file)
        })
    }

    pub(super) fn read(&self, entry: &str) -> io::Result<Option<Vec<u8>>> {
        self.within(|folder| if_present(fs::read(folder.join(entry))))
    }

    /// Says whether a [`write`](Self::write) of these bytes would find them on the disk, or fail.
    pub(super) fn prepare(&self, bytes: Vec<u8>) -> bool {
        let mut draft = self.draft();
        match &*draft {
            Some(draft) if !draft.is_done() => false,
            Some(draft) if draft.holds(&bytes) => true,
            _ => {
                let folder = self.folder.clone();
                *draft = folder.and_then(|folder| Draft::start(folder, bytes).ok());
                draft.is_none()
            }
        }
    }

    pub(super) fn write(&self, entry: &str, bytes: &[u8]) -> io::Result<()> {
        let drafted = self.draft().take().and_then(|draft| draft.finish(bytes));
        self.within(|folder| {
            let file = drafted.unwrap_or_else(|| draft::write(folder, bytes))?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_windows_forbids_in_a_name_is_changed() {
        for (name, folder) in [
            ("Quest II: Why?", "Quest II%3A Why%3F"),
            ("<a|\"b\"*>\t", "%3Ca%7C%22b%22%2A%3E%09"),
            ("aux", "%61ux"),
            ("COM1.game", "%43OM1.game"),
            ("Wait... ", "Wait...%20"),
            ("100% 組木 & Co. v1.2", "100% 組木 & Co. v1.2"),
            ("console", "console"),
        ] {
            assert_eq!(fit_for_windows(name), folder);
        }
    }
}
