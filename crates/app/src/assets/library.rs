//! Finding a file by its name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::Dir;
use kumiki_level::Source;
use kumiki_services::{FontId, ImageId, SoundId};

use super::files::{self, File, Kind};
use super::mistakes::{self, Mistakes};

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
pub struct Assets(Arc<Library>);

struct Library {
    source: Source,
    /// `None` if the files are in memory.
    folder: Option<PathBuf>,
    /// Why the folder cannot be read.
    failure: Option<String>,
    /// In order of path.
    files: Vec<File>,
    /// The places in `files` of those that answer to each name.
    names: BTreeMap<String, Vec<usize>>,
    mistakes: Mistakes,
}

/// The files that a call looks among, and what to call one of them.
#[derive(Clone, Copy)]
pub(crate) struct Wanted(&'static str, fn(Kind) -> bool);

impl Wanted {
    pub(crate) const FILE: Self = Self("file", |_| true);
    pub(crate) const FONT: Self = Self("font", |kind| kind == Kind::Font);
    pub(crate) const IMAGE: Self = Self("image", |kind| kind == Kind::Image);
    pub(crate) const MUSIC: Self = Self("music", |kind| kind == Kind::Music);
    pub(crate) const SOUND: Self = Self("sound", |kind| kind == Kind::Sound);
}

impl Assets {
    /// The files in a folder on disk. The runner loads them again when they are saved.
    pub fn folder(folder: impl Into<PathBuf>) -> Self {
        Self::scan(folder.into(), Mistakes::default())
    }

    /// Files held in memory, as pairs of a path and its bytes.
    pub fn from_files<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        let files = Vec::from_iter(files);
        let listed = files.iter().map(|(path, _)| File::new(path.as_ref()));
        let listed = listed.filter(|file| !file.is_hidden()).collect();
        let source = Source::embedded(files);
        Self(Arc::new(Library::new(source, listed, Mistakes::default())))
    }

    fn scan(folder: PathBuf, mistakes: Mistakes) -> Self {
        let listed = files::list(&folder);
        let failure = listed.as_ref().err().map(|error| {
            format!(
                "cannot read the assets in {}: {error}. Put the game's files in that folder, or name \
                 theirs in `embed!`. Only a release build runs without it",
                folder.display()
            )
        });
        Self(Arc::new(Library {
            folder: Some(folder),
            failure,
            ..Library::new(Source::disk(), listed.unwrap_or_default(), mistakes)
        }))
    }

    /// What `kumiki-level` reads the files from, by their [paths](Self::path).
    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The folder that holds them all in the [source](Self::source). It is empty for embedded files.
    pub fn root(&self) -> &Path {
        self.0.folder.as_deref().unwrap_or(Path::new(""))
    }

    /// The path of each file from the [root](Self::root), in order, with `/` on every system.
    pub fn files(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.files.iter().map(|file| file.path.as_str())
    }

    /// Where the [source](Self::source) has a file of any kind. The name may have its extension.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root().join(&self.find(Wanted::FILE, name)?.path))
    }

    /// The bytes of a file of any kind. Read them as the game's data loads, and not in a tick.
    pub fn bytes(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        self.read(self.find(Wanted::FILE, name)?)
    }

    /// A PNG or JPEG image. To draw it, ask [`Draw`](crate::Draw), which also loads it.
    pub fn image(&self, name: &str) -> Option<ImageId> {
        Some(ImageId(self.find(Wanted::IMAGE, name)?.id))
    }

    /// A TrueType or OpenType font.
    pub fn font(&self, name: &str) -> Option<FontId> {
        Some(FontId(self.find(Wanted::FONT, name)?.id))
    }

    /// A sound effect: a WAV, Ogg, MP3 or FLAC file that is not in a folder called `music`.
    pub fn sound(&self, name: &str) -> Option<SoundId> {
        Some(SoundId(self.find(Wanted::SOUND, name)?.id))
    }

    /// The full name of a sound. Unlike its number, that stays the same when files are added.
    pub fn sound_name(&self, sound: SoundId) -> Option<&str> {
        let file = self.all(Kind::Sound).find(|file| file.id == sound.0)?;
        Some(file.name())
    }

    /// Whether there is music of this name, in a folder called `music`. If not, that is a mistake.
    pub fn has_music(&self, name: &str) -> bool {
        self.find(Wanted::MUSIC, name).is_some()
    }

    /// Notes that the game asked for a `kind` of thing, such as a prefab, by a `name` that is not
    /// among the `known` ones.
    ///
    /// The window shows it, a command exits with status 1, and a test's driver panics. The game should
    /// go on without the thing. Making the same mistake again allocates nothing.
    pub fn mistake<'a>(&self, kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) {
        let describe = || mistakes::unknown(kind, name, &Vec::from_iter(known));
        self.0.mistakes.add(kind, name, describe);
    }

    /// Notes any other [mistake](Self::mistake), in words that say what to do.
    pub fn complain(&self, text: impl fmt::Display) {
        let text = text.to_string();
        self.0.mistakes.add("", &text, || text.clone());
    }

    /// Every mistake since the files were last loaded.
    pub fn mistakes(&self) -> Vec<String> {
        self.0.mistakes.texts()
    }

    pub(crate) fn mistake_count(&self) -> usize {
        self.0.mistakes.count()
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.0.failure.as_deref()
    }

    pub(crate) fn watched_folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    pub(crate) fn all(&self, kind: Kind) -> impl Iterator<Item = &File> {
        self.0.files.iter().filter(move |file| file.kind == kind)
    }

    pub(crate) fn read(&self, file: &File) -> Option<Cow<'_, [u8]>> {
        let bytes = self.source().bytes(self.root().join(&file.path));
        let complain = |error| self.complain(format_args!("cannot read {}: {error}", file.path));
        bytes.map_err(complain).ok()
    }

    pub(crate) fn find(&self, Wanted(noun, suits): Wanted, name: &str) -> Option<&File> {
        let Library { files, names, .. } = &*self.0;
        let places = names.get(name).into_iter().flatten();
        let found = places.map(|&place| &files[place]);
        let found = found.filter(|file| suits(file.kind));
        let exact = (found.clone()).filter(|file| file.name() == name || file.path == name);
        if let Some(file) = only(found.clone()).or(only(exact)) {
            return Some(file);
        }
        self.0.mistakes.add(noun, name, || {
            let paths = Vec::from_iter(found.map(|file| file.path.as_str()));
            if paths.is_empty() {
                return mistakes::unknown(noun, name, &self.names_like(name, suits));
            }
            let paths = paths.join(" or ");
            format!("the {noun} `{name}` could be {paths}; give more of its path")
        });
        None
    }

    /// Each file's name, in the form that `name` has: with as many folders, and an extension or none.
    fn names_like(&self, name: &str, suits: fn(Kind) -> bool) -> Vec<&str> {
        let form = |name: &str| (name.matches('/').count(), name.contains('.'));
        let files = self.0.files.iter().filter(|file| suits(file.kind));
        let names = files.map(|file| {
            let alike = file.names().find(|other| form(other) == form(name));
            alike.unwrap_or(file.name())
        });
        names.collect()
    }

    /// The files as they are now, with no mistakes yet. The `images` and `sounds` take the first numbers.
    pub(crate) fn refreshed(&self, images: &[String], sounds: &[String]) -> Self {
        let mistakes = self.0.mistakes.clone();
        mistakes.clear();
        let mut new = match &self.0.folder {
            Some(folder) => Self::scan(folder.clone(), mistakes),
            None => {
                let library = Library::new(self.0.source.clone(), self.0.files.clone(), mistakes);
                Self(Arc::new(library))
            }
        };
        let mut numbers = BTreeMap::new();
        for (wanted, names) in [(Wanted::IMAGE, images), (Wanted::SOUND, sounds)] {
            for (id, name) in (0..).zip(names) {
                numbers.extend(new.find(wanted, name).map(|file| (file.path.clone(), id)));
            }
        }
        let first_free = images.len().max(sounds.len()) as u32;
        let library = Arc::get_mut(&mut new.0).expect("it has no clone yet");
        for file in &mut library.files {
            file.id = *numbers.get(&file.path).unwrap_or(&(first_free + file.id));
        }
        new
    }

    /// Whether a game that was made from `old` has all that it needs: at most, what is only seen or
    /// heard has been saved.
    pub(crate) fn plays_as(&self, old: &Self) -> bool {
        let is_alike = |(new, old): (&File, &File)| match new.kind {
            Kind::Image | Kind::Font | Kind::Sound | Kind::Music => new.path == old.path,
            Kind::Aseprite | Kind::Json | Kind::Other => new == old,
        };
        let (new, old) = (&self.0.files, &old.0.files);
        new.len() == old.len() && new.iter().zip(old).all(is_alike)
    }
}

impl Library {
    fn new(source: Source, mut files: Vec<File>, mistakes: Mistakes) -> Self {
        files.sort_by(|one, other| one.path.cmp(&other.path));
        let mut names = BTreeMap::<String, Vec<usize>>::new();
        for (place, file) in files.iter_mut().enumerate() {
            file.id = place as u32;
            for name in file.names() {
                let places = names.entry(name.to_owned()).or_default();
                // A file with no extension gives each name twice.
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
        Self {
            source,
            folder: None,
            failure: None,
            files,
            names,
            mistakes,
        }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Every file in the folder, at any depth.
impl From<&'static Dir<'static>> for Assets {
    fn from(folder: &'static Dir<'static>) -> Self {
        let (mut folders, mut files) = (vec![folder], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path(), file.contents())));
        }
        Self::from_files(files)
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files()).finish()
    }
}
