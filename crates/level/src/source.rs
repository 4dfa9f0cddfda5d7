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
    place: Place,
}

#[derive(Clone)]
enum Place {
    /// The folder that relative paths start at.
    Disk(Arc<Path>),
    Embedded(Arc<Files>),
}

impl Source {
    /// The file system. Relative paths start at the working directory.
    pub fn disk() -> Self {
        Self::folder("")
    }

    /// A folder on disk. Relative paths start at it, as they do in the same folder embedded.
    pub fn folder(path: impl AsRef<Path>) -> Self {
        Self {
            place: Place::Disk(path.as_ref().into()),
        }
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
            place: Place::Embedded(Arc::new(crate::ordered::map_of(files))),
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

    /// Every file at any depth, in order of path. It leaves out what editors keep beside them:
    /// whatever has a name that starts with a dot, or ends with `~` or `.tiled-session`.
    ///
    /// # Errors
    ///
    /// If the folder is missing or cannot be listed, or holds over 100,000 files and folders.
    pub fn files(&self) -> io::Result<Vec<PathBuf>> {
        self.files_in(Path::new(""))?.ok_or_else(|| {
            let folder = self.on_disk(Path::new("")).unwrap_or_default();
            let message = format!("there is no folder {}", folder.display());
            io::Error::new(io::ErrorKind::NotFound, message)
        })
    }

    /// Where a file is for the file system, unless it is embedded.
    pub fn on_disk(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        match &self.place {
            Place::Disk(root) => Some(root.join(path)),
            Place::Embedded(_) => None,
        }
    }

    /// The width and height of an image, from its header.
    #[cfg(feature = "tiles")]
    pub(crate) fn image_size(&self, path: &Path) -> Option<imagesize::ImageSize> {
        match self.on_disk(path) {
            Some(path) => path.is_file().then(|| imagesize::size(&path).ok())?,
            None => imagesize::blob_size(&self.bytes(path).ok()?).ok(),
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
        let path = &match &self.place {
            Place::Disk(root) => root.join(path),
            Place::Embedded(files) => {
                let missing =
                    || io::Error::new(io::ErrorKind::NotFound, "no such file is embedded");
                let bytes = files.get(&normalise(path)).ok_or_else(missing)?;
                check(bytes.len() as u64)?;
                return Ok(Cow::Borrowed(bytes));
            }
        };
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

    /// The files under a folder, sorted, by their paths from it. `None` if it is no folder.
    fn files_in(&self, folder: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let files = match &self.place {
            Place::Disk(root) => return walk(&root.join(folder)),
            Place::Embedded(files) => files,
        };
        let folder = normalise(folder);
        let inside = files
            .keys()
            .filter_map(|file| file.strip_prefix(&folder).ok());
        let mut inside = Vec::from_iter(inside.map(Path::to_owned));
        let exists = !inside.is_empty() || folder.as_os_str().is_empty();
        inside.retain(|file| !file.iter().any(is_an_editors));
        Ok((exists && !files.contains_key(&folder)).then_some(inside))
    }

    /// The files with an extension that are beside `file`, or else in the nearest folder above it
    /// that has any, and the way to that folder. It does not look above a source's own folder,
    /// since the same folder embedded has nothing there.
    pub(crate) fn nearest(&self, file: &Path, extension: &str) -> (Vec<PathBuf>, PathBuf) {
        let start = normalise(file.parent().unwrap_or(file));
        let whole = match &self.place {
            Place::Disk(root) if root.as_os_str().is_empty() => std::path::absolute(file).ok(),
            _ => None,
        };
        let levels = normalise(whole.as_deref().unwrap_or(file))
            .ancestors()
            .skip(1)
            .count();
        let mut way = PathBuf::new();
        for _ in 0..levels {
            let folder = normalise(&start.join(&way));
            let mut found = self.files_directly_in(&folder);
            found.retain(|file| {
                has_extension(file, extension) && !file.file_name().is_some_and(is_an_editors)
            });
            if !found.is_empty() {
                found.sort_unstable();
                return (found, way);
            }
            way.push("..");
        }
        (Vec::new(), way)
    }

    /// None if the folder cannot be listed.
    fn files_directly_in(&self, folder: &Path) -> Vec<PathBuf> {
        match &self.place {
            Place::Disk(root) => {
                let entries = fs::read_dir(Path::new(".").join(root).join(folder));
                let entries = entries.into_iter().flatten().flatten();
                entries
                    .map(|entry| folder.join(entry.file_name()))
                    .collect()
            }
            Place::Embedded(files) => {
                let inside = files.keys().filter(|file| file.parent() == Some(folder));
                inside.cloned().collect()
            }
        }
    }

    /// The prefab files at `path`, sorted: itself, or all those under it if it is a folder.
    pub(crate) fn prefab_files(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        let Some(inside) = self.files_in(path)? else {
            return Ok(vec![path.to_owned()]);
        };
        let prefabs = inside.iter().filter(|file| has_extension(file, "toml"));
        Ok(prefabs.map(|file| path.join(file)).collect())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Disk(root) => f.debug_tuple("Disk").field(root).finish(),
            Place::Embedded(files) => f
                .debug_tuple("Embedded")
                .field(&Vec::from_iter(files.keys()))
                .finish(),
        }
    }
}

/// The files under a folder on disk, sorted, by their paths from it. `None` if it is no folder.
pub(crate) fn walk(root: &Path) -> io::Result<Option<Vec<PathBuf>>> {
    let root = Path::new(".").join(root);
    if !root.is_dir() {
        return Ok(None);
    }
    let (mut folders, mut files, mut count) = (vec![PathBuf::new()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            count += 1;
            if count > limits::FOLDER_ENTRIES || folder.iter().count() > limits::NESTING {
                return Err(io::Error::other(format!(
                    "a folder is limited to {} files and folders, {} deep",
                    limits::FOLDER_ENTRIES,
                    limits::NESTING
                )));
            }
            let (name, kind) = (entry.file_name(), entry.file_type()?);
            if is_an_editors(&name) {
                continue;
            }
            if kind.is_dir() || kind.is_symlink() && entry.path().is_dir() {
                folders.push(folder.join(name));
            } else {
                files.push(folder.join(name));
            }
        }
    }
    files.sort_unstable();
    Ok(Some(files))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether a name is that of a lock, a draft or a backup.
fn is_an_editors(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || name.ends_with(".tiled-session")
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
