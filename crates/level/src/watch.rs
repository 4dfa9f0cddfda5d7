//! Notices when files are saved, by looking at them a few times a second.
//!
//! The system's own notifications would be quicker, but none come from most network drives, from
//! Windows's folders under WSL, or from a folder that a container shares.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{fmt, fs, io, mem, thread};

use crate::Source;
use crate::source::walk;

/// The least time between two looks.
const PAUSE: Duration = Duration::from_millis(100);
/// A pause is also this many times as long as a look, so that a slow disk is not kept busy.
const IDLE: u32 = 9;
/// The looks for which a file that is still being written holds back the changes to others.
const PATIENCE: u32 = 10;
/// Some disks keep times to two seconds, so a second save may change neither time nor length.
const COARSE: Duration = Duration::from_secs(3);

/// Tells a game which of its files were saved, on any kind of disk. Needs the feature `watch`.
///
/// [`Live`](crate::Live) does the loading too. A thread does the looking, and ends with the watcher.
///
/// It looks up to ten times a second, and less often if that is slow.
///
/// ```no_run
/// use kumiki_level::{ChangeKind, Source, Watcher};
///
/// let assets = Source::folder("assets");
/// let mut watcher = Watcher::of(&assets)?;
/// loop {
///     for change in watcher.changes() {
///         if change.kind != ChangeKind::Removed {
///             let bytes = assets.bytes(&change.path)?;
///         }
///     }
///     // Play a frame.
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Watcher {
    /// What the paths of changes start at.
    root: PathBuf,
    /// `None` while there is nothing to watch.
    shared: Option<Arc<Shared>>,
}

/// Something that happened to a file, from [`Watcher::changes`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The file, as the [`Source`] names it or as its path was given.
    pub path: PathBuf,
    /// What happened.
    pub kind: ChangeKind,
}

/// What happened to a file. One that is renamed is removed, and added under its new name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// It was not there before.
    Added,
    /// It was saved, in place or by renaming another over it.
    Changed,
    /// It is gone.
    Removed,
}

/// There are two locks, so that a frame never waits for the disk.
#[derive(Default)]
struct Shared {
    files: Mutex<Files>,
    /// For each file that changed, whether it was there before and whether it is now.
    unreported: Mutex<BTreeMap<PathBuf, [bool; 2]>>,
}

impl Watcher {
    /// Watches every one of a source's [`files`](Source::files), and those that are added later.
    /// An embedded source never changes and takes no thread, so the same code serves the web.
    ///
    /// # Errors
    ///
    /// As for [`watch`](Self::watch).
    pub fn of(source: &Source) -> io::Result<Self> {
        let mut watcher = Self::new(source.on_disk(""))?;
        watcher.root = source.on_disk("").unwrap_or_default();
        Ok(watcher)
    }

