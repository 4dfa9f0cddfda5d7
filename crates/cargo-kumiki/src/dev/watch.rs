//! Sees that files are saved, by looking. That works on every disk, and whatever way an editor saves.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// What has been saved, added or removed.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Changes {
    pub(super) code: bool,
    pub(super) other_files: bool,
}

/// For each folder, a fingerprint of its code and one of its other files.
#[derive(Debug, Default)]
pub(super) struct Watch(BTreeMap<PathBuf, [u64; 2]>);

impl Watch {
    pub(super) fn add(&mut self, folder: PathBuf) {
        if !self.0.keys().any(|known| folder.starts_with(known)) {
            let seen = fingerprints(&folder);
            self.0.insert(folder, seen);
        }
    }

    /// Since the last call.
    pub(super) fn changes(&mut self) -> Changes {
        let mut changes = Changes::default();
        for (folder, seen) in &mut self.0 {
            let old = std::mem::replace(seen, fingerprints(folder));
            changes.code |= old[0] != seen[0];
            changes.other_files |= old[1] != seen[1];
        }
        changes
    }
}

fn fingerprints(folder: &Path) -> [u64; 2] {
    let mut sums = [0_u64; 2];
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(is_watched).flatten() {
        if let Some(file) = entry.metadata().ok().filter(|it| it.is_file()) {
            let path = entry.path();
            let is_code =
                path.extension().is_some_and(|it| it == "rs") || path.ends_with("Cargo.toml");
            let seen = (path, file.len(), file.modified().ok());
            sums[usize::from(!is_code)] ^=
                BuildHasherDefault::<DefaultHasher>::default().hash_one(seen);
        }
    }
    sums
}

/// What is hidden, and what cargo has built, is not.
fn is_watched(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_built = |folder: &Path| {
        folder.join("CACHEDIR.TAG").exists()
            || (folder.ends_with("target") && folder.with_file_name("Cargo.toml").exists())
    };
    entry.depth() == 0 || !(is_hidden || (entry.file_type().is_dir() && is_built(entry.path())))
}
