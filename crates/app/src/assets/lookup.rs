//! Finding a file by its name.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use kumiki_level::{Problems, Source};
use kumiki_services::{FontId, ImageId, SoundId};

use super::file::{File, Kind};
use super::index::{Index, Wanted};
use super::mistakes::Mistakes;
use super::sheet::Sheet;

/// A game's files, found by name. [`embed!`](crate::embed) makes one, and a clone costs nothing.
///
/// A name is a file's path without its extension, or any tail of that which no other file of its kind
/// has: `"coin"` finds `sound/coin.ogg`. Finding one allocates nothing.
///
/// A wrong name gives `None`, and is kept as a [mistake](Self::mistake) with the nearest right one.
///
/// ```
/// let assets = kumiki_app::Assets::from_files([("sound/coin.ogg", b"")]);
/// assert!(assets.sound("coin").is_some());
///
/// assert!(assets.sound("coyn").is_none());
/// assert_eq!(assets.mistakes(), ["there is no sound `coyn`; did you mean `coin`?"]);
/// ```
#[derive(Clone)]
pub struct Assets {
    source: Source,
    /// Made when it is first needed.
    index: Arc<OnceLock<Index>>,
    mistakes: Mistakes,
}

impl Assets {
    /// The files of any source.
    pub fn new(source: Source) -> Self {
        Self {
            source,
            index: Arc::default(),
            mistakes: Mistakes::default(),
        }
    }

    /// The files in a folder on disk. The runner loads them again when they are saved.
    pub fn folder(folder: impl AsRef<Path>) -> Self {
        Self::new(Source::folder(folder))
    }

    /// Files held in memory, as pairs of a path and its bytes.
    pub fn from_files<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        Self::new(Source::embedded(files))
    }

    /// What `kumiki-level` reads the files from, by their [paths](Self::path).
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The path of each file, in order, with `/` on every system.
    pub fn files(&self) -> impl Iterator<Item = &str> + Clone {
        self.index().files.iter().map(|file| file.path.as_str())
    }

    /// The path of a file of any kind. The name may have its extension.
    pub fn path(&self, name: &str) -> Option<&Path> {
        Some(Path::new(&self.find(Wanted::FILE, name)?.path))
    }

    /// The bytes of a file of any kind. Read them as the game's data loads, and not in a tick.
    pub fn bytes(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        self.read(self.find(Wanted::FILE, name)?)
    }

    /// A PNG or JPEG image. To draw it, ask [`Draw`](crate::Draw), which also loads it.
    pub fn image(&self, name: &str) -> Option<ImageId> {
        Some(ImageId(self.find(Wanted::IMAGE, name)?.id))
    }

    /// The frames of a sprite, with their timing and slices.
    pub fn sheet(&self, name: &str) -> Option<Sheet<'_>> {
        Some(self.sheet_in(self.find(Wanted::SHEET, name)?))
    }

    /// A hash of the timing, pivots and slices of every sheet, for the `Origin` of a game whose ticks
    /// read them.
    pub fn sheets_fingerprint(&self) -> u64 {
        self.index().sheets_fingerprint
    }

    /// A TrueType or OpenType font.
    pub fn font(&self, name: &str) -> Option<FontId> {
        Some(FontId(self.find(Wanted::FONT, name)?.id))
    }

    /// A sound effect: a WAV, Ogg, MP3 or FLAC file that is not in a folder called `music`.
    pub fn sound(&self, name: &str) -> Option<SoundId> {
        Some(SoundId(self.find(Wanted::SOUND, name)?.id))
    }

    /// Whether there is music of this name, in a folder called `music`. If not, that is a mistake.
    pub fn has_music(&self, name: &str) -> bool {
        self.music(name).is_some()
    }

    /// Notes that the game asked for a `kind` of thing, such as a prefab, by a `name` that is not
    /// among the `known` ones.
    ///
    /// The window shows it, a command exits with status 1, and a test's driver panics. The game should
    /// go on without the thing. Making the same mistake again allocates nothing.
    pub fn mistake<'a>(&self, kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) {
        self.mistakes.add_unknown(kind, name, known);
    }

    /// Notes any other [mistake](Self::mistake), in words that say what to do.
    pub fn complain(&self, text: impl fmt::Display) {
        let text = text.to_string();
        self.mistakes.add("", &text, || text.clone());
    }

    /// Does `look_up`, and says whose are the mistakes that it makes.
    pub(crate) fn blaming(&self, whose: impl Fn() -> String, look_up: impl FnOnce()) {
        let before = self.mistakes.count();
        look_up();
        self.mistakes.blame_since(before, whose);
    }

    /// Every mistake since the files were last loaded.
    pub fn mistakes(&self) -> Vec<String> {
        self.mistakes.texts()
    }

    /// The mistakes since the last call.
    #[cfg(feature = "explore")]
    pub(crate) fn take_mistakes(&self) -> Vec<String> {
        let mistakes = self.mistakes();
        if !mistakes.is_empty() {
            self.mistakes.clear();
        }
        mistakes
    }

    pub(crate) fn mistake_count(&self) -> usize {
        self.mistakes.count()
    }

    pub(crate) fn problems(&self) -> &Problems {
        &self.index().problems
    }

    pub(crate) fn music(&self, name: &str) -> Option<&File> {
        self.find(Wanted::MUSIC, name)
    }

    pub(crate) fn all(&self, kind: Kind) -> impl Iterator<Item = &File> {
        let files = self.index().files.iter();
        files.filter(move |file| file.kind == kind)
    }

    pub(crate) fn read(&self, file: &File) -> Option<Cow<'_, [u8]>> {
        let complain = |error| self.complain(format_args!("cannot read {}: {error}", file.path));
        self.source.bytes(&file.path).map_err(complain).ok()
    }

    /// The files as they are now, with no mistakes yet. The `images` and `sounds` take the first numbers.
    pub(crate) fn refreshed(&self, images: &[String], sounds: &[String]) -> Self {
        let mut index = Index::new(&self.source);
        index.number_first(images, sounds);
        self.mistakes.clear();
        let new = Self {
            index: Arc::new(index.into()),
            ..self.clone()
        };
        for name in sounds {
            new.sound(name);
        }
        new
    }

    pub(crate) fn plays_as(&self, old: &Self) -> bool {
        self.index().plays_as(old.index())
    }

    pub(super) fn sheet_in(&self, file: &File) -> Sheet<'_> {
        Sheet {
            aseprite: self.index().sheets.get(&file.path),
            mistakes: &self.mistakes,
        }
    }

    pub(super) fn find(&self, wanted: Wanted, name: &str) -> Option<&File> {
        let found = self.index().find(wanted, name);
        if found.is_none() {
            let explain = || self.index().explain(wanted, name);
            self.mistakes.add(wanted.0, name, explain);
        }
        found
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.source))
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Assets").field(&self.source).finish()
    }
}
