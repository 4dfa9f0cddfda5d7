//! Entries as items of the browser's `localStorage`, through `js/kumiki.js`.

use std::io;

use crate::web;

const ABSENT: i32 = -1;

/// The game's name, which sets its items apart from those of other games on the same site.
#[derive(Clone, Debug)]
pub(super) struct Shelf(String);

fn checked(status: i32) -> io::Result<i32> {
    if status < ABSENT {
        return Err(io::Error::other(
            "the browser's localStorage is full or turned off",
        ));
    }
    Ok(status)
}

impl Shelf {
    pub(super) fn new(game: &str) -> Self {
        Self(game.to_owned())
    }

    fn key(&self, entry: &str) -> String {
        format!("{}/{entry}", self.0)
    }

    pub(super) fn read(&self, entry: &str) -> io::Result<Option<Vec<u8>>> {
        let key = self.key(entry);
        let mut bytes = Vec::new();
        // The first round learns the length. Another tab may change it before the second.
        loop {
            match checked(web::storage_read(&key, &mut bytes))? {
                ABSENT => return Ok(None),
                length if length as usize == bytes.len() => return Ok(Some(bytes)),
                length => bytes.resize(length as usize, 0),
            }
        }
    }

    pub(super) fn write(&self, entry: &str, bytes: &[u8]) -> io::Result<()> {
        let key = self.key(entry);
        let status =
            web::kumiki_storage_write(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len());
        checked(status).map(drop)
    }

    pub(super) fn remove(&self, entry: &str) -> io::Result<()> {
        let key = self.key(entry);
        checked(web::kumiki_storage_remove(key.as_ptr(), key.len())).map(drop)
    }

    /// Says where the entry is now.
    pub(super) fn rename(&self, from: &str, to: &str) -> io::Result<String> {
        self.write(to, &self.read(from)?.unwrap_or_default())?;
        self.remove(from)?;
        Ok(format!("{:?} in localStorage", self.key(to)))
    }
}