    /// Watches these files, which need not exist yet, and all that is in these folders.
    ///
    /// # Errors
    ///
    /// As for [`watch`](Self::watch).
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let mut watcher = Self {
            root: PathBuf::new(),
            shared: None,
        };
        watcher.watch(paths)?;
        Ok(watcher)
    }

    /// Watches these paths instead. A change to one that was watched before is not lost.
    ///
    /// # Errors
    ///
    /// If a folder cannot be listed, or no thread can be started. The old paths are still watched.
    pub fn watch(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<()> {
        let paths = BTreeSet::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned()));
        let shared = match &self.shared {
            Some(shared) => shared,
            None if paths.is_empty() => return Ok(()),
            None => self.shared.insert(start()?),
        };
        lock(&shared.files).watch(paths)
    }

    /// What has happened since the last call, in order of path, once the writing is over.
    ///
    /// Call it every frame: it never touches the disk, and allocates only if there is a change.
    pub fn changes(&mut self) -> Vec<Change> {
        let Some(shared) = &self.shared else {
            return Vec::new();
        };
        let unreported = mem::take(&mut *lock(&shared.unreported));
        let changes = unreported.into_iter().filter_map(|(path, exists)| {
            let kind = match exists {
                [false, true] => ChangeKind::Added,
                [true, true] => ChangeKind::Changed,
                [true, false] => ChangeKind::Removed,
                [false, false] => return None,
            };
            let path = path.strip_prefix(&self.root).unwrap_or(&path).to_owned();
            Some(Change { path, kind })
        });
        changes.collect()
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start() -> io::Result<Arc<Shared>> {
    let shared = Arc::new(Shared::default());
    // On some systems a mutex allocates when it is first locked.
    drop(lock(&shared.unreported));
    let weak = Arc::downgrade(&shared);
    let builder = thread::Builder::new().name("kumiki watcher".to_owned());
    builder.spawn(move || {
        while let Some(shared) = weak.upgrade() {
            let began = Instant::now();
            let settled = lock(&shared.files).look_again();
            let mut unreported = lock(&shared.unreported);
            for (path, [was, is]) in settled {
                unreported.entry(path).or_insert([was, is])[1] = is;
            }
            drop(unreported);
            thread::sleep(PAUSE.max(began.elapsed() * IDLE));
        }
    })?;
    Ok(shared)
}

#[derive(Default)]
struct Files {
    paths: BTreeSet<PathBuf>,
    seen: BTreeMap<PathBuf, Version>,
    /// The files that have changed, and whether each was there before.
    settling: BTreeMap<PathBuf, bool>,
    /// The looks since the first of those changed.
    waited: u32,
}

impl Files {
    fn watch(&mut self, paths: BTreeSet<PathBuf>) -> io::Result<()> {
        let is_in = |paths: &BTreeSet<PathBuf>, file: &Path| {
            file.ancestors().any(|path| paths.contains(path))
        };
        let mut seen = look(paths.difference(&self.paths), &BTreeMap::new())?;
        seen.retain(|file, _| !is_in(&self.paths, file));
        seen.append(&mut self.seen);
        seen.retain(|file, _| is_in(&paths, file));
        (self.seen, self.paths) = (seen, paths);
        Ok(())
    }

    /// The files that have changed and come to rest: whether each was there, and whether it is.
    fn look_again(&mut self) -> Vec<(PathBuf, [bool; 2])> {
        // A drive that does not answer for a while has not lost its files.
        let Ok(now) = look(&self.paths, &self.seen) else {
            return Vec::new();
        };
        let before = mem::replace(&mut self.seen, now);
        let moving: BTreeSet<_> = (before.keys().chain(self.seen.keys()))
            .filter(|file| match (before.get(*file), self.seen.get(*file)) {
                (Some(old), Some(new)) => new.differs_from(old),
                _ => true,
            })
            .collect();
        for &file in &moving {
            (self.settling.entry(file.clone())).or_insert(before.contains_key(file));
        }
        // A save is several writes, perhaps to several files, and is over when they have all stopped.
        self.waited += 1;
        if !moving.is_empty() && self.waited < PATIENCE {
            return Vec::new();
        }
        self.waited = 0;
        let settled = self
            .settling
            .extract_if(.., |file, _| !moving.contains(file));
        let settled = settled.map(|(file, was)| {
            let is = self.seen.contains_key(&file);
            (file, [was, is])
        });
        settled.collect()
    }
}

fn look<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    before: &BTreeMap<PathBuf, Version>,
) -> io::Result<BTreeMap<PathBuf, Version>> {
    let mut files = Vec::new();
    for path in paths {
        match walk(path)? {
            Some(inside) => files.extend(inside.iter().map(|file| path.join(file))),
            None => files.push(path.clone()),
        }
    }
    let versions = files.into_iter().filter_map(|file| {
        let version = Version::of(&file, before.get(&file))?;
        Some((file, version))
    });
    Ok(versions.collect())
}

/// What tells one save of a file from the next.
#[derive(Clone, Copy)]
struct Version {
    length_and_time: (u64, Option<SystemTime>),
    /// While they are new: when they were first seen, and a hash of the contents.
    fresh: Option<(Instant, u64)>,
}

impl Version {
    fn of(file: &Path, before: Option<&Self>) -> Option<Self> {
        let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
        let length_and_time = (metadata.len(), metadata.modified().ok());
        let since = match before {
            Some(old) if old.length_and_time == length_and_time => old.fresh.map(|fresh| fresh.0),
            // The disk's clock need not agree with ours, so any change counts as new.
            Some(_) => Some(Instant::now()),
            None => {
                let age = length_and_time.1.and_then(|time| time.elapsed().ok());
                age.is_none_or(|age| age < COARSE).then(Instant::now)
            }
        };
        let fresh = since.filter(|since| since.elapsed() < COARSE).map(|since| {
            let mut hasher = DefaultHasher::new();
            Source::disk().bytes(file).ok().hash(&mut hasher);
            (since, hasher.finish())
        });
        Some(Self {
            length_and_time,
            fresh,
        })
    }

    fn differs_from(&self, old: &Self) -> bool {
        let hashes = self.fresh.zip(old.fresh);
        self.length_and_time != old.length_and_time
            || hashes.is_some_and(|(new, old)| new.1 != old.1)
    }
}
