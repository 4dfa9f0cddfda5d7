//! Sprites from Aseprite: its own files, and the JSON sheets that it exports.

#[cfg(feature = "aseprite")]
mod binary;
mod json;
mod model;
mod timing;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use kumiki_services::{Animation, Bounds, ImageData, ImageId, Sprite};

use crate::loaded::Load;
use crate::source::has_extension;
use crate::{Loaded, Problem, Source, limits};
use model::{Document, Picture, Slice};
use timing::Timing;

pub use model::Frame;

/// The frames, tags and slices of a sprite made in Aseprite. Cheap to clone.
///
/// It holds no state: a game keeps a count of ticks, and asks which frame that is. Only loading
/// allocates, and only the image needs a window.
///
/// ```no_run
/// use kumiki_level::{Aseprite, Source};
/// use kumiki_services::{Canvas, ImageId, RecordingCanvas};
///
/// let hero = Aseprite::load(&Source::folder("assets"), "hero.aseprite", 60).into_result()?;
/// let (feet, faces_left, ticks) = ([40.0, 90.0], true, 14);
///
/// // In a tick:
/// let strike = hero.animation("strike").unwrap();
/// let frame = strike.frame(ticks);
/// let blade = hero.slice("blade", frame, feet, [faces_left, false]);
///
/// // In a window:
/// # let canvas = &mut RecordingCanvas::default();
/// canvas.load_image(ImageId(0), hero.image())?;
/// canvas.sprite(hero.sprite(ImageId(0), frame, feet).flipped(faces_left, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Aseprite(Arc<Sheet>);

struct Sheet {
    document: Document,
    /// That of all the frames.
    whole: Timing,
    /// One for each of the document's tags.
    tagged: Vec<Timing>,
    /// One for each frame.
    pivots: Vec<[f32; 2]>,
}

impl Aseprite {
    /// Reads a `.json` sheet with its image or, with the feature `aseprite`, an `.aseprite` or
    /// `.ase` file. Durations become whole ticks, at least one for each frame.
    ///
    /// The [fingerprint](Loaded::fingerprint) covers timing, pivots and slices. It leaves out the
    /// pixels, so that painting never spoils a recording.
    pub fn load(source: &Source, path: impl AsRef<Path>, ticks_per_second: u32) -> Loaded<Self> {
        let path = path.as_ref();
        let mut load = Load::new(source);
        let document = read(&mut load, path).and_then(|document| {
            document.check().map_err(|why| Problem::new(path, why))?;
            Ok(document)
        });
        let document = document.map_err(|problem| load.problems.push(problem)).ok();
        let legible = document.is_some();
        let sheet = Sheet::new(document.unwrap_or_default(), ticks_per_second);
        sheet.mark(&mut load);
        load.finish(Self(Arc::new(sheet)), legible)
    }

    /// Whether a file is one to [`load`](Self::load): it is named `.aseprite` or `.ase`, or it is
    /// JSON that lists frames as Aseprite does.
    pub fn is_sheet(source: &Source, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let is_json_sheet = || source.bytes(path).is_ok_and(|bytes| json::is_sheet(&bytes));
        has_extension(path, "aseprite")
            || has_extension(path, "ase")
            || has_extension(path, "json") && is_json_sheet()
    }

