//! One file of the assets, and what it is for.

use std::path::Path;
use std::time::SystemTime;

use kumiki_level::{Aseprite, Source};

/// What a file is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Image,
    Sheet,
    Font,
    Sound,
    Music,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct File {
    /// From the folder of assets, with `/` between its parts on every system.
    pub(crate) path: String,
    pub(crate) kind: Kind,
    /// The number of its image, font or sound.
    pub(crate) id: u32,
    /// Its length and when it was saved, if it is on disk.
    version: Option<(u64, SystemTime)>,
}

impl File {
    pub(super) fn new(source: &Source, path: &Path) -> Self {
        let metadata = source.on_disk(path).and_then(|path| path.metadata().ok());
        let version = metadata.and_then(|it| Some((it.len(), it.modified().ok()?)));
        let path = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
        Self {
            kind: kind_of(source, &path),
            path,
            id: 0,
            version,
        }
    }

    /// Its path without the extension.
    pub(super) fn name(&self) -> &str {
        split_extension(&self.path).0
    }

    /// Every name that it answers to.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        tails(self.name()).chain(tails(&self.path))
    }
}

fn tails(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |tail| Some(tail.split_once('/')?.1))
}

fn split_extension(path: &str) -> (&str, &str) {
    let split = path.rsplit_once('.');
    let split = split.filter(|(_, extension)| !extension.contains('/'));
    split.unwrap_or((path, ""))
}

fn kind_of(source: &Source, path: &str) -> Kind {
    let (name, extension) = split_extension(path);
    let is_music = name
        .split('/')
        .any(|part| part.eq_ignore_ascii_case("music"));
    match extension.to_ascii_lowercase().as_str() {
        "png" | "jpg" | "jpeg" => Kind::Image,
        "ttf" | "otf" | "ttc" => Kind::Font,
        "ogg" | "wav" | "mp3" | "flac" if is_music => Kind::Music,
        "ogg" | "wav" | "mp3" | "flac" => Kind::Sound,
        _ if Aseprite::is_sheet(source, path) => Kind::Sheet,
        _ => Kind::Other,
    }
}
