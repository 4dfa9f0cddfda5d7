//! A new file that has reached the disk, and has yet to take the place of an entry.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tempfile::NamedTempFile;

pub(super) fn write(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    // Or a power cut could leave the new name on bytes that never reached the disk.
    file.as_file().sync_all()?;
    Ok(file)
}

/// A [`write`] on a thread of its own.
#[derive(Debug)]
pub(super) struct Draft {
    bytes: Arc<[u8]>,
    thread: JoinHandle<io::Result<NamedTempFile>>,
}

impl Draft {
    pub(super) fn start(folder: PathBuf, bytes: Vec<u8>) -> io::Result<Self> {
        let bytes = Arc::<[u8]>::from(bytes);
        let shared = Arc::clone(&bytes);
        let thread = thread::Builder::new().spawn(move || write(&folder, &shared))?;
        Ok(Self { bytes, thread })
    }

    pub(super) fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub(super) fn holds(&self, bytes: &[u8]) -> bool {
        *self.bytes == *bytes
    }

    /// Waits for the file, and gives it if it holds these bytes. Otherwise it is deleted.
    pub(super) fn finish(self, bytes: &[u8]) -> Option<io::Result<NamedTempFile>> {
        let is_wanted = self.holds(bytes);
        self.thread.join().ok().filter(|_| is_wanted)
    }
}
