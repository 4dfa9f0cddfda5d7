//! Entries as items of the browser's `localStorage`, through `js/kumiki.js`.

use std::io;

use crate::web;

const ABSENT: i32 = -1;

#[derive(Clone, Debug)]
pub(super) struct Shelf {
    /// It sets the items apart from those of other games on the same site.
    game: String,
    is_ready: bool,
}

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
        Self {
            game: game.to_owned(),
            is_ready: false,
        }
    }

    fn key(&self, entry: &str) -> String {
        format!("{}/{entry}", self.game)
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

    /// `localStorage` always holds up its caller. Being ready only when asked again keeps that out of the
    /// frame that made the value.
    pub(super) fn prepare(&mut self, _: Vec<u8>) -> bool {
        std::mem::replace(&mut self.is_ready, true)
    }

    pub(super) fn write(&mut self, entry: &str, bytes: &[u8]) -> io::Result<()> {
        self.is_ready = false;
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
    pub(super) fn rename(&mut self, from: &str, to: &str) -> io::Result<String> {
        let bytes = self.read(from)?.unwrap_or_default();
        self.write(to, &bytes)?;
        self.remove(from)?;
        Ok(format!("{:?} in localStorage", self.key(to)))
    }
}
