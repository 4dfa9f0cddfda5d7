//! What the parts of a tile map share while they are made: attributes, properties and images.

use std::collections::HashMap;
use std::path::PathBuf;

use kumiki_services::Color;
use kumiki_tiles::data::Image;

use super::decode;
use crate::setting::{Settings, publish};
use crate::source::normalise;
use crate::tmx::attribute::{COUNT, Kind};
use crate::tmx::{self, Element, Files, Location};
use crate::{Problem, Properties};

/// Tiled saves a colour that is not set as empty text.
pub(super) const COLOR: Kind<Option<Color>> = Kind {
    parse: |text| {
        let digits = text.trim_start_matches('#');
        let number = || u32::from_str_radix(digits, 16).ok();
        let [a, r, g, b] = match digits.len() {
            0 => return Some(None),
            6 => (number()? | 0xff00_0000).to_be_bytes(),
            8 => number()?.to_be_bytes(),
            _ => return None,
        };
        Some(Some(Color::rgba(r, g, b, a)))
    },
    expected: "a colour such as #rrggbb or #aarrggbb",
};

pub(super) struct Builder<'m, 'a, 'b> {
    pub(super) files: &'m mut Files<'a, 'b>,
    /// The file that the elements in hand come from.
    pub(super) location: &'m Location,
    pub(super) images: Vec<Image>,
    /// For each file, the indices of its images, which differ in their transparent colour.
    by_path: HashMap<PathBuf, Vec<usize>>,
}

impl<'m, 'a, 'b> Builder<'m, 'a, 'b> {
    pub(super) fn new(files: &'m mut Files<'a, 'b>, location: &'m Location) -> Self {
        Self {
            files,
            location,
            images: Vec::new(),
            by_path: HashMap::new(),
        }
    }

    pub(super) fn report(&mut self, element: &Element, message: impl Into<String>) {
        let problem = Problem::at(&self.location.path, element.line, message);
        self.files.load.problems.push(problem);
    }

    /// Counts memory against the limit on a load, before it is taken.
    pub(super) fn reserve(&mut self, element: &Element, bytes: u64) -> Result<(), Problem> {
        self.files
            .load
            .count(bytes.try_into().unwrap_or(usize::MAX));
        (self.files.load.check_size())
            .map_err(|message| Problem::at(&self.location.path, element.line, message))
    }

    /// `None` if the attribute is absent, or is invalid and has been reported.
    pub(super) fn get<T>(&mut self, element: &Element, key: &str, kind: Kind<T>) -> Option<T> {
        let value = kind.read(element, key);
        value.map_err(|why| self.report(element, why)).ok()?
    }

    pub(super) fn pair<T: Copy>(
        &mut self,
        element: &Element,
        keys: [&str; 2],
        kind: Kind<T>,
        default: T,
    ) -> [T; 2] {
        keys.map(|key| self.get(element, key, kind).unwrap_or(default))
    }

    /// Properties with the defaults of their owner's class. It fails at the limit on a load.
    pub(super) fn properties(
        &mut self,
        owner: &Element,
        usage: &str,
        class: &str,
        own: &Settings,
    ) -> Result<Properties, Problem> {
        let mut all = own.clone();
        self.files.fill_in(usage, class, &mut all);
        self.reserve(owner, 0)?;
        Ok(publish(&all, self.files.load))
    }

    /// The index of an image, or `None` if none is chosen.
    ///
    /// Tiled goes by the size that the file really has. The stated size stands in for a file that
    /// is not there, since a game that runs with no window needs no images.
    pub(super) fn image(&mut self, image: Option<&tmx::Image>) -> Option<usize> {
        let tmx::Image { element, data } = image?;
        let mut image = Image::new("", self.pair(element, ["width", "height"], COUNT, 0));
        image.transparent = self.get(element, "trans", COLOR).flatten();
        let real = if let Some(source) = element.trimmed("source") {
            image.path = self.location.follow(source).path;
            let twins = self.by_path.entry(normalise(&image.path)).or_default();
            let same = |&&twin: &&usize| self.images[twin].transparent == image.transparent;
            if let Some(&twin) = twins.iter().take(TWINS).find(same) {
                return Some(twin);
            }
            twins.push(self.images.len());
            self.files.load.files.push(image.path.clone());
            self.files.load.source.image_size(&image.path)
        } else if data.trim().is_empty() {
            return None;
        } else {
            let bytes = decode::base64(data);
            let bytes = bytes.map_err(|why| self.report(element, format!("the image {why}")));
            imagesize::blob_size(image.embedded.insert(bytes.ok()?)).ok()
        };
        if let Some(real) = real {
            image.size = [real.width, real.height].map(|n| n.try_into().unwrap_or(u32::MAX));
        }
        self.images.push(image);
        Some(self.images.len() - 1)
    }
}

/// How many transparent colours of one file are searched, which keeps the search from being quadratic.
const TWINS: usize = 16;
