//! Which files there are, and what each is for.

use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

/// Deeper than this, a folder must be a link to one that holds it.
const DEEPEST: usize = 32;

/// What a file is for, as its path tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Image,
    Aseprite,
    Json,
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
    pub(crate) version: Option<(u64, SystemTime)>,
}

impl File {
    pub(super) fn new(parts: &Path) -> Self {
        let parts = Vec::from_iter(parts.iter().map(|part| part.to_string_lossy()));
        let path = parts.join("/");
        Self {
            kind: kind_of(&path),
            path,
            id: 0,
            version: None,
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

    /// Editors keep their locks and drafts in dot files.
    pub(super) fn is_hidden(&self) -> bool {
        self.path.split('/').any(|part| part.starts_with('.'))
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

fn kind_of(path: &str) -> Kind {
    let (name, extension) = split_extension(path);
    let is_music = name
        .split('/')
        .any(|part| part.eq_ignore_ascii_case("music"));
    match extension.to_ascii_lowercase().as_str() {
        "png" | "jpg" | "jpeg" => Kind::Image,
        "aseprite" | "ase" => Kind::Aseprite,
        "json" => Kind::Json,
        "ttf" | "otf" | "ttc" => Kind::Font,
        "ogg" | "wav" | "mp3" | "flac" if is_music => Kind::Music,
        "ogg" | "wav" | "mp3" | "flac" => Kind::Sound,
        _ => Kind::Other,
    }
}

/// Every file under a folder.
pub(super) fn list(root: &Path) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    let mut folders = vec![Path::new("").to_owned()];
    while let Some(folder) = folders.pop() {
        if folder.iter().count() > DEEPEST {
            let cause = format!("its folders are over {DEEPEST} deep, or a link makes a loop");
            return Err(io::Error::other(cause));
        }
        for entry in fs::read_dir(root.join(&folder))? {
            let path = folder.join(entry?.file_name());
            let mut file = File::new(&path);
            // An editor's draft may be gone by now, and a link may lead nowhere.
            let metadata = fs::metadata(root.join(&path)).ok();
            let Some(metadata) = metadata.filter(|_| !file.is_hidden()) else {
                continue;
            };
            if metadata.is_dir() {
                folders.push(path);
            } else {
                file.version = metadata.modified().ok().map(|time| (metadata.len(), time));
                files.push(file);
            }
        }
    }
    Ok(files)
}
