//! A game's data, loaded again whenever its files are saved.

use std::fmt;
use std::path::PathBuf;

use crate::{Loaded, Problems};

/// A game's data, loaded again whenever its files are saved. A bad save keeps the last good data.
///
/// It watches whatever the load read from disk, and what [`Loaded::watching`] added. Embedded files
/// are not watched, and nothing is without the feature `watch`, so the same code serves a shipped
/// game and the web.
///
/// ```no_run
/// use kumiki_level::{Catalog, Level, Live, Prefabs, Reload, Source};
///
/// let (source, catalog) = (Source::disk(), Catalog::new());
/// let mut live = Live::new(move || {
///     Prefabs::load(&source, "prefabs", &catalog)
///         .and(|prefabs| Level::load(&source, "stage1.tmx", prefabs))
/// })?;
/// loop {
///     if live.poll() == Some(Reload::Changed) {
///         let (prefabs, level) = live.get();
///         // Carry the game over to them.
///     }
///     // Play a frame.
///     if let Some(errors) = live.errors() {
///         // Draw that text over it.
///     }
/// }
/// # Ok::<(), kumiki_level::Problems>(())
/// ```
pub struct Live<T> {
    load: Box<dyn FnMut() -> Loaded<T>>,
    value: T,
    fingerprint: u64,
    errors: Option<String>,
    #[cfg(feature = "watch")]
    watcher: Option<crate::Watcher>,
}

/// What came of a save, from [`Live::poll`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reload {
    /// A map, tileset, template or prefab file changed, and the data is new.
    Changed,
    /// Those files read as they did, so play need not be disturbed. An image may have changed.
    Same,
    /// The files have mistakes. The data is still that of the last good load.
    Refused(Problems),
}

impl<T> Live<T> {
    /// Calls `load` now, and keeps it to call after each save.
    ///
    /// # Errors
    ///
    /// The problems of this first load. If the system refuses to watch the files, the game is
    /// still worth playing, so that is reported by [`errors`](Self::errors) instead.
    pub fn new(mut load: impl FnMut() -> Loaded<T> + 'static) -> Result<Self, Problems> {
        let loaded = load();
        let files = loaded.on_disk().to_vec();
        let mut live = Self {
            load: Box::new(load),
            fingerprint: loaded.fingerprint(),
            value: loaded.into_result()?,
            errors: None,
            #[cfg(feature = "watch")]
            watcher: None,
        };
        live.errors = live.watch(&files);
        Ok(live)
    }

    /// The data of the last good load.
    pub fn get(&self) -> &T {
        &self.value
    }

    /// The [fingerprint](Loaded::fingerprint) of the last good load.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Text to show the designer, with a line for each mistake, from a bad save until a good one.
    pub fn errors(&self) -> Option<&str> {
        self.errors.as_deref()
    }

    /// Loads again if a file has been saved. Call it every frame: until then, it neither
    /// allocates nor touches the disk.
    pub fn poll(&mut self) -> Option<Reload> {
        self.saved().then(|| self.reload())
    }

    /// Loads again now, whether or not anything has been saved.
    pub fn reload(&mut self) -> Reload {
        let loaded = (self.load)();
        // Even a bad load may name new files, and saving one of those may be what mends it.
        self.errors = self.watch(loaded.on_disk());
        let fingerprint = loaded.fingerprint();
        match loaded.into_result() {
            Ok(value) => {
                self.value = value;
                if std::mem::replace(&mut self.fingerprint, fingerprint) == fingerprint {
                    Reload::Same
                } else {
                    Reload::Changed
                }
            }
            Err(problems) => {
                self.errors = Some(match self.errors.take() {
                    Some(unwatched) => format!("{problems}\n{unwatched}"),
                    None => problems.to_string(),
                });
                Reload::Refused(problems)
            }
        }
    }
}

#[cfg(feature = "watch")]
impl<T> Live<T> {
    fn saved(&mut self) -> bool {
        (self.watcher.as_mut()).is_some_and(|watcher| !watcher.changes().is_empty())
    }

    /// Returns the reason, if it cannot.
    fn watch(&mut self, files: &[PathBuf]) -> Option<String> {
        // A page has no files, and saying so here leaves the watcher out of it.
        if cfg!(all(target_arch = "wasm32", target_os = "unknown")) {
            return None;
        }
        let watching = match &mut self.watcher {
            Some(watcher) => watcher.watch(files),
            None => crate::Watcher::new(files).map(|watcher| self.watcher = Some(watcher)),
        };
        watching
            .err()
            .map(|error| format!("cannot watch the files: {error}"))
    }
}

#[cfg(not(feature = "watch"))]
impl<T> Live<T> {
    fn saved(&self) -> bool {
        false
    }

    fn watch(&self, _: &[PathBuf]) -> Option<String> {
        None
    }
}

impl<T: fmt::Debug> fmt::Debug for Live<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live")
            .field("value", &self.value)
            .field("errors", &self.errors)
            .finish_non_exhaustive()
    }
}
