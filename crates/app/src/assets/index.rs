//! The files of the assets at one time, and which answers to each name.

use std::collections::BTreeMap;

use kumiki_level::{Aseprite, Loaded, Problem, Problems, Source};

use super::file::{File, Kind};
use super::mistakes;

/// The runner's ticks in a second, which sheets are timed in.
const TICKS_PER_SECOND: u32 = 60;

/// The files that a call looks among, and what to call one of them.
#[derive(Clone, Copy)]
pub(crate) struct Wanted(pub(super) &'static str, fn(Kind) -> bool);

impl Wanted {
    pub(super) const FILE: Self = Self("file", |_| true);
    pub(super) const FONT: Self = Self("font", |kind| kind == Kind::Font);
    pub(super) const IMAGE: Self = Self("image", |kind| kind == Kind::Image);
    pub(super) const MUSIC: Self = Self("music", |kind| kind == Kind::Music);
    pub(super) const SOUND: Self = Self("sound", |kind| kind == Kind::Sound);
    pub(super) const SHEET: Self = Self("sheet", |kind| matches!(kind, Kind::Sheet | Kind::Image));
}

pub(super) struct Index {
    /// In order of path.
    pub(super) files: Vec<File>,
    /// By path.
    pub(super) sheets: BTreeMap<String, Aseprite>,
    pub(super) sheets_fingerprint: u64,
    /// Why the folder or a sheet cannot be read.
    pub(super) problems: Problems,
    /// The places in `files` of those that answer to each name.
    names: BTreeMap<String, Vec<usize>>,
}

impl Index {
    pub(super) fn new(source: &Source) -> Self {
        let listed = source.files();
        let paths = listed.iter().flatten();
        // Tiled saves its session whenever the designer scrolls.
        let paths = paths.filter(|path| path.extension().is_none_or(|it| it != "tiled-session"));
        let mut files = Vec::from_iter(paths.map(|path| File::new(source, path)));
        files.sort_unstable_by(|one, other| one.path.cmp(&other.path));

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

        let sheets = files.iter().filter(|file| file.kind == Kind::Sheet);
        let sheets = Loaded::from_iter(sheets.map(|File { path, .. }| {
            Aseprite::load(source, path, TICKS_PER_SECOND).map(|sheet| (path.clone(), sheet))
        }));
        let mut problems = sheets.problems().clone();
        if let Err(error) = listed {
            let advice = format!(
                "{error}. Put the game's files there, or name their folder in `embed!`. Only a release \
                 build runs without it"
            );
            problems.push(Problem::new("the assets", advice));
        }
        let mut by_path = BTreeMap::new();
        by_path.extend(sheets.partial().iter().cloned());
        Self {
            sheets_fingerprint: sheets.fingerprint(),
            sheets: by_path,
            problems,
            files,
            names,
        }
    }

    /// Gives the named `images` and `sounds` the first numbers, in order.
    pub(super) fn number_first(&mut self, images: &[String], sounds: &[String]) {
        let mut numbers = BTreeMap::new();
        for (wanted, names) in [(Wanted::IMAGE, images), (Wanted::SOUND, sounds)] {
            for (id, name) in (0..).zip(names) {
                numbers.extend(self.find(wanted, name).map(|file| (file.id, id)));
            }
        }
        let first_free = images.len().max(sounds.len()) as u32;
        for file in &mut self.files {
            file.id = *numbers.get(&file.id).unwrap_or(&(first_free + file.id));
        }
    }

    /// The one file that the name can mean. A sheet comes before its own image, and a whole path
    /// before a tail.
    pub(super) fn find(&self, wanted: Wanted, name: &str) -> Option<&File> {
        let found = self.candidates(wanted, name);
        let has_sheet = wanted.0 == Wanted::SHEET.0 && found.clone().any(is_sheet);
        let found = found.filter(|file| !has_sheet || is_sheet(file));
        let whole = (found.clone()).filter(|file| file.name() == name || file.path == name);
        only(found).or(only(whole))
    }

    /// Why [`find`](Self::find) gives nothing.
    pub(super) fn explain(&self, wanted: Wanted, name: &str) -> String {
        let Wanted(noun, suits) = wanted;
        let paths = Vec::from_iter(self.candidates(wanted, name).map(|file| file.path.as_str()));
        if !paths.is_empty() {
            let paths = paths.join(" or ");
            return format!("the {noun} `{name}` could be {paths}; give more of its path");
        }
        if let Some(file) = self.candidates(Wanted::FILE, name).next() {
            let rule = match file.kind {
                Kind::Music | Kind::Sound => ". Music is what lies in a folder called `music`",
                _ => "",
            };
            return format!("{} is no {noun}{rule}", file.path);
        }
        // Each file's name is offered in the form that was asked for.
        let form = |name: &str| (name.matches('/').count(), name.contains('.'));
        let files = self.files.iter().filter(|file| suits(file.kind));
        let known = files.map(|file| {
            let alike = file.names().find(|other| form(other) == form(name));
            alike.unwrap_or(file.name())
        });
        mistakes::unknown(noun, name, &Vec::from_iter(known))
    }

    fn candidates(
        &self,
        wanted: Wanted,
        name: &str,
    ) -> impl Iterator<Item = &File> + Clone + use<'_> {
        let places = self.names.get(name).into_iter().flatten();
        let files = places.map(|&place| &self.files[place]);
        files.filter(move |file| wanted.1(file.kind))
    }

    /// Whether a game that was made from `old` can go on as it is: at most, what is only seen or heard
    /// has been saved.
    pub(super) fn plays_as(&self, old: &Self) -> bool {
        let is_alike = |(new, old): (&File, &File)| match new.kind {
            Kind::Other => new == old,
            _ => new.path == old.path,
        };
        self.sheets_fingerprint == old.sheets_fingerprint
            && self.files.len() == old.files.len()
            && self.files.iter().zip(&old.files).all(is_alike)
    }
}

fn is_sheet(file: &File) -> bool {
    file.kind == Kind::Sheet
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
