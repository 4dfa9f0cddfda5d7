//! A file for the player to take away from a game that has stopped.

use std::io::{self, Write};

/// Collects bytes. When it is dropped, they become a file that the page offers once the game has stopped.
#[derive(Debug)]
pub struct Download {
    name: &'static str,
    bytes: Vec<u8>,
}

impl Download {
    /// An empty file of this name.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            bytes: Vec::new(),
        }
    }
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        let Self { name, bytes } = self;
        if !bytes.is_empty() {
            crate::web::kumiki_offer(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
        }
    }
}
