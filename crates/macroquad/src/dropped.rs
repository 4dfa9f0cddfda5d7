//! Files that are dropped on the window.

use std::io;

/// A file that was dropped on the window. See [`Window::take_dropped_file`](crate::Window::take_dropped_file).
#[derive(Debug)]
#[non_exhaustive]
pub struct DroppedFile {
    /// Its name, without its folder.
    pub name: String,
    /// What it holds, or why it could not be read, as a folder cannot.
    pub bytes: io::Result<Vec<u8>>,
}

/// Those that have come since the last frame.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn arrivals() -> impl Iterator<Item = DroppedFile> {
    macroquad::input::get_dropped_files()
        .into_iter()
        .map(|file| DroppedFile {
            name: file
                .path
                .unwrap_or_default()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
            bytes: file
                .bytes
                .ok_or_else(|| io::Error::other("it cannot be read")),
        })
}

/// macroquad's own way throws on a folder, and cuts short a name that is not ASCII.
#[cfg(target_arch = "wasm32")]
pub(crate) fn arrivals() -> impl Iterator<Item = DroppedFile> {
    std::iter::from_fn(|| {
        let name = crate::web::take_dropped()?.unwrap_or_default();
        let bytes = crate::web::take_dropped()?;
        Some(DroppedFile {
            name: String::from_utf8_lossy(&name).into_owned(),
            bytes: bytes.ok_or_else(|| io::Error::other("it is a folder, or cannot be read")),
        })
    })
}
