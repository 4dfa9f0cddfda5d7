//! Notices when the files behind a load are saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::source::{is_hidden, is_prefab_file};

/// A save is several writes, or a write and a rename. This much quiet means that it is over.
const SETTLE: Duration = Duration::from_millis(100);

/// Tells a game when to load its files again. Needs the feature `watch`.
///
/// [`Live`](crate::Live) does the loading too, and is what most games want.
///
/// It watches the folders that the files are in, so it survives editors that save by renaming, and
/// sees a file that does not exist yet. In a folder that it is given, it sees every prefab file.
///
/// ```no_run
/// # use kumiki_level::{Level, Prefabs, Source, Watcher};
/// # let prefabs = Prefabs::default();
/// let load = || Level::load(&Source::disk(), "stage1.tmx", &prefabs);
/// let mut watcher = Watcher::new(load().files())?;
/// loop {
///     if watcher.changed() {
///         let loaded = load();
///         watcher.watch(loaded.files())?; // The map may use other templates now.
///         match loaded.into_result() {
///             Ok(level) => { /* play it */ }
///             Err(problems) => { /* keep the old level, and show these */ }
///         }
///     }
///     // ... one frame ...
/// }
/// # Ok::<(), kumiki_level::WatchError>(())
/// ```
#[derive(Debug)]
pub struct Watcher {
    paths: Vec<PathBuf>,
    last_change: LastChange,
    /// Dropping it ends its thread.
    backend: Option<RecommendedWatcher>,
}

#[derive(Clone, Debug, Default)]
struct LastChange(Arc<Mutex<Option<Instant>>>);

impl LastChange {
    fn lock(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher {
    /// Starts to watch files and prefab folders, such as [`Loaded::files`](crate::Loaded::files).
    ///
    /// # Errors
    ///
    /// If the system refuses, for instance because its limit on watches is reached.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, WatchError> {
        let mut watcher = Self {
            paths: Vec::new(),
            last_change: LastChange::default(),
            backend: None,
        };
        // On some systems a mutex allocates when it is first locked.
        drop(watcher.last_change.lock());
        watcher.watch(paths)?;
        Ok(watcher)
    }

    /// Watches these paths instead. A change that has not been reported yet still will be.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new). The old paths are then still watched.
    pub fn watch(
        &mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), WatchError> {
        let absolute = paths.into_iter().map(|path| {
            std::path::absolute(&path).map_err(|error| WatchError::new(path.as_ref(), error))
        });
        let paths = absolute.collect::<Result<Vec<_>, _>>()?;
        self.backend = Some(start(&paths, self.last_change.clone())?);
        self.paths = paths;
        Ok(())
    }

    /// Whether something has been saved, and has then been left alone for a tenth of a second.
    ///
    /// Each change is reported once. Call it every frame: until it is true, it neither allocates nor
    /// touches the disk.
    pub fn changed(&mut self) -> bool {
        let settled = self
            .last_change
            .lock()
            .take_if(|last| last.elapsed() >= SETTLE)
            .is_some();
        // A folder may have been made or replaced. If watching it fails, the old watches are the
        // best there is, and the next call to `watch` gives the reason.
        if settled && let Ok(backend) = start(&self.paths, self.last_change.clone()) {
            self.backend = Some(backend);
        }
        settled
    }
}

fn start(paths: &[PathBuf], last_change: LastChange) -> Result<RecommendedWatcher, WatchError> {
    // Systems report real paths. A link can be replaced, and so can what it points to.
    let mut targets = Vec::new();
    for path in paths {
        targets.extend(path.canonicalize().ok());
        targets.extend(path.ancestors().skip(1).find_map(|folder| {
            Some(
                folder
                    .canonicalize()
                    .ok()?
                    .join(path.strip_prefix(folder).ok()?),
            )
        }));
    }
    let mut folders = BTreeMap::new();
    for target in &targets {
        if let Some(folder) = target.ancestors().skip(1).find(|folder| folder.is_dir()) {
            folders
                .entry(folder.to_owned())
                .or_insert(RecursiveMode::NonRecursive);
        }
        if target.is_dir() {
            folders.insert(target.clone(), RecursiveMode::Recursive);
        }
    }

    let handler = move |event: notify::Result<Event>| {
        // After an error, events may have been lost.
        if event.map_or(true, |event| matters(&event, &targets)) {
            *last_change.lock() = Some(Instant::now());
        }
    };
    let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
    let mut backend = notify::recommended_watcher(handler)
        .map_err(|error| WatchError::new(first, io::Error::other(error)))?;
    let mut tree: Option<&Path> = None;
    for (folder, &mode) in &folders {
        // Folders sort before what is in them, and a recursive watch covers that already.
        if tree.is_some_and(|tree| folder.starts_with(tree)) {
            continue;
        }
        if mode == RecursiveMode::Recursive {
            tree = Some(folder);
        }
        backend
            .watch(folder, mode)
            .map_err(|error| WatchError::new(folder, io::Error::other(error)))?;
    }
    Ok(backend)
}

fn matters(event: &Event, targets: &[PathBuf]) -> bool {
    // Loading opens the files, and must not set off another load.
    if matches!(event.kind, EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write)) {
        return false;
    }
    let comes_or_goes = matches!(
        event.kind,
        EventKind::Create(_)
            | EventKind::Remove(_)
            | EventKind::Modify(notify::event::ModifyKind::Name(_))
    );
    let concerns = |path: &Path, target: &Path| match path.strip_prefix(target) {
        Ok(inside) if inside.as_os_str().is_empty() => comes_or_goes || !path.is_dir(),
        Ok(inside) if is_prefab_file(inside) => true,
        // When a folder is moved in or out, no events come for the files in it.
        Ok(inside) => {
            let is_folder = || path.is_dir() || !path.exists() && path.extension().is_none();
            comes_or_goes && is_folder() && !inside.iter().any(is_hidden)
        }
        Err(_) => comes_or_goes && target.starts_with(path),
    };
    event.need_rescan()
        || event
            .paths
            .iter()
            .any(|path| targets.iter().any(|target| concerns(path, target)))
}

/// The system would not watch a path. Needs the feature `watch`.
#[derive(Debug)]
#[non_exhaustive]
pub struct WatchError {
    /// The file or folder.
    pub path: PathBuf,
    /// The system's reason.
    pub cause: io::Error,
}

impl WatchError {
    fn new(path: &Path, cause: io::Error) -> Self {
        Self {
            path: path.to_owned(),
            cause,
        }
    }
}

impl fmt::Display for WatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot watch {}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for WatchError {}