    /// The names of the tags, in the file's order.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.document.tags.iter().map(|tag| tag.name.as_str())
    }

    /// The first tag of this name, in its direction. It loops, unless the tag has a count of repeats.
    pub fn animation(&self, tag: &str) -> Option<Animation<'_>> {
        let index = self.tags().position(|name| name == tag)?;
        Some(self.0.tagged[index].animation())
    }

    /// A loop of every frame, for a sprite that needs no tags.
    pub fn all_frames(&self) -> Animation<'_> {
        self.0.whole.animation()
    }

    /// The frames, counted from 0 as an [`Animation`] counts them.
    pub fn frames(&self) -> &[Frame] {
        &self.0.document.frames
    }

    /// The point by which a frame is placed and flipped, in pixels from its top left corner.
    ///
    /// It is the pivot of the slice called `pivot`, or that slice's centre. With no such slice it
    /// is the pivot of the first slice that has one, or else the centre of the frame.
    pub fn pivot(&self, frame: u32) -> [f32; 2] {
        (self.0.pivots.get(frame as usize).copied()).unwrap_or_default()
    }

    /// The names of the slices, in the file's order. Several may have one name.
    pub fn slice_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (self.0.document.slices.iter()).map(|slice| slice.name.as_str())
    }

    /// Where a slice is when the frame's pivot is `at`, and the frame is mirrored left to right
    /// and top to bottom as `flipped` says. `None` if that frame has no such slice.
    pub fn slice(
        &self,
        name: &str,
        frame: u32,
        at: impl Into<[f32; 2]>,
        flipped: [bool; 2],
    ) -> Option<Bounds> {
        let mut slices = self.slices(frame, at, flipped);
        slices.find_map(|(other, bounds)| (other == name).then_some(bounds))
    }

    /// Every slice of a frame with its name, placed as [`slice`](Self::slice) places one.
    pub fn slices(
        &self,
        frame: u32,
        at: impl Into<[f32; 2]>,
        flipped: [bool; 2],
    ) -> impl Iterator<Item = (&str, Bounds)> {
        let (at, pivot) = (at.into(), self.pivot(frame));
        self.0.document.slices.iter().filter_map(move |slice| {
            let key = slice.key(frame)?;
            let [x, y] = [0, 1].map(|axis| {
                let near = key.min[axis] as f32 - pivot[axis];
                let far = near + key.size[axis] as f32;
                let sides = if flipped[axis] {
                    [-far, -near]
                } else {
                    [near, far]
                };
                sides.map(|side| at[axis] + side)
            });
            let bounds = Bounds {
                min: [x[0], y[0]],
                max: [x[1], y[1]],
            };
            Some((slice.name.as_str(), bounds))
        })
    }

    /// The one image that holds every frame, for `Canvas::load_image`. Its pixels stay sharp.
    pub fn image(&self) -> ImageData<'_> {
        match &self.0.document.picture {
            Picture::File(bytes) => ImageData::file(bytes),
            Picture::Rgba(size, bytes) => ImageData::rgba(*size, bytes),
        }
        .nearest()
    }

    /// A frame with its pivot `at` a place, about which the sprite also flips and turns. `image`
    /// is the id that [`image`](Self::image) was loaded under. A frame past the end draws nothing.
    pub fn sprite(&self, image: ImageId, frame: u32, at: impl Into<[f32; 2]>) -> Sprite {
        let shown = self.frames().get(frame as usize).unwrap_or(&Frame::EMPTY);
        let size = [shown.region.width, shown.region.height].map(f32::from);
        let pivot = self.pivot(frame);
        let pivot =
            [0, 1].map(|axis| (pivot[axis] - f32::from(shown.offset[axis])) / size[axis].max(1.0));
        Sprite::new(image, at, size)
            .region(shown.region)
            .pivot(pivot)
    }
}

impl fmt::Debug for Aseprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Aseprite")
            .field("frames", &self.frames().len())
            .field("tags", &Vec::from_iter(self.tags()))
            .field("slices", &Vec::from_iter(self.slice_names()))
            .finish()
    }
}

impl Sheet {
    fn new(document: Document, ticks_per_second: u32) -> Self {
        let Document {
            frames,
            tags,
            slices,
            ..
        } = &document;
        let tagged = tags
            .iter()
            .map(|tag| Timing::of_tag(tag, frames, ticks_per_second));
        let pivots = (0..)
            .zip(frames)
            .map(|(index, frame)| pivot(slices, index, frame));
        Self {
            whole: Timing::of_all(frames, ticks_per_second),
            tagged: tagged.collect(),
            pivots: pivots.collect(),
            document,
        }
    }

    /// Puts all that a tick can ask for into the fingerprint.
    fn mark(&self, load: &mut Load<'_>) {
        self.whole.mark(load);
        for (tag, timing) in self.document.tags.iter().zip(&self.tagged) {
            load.mark_text(&tag.name);
            timing.mark(load);
        }
        load.mark_numbers(self.pivots.as_flattened().iter().map(|n| n.to_bits()));
        for slice in &self.document.slices {
            load.mark_text(&slice.name);
            load.mark_numbers(slice.keys.iter().flat_map(|key| {
                let [x, y] = key.min.map(i32::cast_unsigned);
                [key.frame, x, y, key.size[0], key.size[1]]
            }));
        }
    }
}

fn pivot(slices: &[Slice], index: u32, frame: &Frame) -> [f32; 2] {
    let named = slices
        .iter()
        .filter(|slice| slice.name.eq_ignore_ascii_case("pivot"));
    let named = named.filter_map(|slice| slice.key(index));
    let others = slices.iter().filter_map(|slice| slice.key(index));
    match named.chain(others.filter(|key| key.pivot.is_some())).next() {
        Some(key) => [0, 1].map(|axis| {
            let middle = key.size[axis] as f32 / 2.0;
            key.min[axis] as f32 + key.pivot.map_or(middle, |pivot| pivot[axis] as f32)
        }),
        None => frame.size.map(|length| f32::from(length) / 2.0),
    }
}

fn read(load: &mut Load<'_>, path: &Path) -> Result<Document, Problem> {
    if has_extension(path, "json") {
        return json::read(load, path);
    }
    let bytes = load.bytes(path, limits::SPRITE_FILE_BYTES)?;
    read_binary(&bytes).map_err(|why| Problem::new(path, why))
}

#[cfg(feature = "aseprite")]
use binary::read as read_binary;

#[cfg(not(feature = "aseprite"))]
fn read_binary(_: &[u8]) -> Result<Document, String> {
    Err("turn on the feature `aseprite` to read this file, or export a JSON sheet".to_owned())
}
