//! The [`Storage`]: values sealed with a checksum, in files or in the browser.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod draft;
#[cfg(not(target_arch = "wasm32"))]
mod files;

use std::io;

use kumiki_services::{Storage, StorageError};

#[cfg(target_arch = "wasm32")]
use self::browser::Shelf;
#[cfg(not(target_arch = "wasm32"))]
use self::files::Shelf;

/// An entry is this, then the value's CRC-32 in little-endian order, then the value.
const MAGIC: [u8; 4] = *b"KMK1";

/// The [`Storage`] of the player's machine.
///
/// On the desktop each value is a file, replaced in one step, in the game's data folder:
///
/// | System | Folder |
/// |---|---|
/// | Linux | `$XDG_DATA_HOME/NAME`, or `~/.local/share/NAME`, in lower case and without spaces |
/// | macOS | `~/Library/Application Support/NAME`, with hyphens for spaces |
/// | Windows | `%APPDATA%\NAME\data`, with `%3A` and the like for what Windows forbids in a name |
///
/// On the web each is an item of `localStorage`. Either way it carries a checksum, and one that
/// is damaged is renamed, never overwritten or removed: [`load`](Storage::load) reports that as
/// an error, while `save` and `remove` log a warning through `tracing` and carry on. One in a
/// newer format is left as it is, and all three refuse it.
///
/// A clone reads and writes the same values, so a game's mediator can own one.
///
/// ```no_run
/// use kumiki_macroquad::Saves;
/// use kumiki_services::Storage;
///
/// let mut saves = Saves::new("starfall");
/// saves.save("high-score", &9000_u32.to_le_bytes())?;
/// # Ok::<(), kumiki_services::StorageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Saves(Shelf);

impl Saves {
    /// The values of the game called `name`. It needs no window, and makes nothing until a save.
    pub fn new(name: &str) -> Self {
        Self(Shelf::new(name))
    }

    /// Values kept in a folder of the caller's choice, for a portable game or a test.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_folder(folder: impl Into<std::path::PathBuf>) -> Self {
        Self(Shelf::at(Some(folder.into())))
    }

    /// The folder that the values are in, or will be. `None` for a user with no home folder.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn folder(&self) -> Option<&std::path::Path> {
        self.0.folder.as_deref()
    }

    fn write(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError> {
        let written = self.0.write(&entry_for(name), &sealed(value));
        written.map_err(failed(name))
    }

    /// Moves a damaged value out of the way of a change.
    fn rescue(&mut self, name: &str) -> Result<(), StorageError> {
        match self.load(name) {
            Err(damage @ StorageError::Damaged { .. }) => {
                tracing::warn!("{damage}");
                Ok(())
            }
            other => other.map(drop),
        }
    }
}

fn header(value: &[u8]) -> Vec<u8> {
    [MAGIC, crc32fast::hash(value).to_le_bytes()].concat()
}

fn sealed(value: &[u8]) -> Vec<u8> {
    [&header(value), value].concat()
}

fn entry_for(name: &str) -> String {
    // A prefix, as Windows reserves names such as `con` whatever their extension.
    format!("saved-{name}")
}

fn failed(name: &str) -> impl FnOnce(io::Error) -> StorageError {
    |cause| StorageError::Io {
        name: name.to_owned(),
        cause,
    }
}

fn set_aside(shelf: &mut Shelf, name: &str) -> io::Result<String> {
    let mut number = 1;
    loop {
        let place = format!("damaged-{name}.{number}");
        if shelf.read(&place)?.is_none() {
            return shelf.rename(&entry_for(name), &place);
        }
        number += 1;
    }
}

impl Storage for Saves {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        StorageError::check_name(name)?;
        let Some(entry) = self.0.read(&entry_for(name)).map_err(failed(name))? else {
            return Ok(None);
        };
        match entry.split_at_checked(MAGIC.len() + size_of::<u32>()) {
            Some((seal, value)) if seal == header(value) => Ok(Some(value.to_vec())),
            _ if matches!(entry[..], [b'K', b'M', b'K', b'2'..=b'9', ..]) => {
                Err(StorageError::NewerFormat {
                    name: name.to_owned(),
                })
            }
            _ => Err(StorageError::Damaged {
                name: name.to_owned(),
                set_aside_at: set_aside(&mut self.0, name).map_err(failed(name))?,
            }),
        }
    }

    fn save(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError> {
        self.rescue(name)?;
        self.write(name, value)
    }

    fn replace(
        &mut self,
        name: &str,
        expected: Option<&[u8]>,
        value: &[u8],
    ) -> Result<bool, StorageError> {
        StorageError::check_name(name)?;
        // A page has no lock that it can wait for within a frame.
        #[cfg(not(target_arch = "wasm32"))]
        let _lock = self.0.lock().map_err(failed(name))?;
        if self.load(name)?.as_deref() != expected {
            return Ok(false);
        }
        self.write(name, value).map(|()| true)
    }

    fn prepare(&mut self, value: &[u8]) -> bool {
        self.0.prepare(sealed(value))
    }

    fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        self.rescue(name)?;
        self.0.remove(&entry_for(name)).map_err(failed(name))
    }
}
