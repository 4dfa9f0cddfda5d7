//! The outcome of a load, and the books that are kept while it runs.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::{Problem, Problems, Source, limits};

/// What a load produced, what was wrong, and which files it depends on.
///
/// A load carries on past mistakes, so that one run finds them all. Only
/// [`into_result`](Self::into_result) gives a value that is fit to play.
#[derive(Clone, Debug)]
#[must_use = "a load may have found problems"]
pub struct Loaded<T> {
    value: T,
    problems: Problems,
    files: Vec<PathBuf>,
    /// Where those of `files` that are not embedded are.
    on_disk: Vec<PathBuf>,
    fingerprint: u64,
    legible: bool,
}

impl<T> Loaded<T> {
    /// A value that was read from no file, to [join](Self::and) to loads or stand for one.
    pub fn new(value: T) -> Self {
        Self {
            value,
            problems: Problems::new(),
            files: Vec::new(),
            on_disk: Vec::new(),
            fingerprint: 0,
            legible: true,
        }
    }

    /// The value, if nothing was wrong.
    ///
    /// # Errors
    ///
    /// Every problem found, with those added by [`check`](Self::check).
    pub fn into_result(self) -> Result<T, Problems> {
        if self.problems.is_empty() {
            Ok(self.value)
        } else {
            Err(self.problems)
        }
    }

    /// As much as could be read, whatever was wrong; parts at fault are left out.
    ///
    /// Load a level against partial prefabs to have its own problems listed in the same run.
    pub fn partial(&self) -> &T {
        &self.value
    }

    /// Applies the game's own rules to the [`partial`](Self::partial) value.
    ///
    /// `rules` does not run if the map or a prefab file could not be read at all, since whatever
    /// it reported would only follow from that.
    pub fn check(mut self, rules: impl FnOnce(&T, &mut Problems)) -> Self {
        if self.legible {
            rules(&self.value, &mut self.problems);
        }
        self
    }

    /// The problems so far.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// Every file that the load read or looked for, and the prefab folder if there is one.
    ///
    /// After a load from disk, good or bad, these are the files to watch.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A hash of the text of every file read, to tell whether a recording was made with this data.
    ///
    /// It is the same on every platform, from any [`Source`] or folder, and with any line endings
    /// or byte-order mark. Any other edit changes it. It is no defence against forgery.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Adds a second load, which may use the [`partial`](Self::partial) value of this one.
    ///
    /// The result has the problems and files of both, and a fingerprint that covers both. Several
    /// loads of one kind are joined by `collect`.
    ///
    /// ```
    /// use kumiki_level::{Catalog, Level, Loaded, Prefabs, Source};
    ///
    /// fn load(source: &Source) -> Loaded<(Prefabs, Vec<Level>)> {
    ///     Prefabs::load(source, "prefabs", &Catalog::new()).and(|prefabs| {
    ///         let rooms = ["cave.tmx", "peak.tmx"].iter();
    ///         rooms.map(|room| Level::load(source, room, prefabs)).collect()
    ///     })
    /// }
    ///
    /// let source = Source::embedded([("prefabs/a.toml", b"["), ("cave.tmx", b" ")]);
    /// assert_eq!(load(&source).problems().len(), 3);
    /// ```
    pub fn and<U>(self, next: impl FnOnce(&T) -> Loaded<U>) -> Loaded<(T, U)> {
        let next = next(&self.value);
        self.join(next)
    }

    /// Converts the value. `convert` also runs on a [`partial`](Self::partial) one, so it must
    /// not count on the checks having passed.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Loaded<U> {
        Loaded {
            value: convert(self.value),
            problems: self.problems,
            files: self.files,
            on_disk: self.on_disk,
            fingerprint: self.fingerprint,
            legible: self.legible,
        }
    }

    /// Adds a file or folder of the game's own to those that [`Live`](crate::Live) watches. It is
    /// not read, and does not enter the fingerprint, so this suits art and sound.
    pub fn watching(mut self, source: &Source, path: impl AsRef<Path>) -> Self {
        self.on_disk.extend(source.on_disk(&path));
        self.files.push(path.as_ref().to_owned());
        self
    }

    fn join<U>(mut self, other: Loaded<U>) -> Loaded<(T, U)> {
        self.problems.extend(other.problems);
        self.files.extend(other.files);
        self.on_disk.extend(other.on_disk);
        self.fingerprint = self.fingerprint.rotate_left(1) ^ other.fingerprint;
        self.legible &= other.legible;
        self.map(|first| (first, other.value))
    }

    pub(crate) fn on_disk(&self) -> &[PathBuf] {
        &self.on_disk
    }
}

