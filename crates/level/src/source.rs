//! Where files come from: the disk, or the game's own binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{ffi::OsStr, fmt};

use crate::limits;

type Files = BTreeMap<PathBuf, Cow<'static, [u8]>>;

/// Where a load finds its files. Cheap to clone.
///
/// ```
/// use kumiki_level::{Catalog, Prefabs, Source};
///
/// let source = Source::embedded([("prefabs/rocks.toml", b"[prefab.rock]")]);
/// let prefabs = Prefabs::load(&source, "prefabs", &Catalog::new()).into_result()?;
/// assert!(prefabs.get("rock").is_some());
/// # Ok::<(), kumiki_level::Problems>(())
/// ```
#[derive(Clone)]
pub struct Source {
    embedded: Option<Arc<Files>>,
}

impl Source {
    /// The file system. Relative paths start at the working directory.
    pub fn disk() -> Self {
        Self { embedded: None }
    }

    /// Files held in memory, as pairs of a path and its bytes (`&'static [u8]` or `Vec<u8>`).
    ///
    /// Folders follow from the paths, and references such as `../templates/rock.tx` work.
    pub fn embedded<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (normalise(path.as_ref()), bytes.into()));
        Self {
            embedded: Some(Arc::new(files.collect())),
        }
    }

    /// The bytes of any file, such as an image that a map names. An embedded one is not copied.
    ///
    /// # Errors
    ///
    /// If there is no such file, or it cannot be read, or it is larger than 256 MiB.
    pub fn bytes(&self, path: impl AsRef<Path>) -> io::Result<Cow<'_, [u8]>> {
        self.read(path.as_ref(), limits::LOAD_BYTES)
    }

    pub(crate) fn is_disk(&self) -> bool {
        self.embedded.is_none()
    }

    /// The width and height of an image, from its header.
    #[cfg(feature = "tiles")]
    pub(crate) fn image_size(&self, path: &Path) -> Option<imagesize::ImageSize> {
        match &self.embedded {
            Some(files) => imagesize::blob_size(files.get(&normalise(path))?).ok(),
            None => path.is_file().then(|| imagesize::size(path).ok())?,
        }
    }

    pub(crate) fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'_, [u8]>> {
        let check = |length: u64| {
            if length <= limit as u64 {
                return Ok(());
            }
            let limit = limit / limits::MIB;
            Err(io::Error::other(format!(
                "it is larger than the limit of {limit} MiB"
            )))
        };
        if let Some(files) = &self.embedded {
            let bytes = files.get(&normalise(path));
            let bytes = bytes.ok_or_else(|| io::Error::other("no such file is embedded"))?;
            check(bytes.len() as u64)?;
            return Ok(Cow::Borrowed(bytes));
        }
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        check(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)?;
        check(bytes.len() as u64)?;
        Ok(bytes.into())
    }

    /// The prefab files at `path`, sorted: itself, or all those under it if it is a folder.
    pub(crate) fn prefab_files(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        let mut found = Vec::new();
        match &self.embedded {
            Some(files) => {
                let folder = normalise(path);
                let mut inside = files
                    .keys()
                    .filter_map(|file| file.strip_prefix(&folder).ok())
                    .peekable();
                if files.contains_key(&folder) || inside.peek().is_none() {
                    return Ok(vec![path.to_owned()]);
                }
                found.extend(
                    inside
                        .filter(|file| is_prefab_file(file))
                        .map(|f| path.join(f)),
                );
            }
            None if path.is_dir() => walk(path, 0, &mut 0, &mut found)?,
            None => found.push(path.to_owned()),
        }
        found.sort();
        Ok(found)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.embedded {
            Some(files) => f
                .debug_tuple("Embedded")
                .field(&Vec::from_iter(files.keys()))
                .finish(),
            None => f.write_str("Disk"),
        }
    }
}

fn walk(folder: &Path, depth: usize, seen: &mut usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
    *seen += 1;
    if depth > limits::NESTING || *seen > limits::FILES {
        return Err(io::Error::other(format!(
            "it is over the limit of {} folders, {} deep",
            limits::FILES,
            limits::NESTING
        )));
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if path.is_dir() {
            if !is_hidden(&name) {
                walk(&path, depth + 1, seen, found)?;
            }
        } else if is_prefab_file(name.as_ref()) {
            found.push(path);
        }
    }
    Ok(())
}

/// Whether a path inside a prefab folder is one to load. Editors keep locks and drafts in dot files.
pub(crate) fn is_prefab_file(relative: &Path) -> bool {
    relative
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        && !relative.iter().any(is_hidden)
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Resolves `.` and `..` without asking the file system.
pub(crate) fn normalise(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