impl Loaded<String> {
    /// Reads a text file of the game's own, such as its dialogue. Like a map, it is watched, and
    /// enters the fingerprint.
    pub fn text(source: &Source, path: impl AsRef<Path>) -> Self {
        let mut load = Load::new(source);
        let text = load.read(path.as_ref(), limits::LOAD_BYTES);
        let text = text.map_err(|problem| load.problems.push(problem)).ok();
        let legible = text.is_some();
        load.finish(text.unwrap_or_default(), legible)
    }
}

/// Joins loads, as [`Loaded::and`] does. One load alone keeps its fingerprint.
impl<T> FromIterator<Loaded<T>> for Loaded<Vec<T>> {
    fn from_iter<I: IntoIterator<Item = Loaded<T>>>(loads: I) -> Self {
        loads.into_iter().fold(Self::new(Vec::new()), |all, next| {
            all.join(next).map(|(mut values, value)| {
                values.push(value);
                values
            })
        })
    }
}

/// A load in progress.
pub(crate) struct Load<'a> {
    pub(crate) source: &'a Source,
    pub(crate) problems: Problems,
    pub(crate) files: Vec<PathBuf>,
    fingerprint: u64,
    bytes: usize,
    /// How many of `files` are files that count against the limit, and not the prefab folder.
    opened: usize,
}

// FNV-1a: unlike std's hasher, it is fixed for good.
const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;
/// Never part of UTF-8, so it keeps one file's text apart from the next.
const END_OF_FILE: u8 = 0xff;

impl<'a> Load<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        let (problems, files) = Default::default();
        Self {
            source,
            problems,
            files,
            fingerprint: FNV_BASIS,
            bytes: 0,
            opened: 0,
        }
    }

    /// The bytes of a file, which do not enter the fingerprint.
    pub(crate) fn bytes(&mut self, path: &Path, limit: usize) -> Result<Cow<'a, [u8]>, Problem> {
        let problem = |why: String| Problem::new(path, format!("cannot be read: {why}"));
        if self.opened == limits::FILES {
            return Err(problem(format!(
                "one load is limited to {} files",
                limits::FILES
            )));
        }
        self.opened += 1;
        self.files.push(path.to_owned());
        self.check_size().map_err(problem)?;
        let bytes = self.source.read(path, limit);
        let bytes = bytes.map_err(|error| problem(error.to_string()))?;
        self.count(bytes.len());
        self.check_size().map_err(problem)?;
        Ok(bytes)
    }

    /// The text of a file, without a byte-order mark and with `\n` for `\r\n`.
    pub(crate) fn unmarked_text(&mut self, path: &Path, limit: usize) -> Result<String, Problem> {
        let bytes = self.bytes(path, limit)?;
        let text = str::from_utf8(&bytes).map_err(|_| {
            Problem::new(
                path,
                "cannot be read: it is not UTF-8 text; save it as UTF-8",
            )
        })?;
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// As [`unmarked_text`](Self::unmarked_text), and the text enters the fingerprint.
    pub(crate) fn read(&mut self, path: &Path, limit: usize) -> Result<String, Problem> {
        let text = self.unmarked_text(path, limit)?;
        self.mark_text(&text);
        Ok(text)
    }

    /// Puts text into the fingerprint.
    pub(crate) fn mark_text(&mut self, text: &str) {
        self.mark(text.bytes());
    }

    /// Puts numbers into the fingerprint.
    #[cfg(feature = "sheets")]
    pub(crate) fn mark_numbers(&mut self, numbers: impl IntoIterator<Item = impl Into<u64>>) {
        self.mark(
            numbers
                .into_iter()
                .flat_map(|number| number.into().to_le_bytes()),
        );
    }

    fn mark(&mut self, bytes: impl Iterator<Item = u8>) {
        for byte in bytes.chain([END_OF_FILE]) {
            self.fingerprint = (self.fingerprint ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }

    /// Counts data against the limit for the whole load. Reuse lets a small file ask for a lot.
    pub(crate) fn count(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    pub(crate) fn check_size(&self) -> Result<(), String> {
        if self.bytes <= limits::LOAD_BYTES {
            return Ok(());
        }
        Err(format!(
            "one load is limited to {} MiB, counting whatever is inherited each time it is used",
            limits::LOAD_BYTES / limits::MIB
        ))
    }

    pub(crate) fn finish<T>(self, value: T, legible: bool) -> Loaded<T> {
        let Self {
            source,
            mut problems,
            files,
            fingerprint,
            ..
        } = self;
        problems.sort();
        Loaded {
            value,
            problems,
            on_disk: Vec::from_iter(files.iter().filter_map(|file| source.on_disk(file))),
            files,
            fingerprint,
            legible,
        }
    }
}
