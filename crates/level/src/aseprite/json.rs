//! Reads the JSON that Export Sprite Sheet writes, as an array or a hash.

use std::fmt;
use std::path::{Path, PathBuf};

use kumiki_services::{ImageData, Region};
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::model::{self, Document, Frame, Key, Picture};
use crate::loaded::Load;
use crate::tmx::attribute;
use crate::{Problem, hint, limits};

#[derive(Deserialize)]
#[serde(expecting = "a sprite sheet from Aseprite")]
struct File {
    frames: Entries,
    meta: Meta,
}

/// In the order of the frames.
struct Entries(Vec<Entry>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Entry {
    #[serde(default)]
    filename: String,
    frame: Rect<u16, u16>,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point<u16>>,
    source_size: Option<Size>,
    #[serde(deserialize_with = "whole")]
    duration: u16,
}

#[derive(Deserialize)]
struct Rect<P: TryFrom<i64>, S: TryFrom<i64>> {
    #[serde(deserialize_with = "whole")]
    x: P,
    #[serde(deserialize_with = "whole")]
    y: P,
    #[serde(deserialize_with = "whole")]
    w: S,
    #[serde(deserialize_with = "whole")]
    h: S,
}

#[derive(Deserialize)]
struct Point<P: TryFrom<i64>> {
    #[serde(deserialize_with = "whole")]
    x: P,
    #[serde(deserialize_with = "whole")]
    y: P,
}

#[derive(Deserialize)]
struct Size {
    #[serde(deserialize_with = "whole")]
    w: u16,
    #[serde(deserialize_with = "whole")]
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<Tag>,
    #[serde(default)]
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    #[serde(deserialize_with = "whole")]
    from: u16,
    #[serde(deserialize_with = "whole")]
    to: u16,
    #[serde(default)]
    direction: Direction,
    #[serde(default, deserialize_with = "whole")]
    repeat: u16,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    #[serde(deserialize_with = "whole")]
    frame: u32,
    bounds: Rect<i32, u32>,
    pivot: Option<Point<i32>>,
}

/// Takes a number in quotes too, as Aseprite writes a count of repeats, or with a point.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let text = serde_json::Value::deserialize(deserializer)?.to_string();
    attribute::whole(text.trim_matches('"')).ok_or_else(|| {
        D::Error::custom(format!(
            "{} is not a whole number in the range of its field",
            hint::excerpt(&text)
        ))
    })
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(entry) = array.next_element()? {
            self.0.push(entry);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((filename, entry)) = hash.next_entry()? {
            self.0.push(Entry { filename, ..entry });
        }
        // A tool that sorts JSON's keys puts frame 10 before frame 2.
        if self.numbers().is_some() {
            self.0
                .sort_by_key(|entry| numbered(&entry.filename).map(|(_, number, _)| number));
        }
        Ok(self)
    }
}

impl Entries {
    /// The number in each frame's name, if the names differ in nothing else.
    fn numbers(&self) -> Option<Vec<u64>> {
        let (before, _, after) = numbered(&self.0.first()?.filename)?;
        let number = |entry: &Entry| {
            let number = entry.filename.strip_prefix(before)?.strip_suffix(after)?;
            number.parse().ok()
        };
        self.0.iter().map(number).collect()
    }

    fn has_gaps(&self) -> bool {
        let numbers = self.numbers().unwrap_or_default();
        numbers
            .windows(2)
            .any(|pair| pair[1].saturating_sub(pair[0]) > 1)
    }
}

/// The last number in a frame's name, and the text on each side of it.
fn numbered(name: &str) -> Option<(&str, u64, &str)> {
    let (start, after) = name.split_at(name.rfind(|c: char| c.is_ascii_digit())? + 1);
    let before = start.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((before, start[before.len()..].parse().ok()?, after))
}

/// Goes by words and not by parsing, so that a damaged sheet is reported and not passed over.
pub(super) fn is_sheet(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    has("frames") && (has("spriteSourceSize") || has("frameTags"))
}

pub(super) fn read(load: &mut Load<'_>, path: &Path) -> Result<Document, Problem> {
    let text = load.unmarked_text(path, limits::JSON_FILE_BYTES)?;
    let File { frames, meta } =
        serde_json::from_slice(text.as_bytes()).map_err(|error| Problem::in_json(path, &error))?;
    if frames.has_gaps() && !(meta.frame_tags.is_empty() && meta.slices.is_empty()) {
        let message = "frames are missing, so the tags and slices would not match; export it without Ignore Empty";
        return Err(Problem::new(path, message));
    }
    let image = image_path(path, meta.image.as_deref());
    let bytes = load.bytes(&image, limits::SPRITE_FILE_BYTES)?.into_owned();
    let size = ImageData::file(&bytes).size();
    let size = size.map_err(|why| Problem::new(&image, why))?;
    let frames = (1..).zip(frames.0).map(|(number, entry)| {
        frame(entry, size).map_err(|why| Problem::new(path, format!("frame {number} {why}")))
    });
    Ok(Document {
        frames: frames.collect::<Result<_, _>>()?,
        tags: meta.frame_tags.into_iter().map(tag).collect(),
        slices: meta.slices.into_iter().map(slice).collect(),
        picture: Picture::File(bytes),
    })
}

/// An older Aseprite writes where the image was on the artist's computer.
fn image_path(sheet: &Path, named: Option<&str>) -> PathBuf {
    let Some(named) = named.map(|named| named.trim().replace('\\', "/")) else {
        return sheet.with_extension("png");
    };
    let is_absolute = named.starts_with('/') || named.contains(':');
    match named.rsplit_once('/') {
        Some((_, name)) if is_absolute => sheet.with_file_name(name),
        _ => sheet.with_file_name(named),
    }
}

fn frame(entry: Entry, [width, height]: [u32; 2]) -> Result<Frame, String> {
    let Rect { x, y, w, h } = entry.frame;
    if entry.rotated {
        return Err("is rotated in the image; pack the sheet without rotation".to_owned());
    }
    if u32::from(x) + u32::from(w) > width || u32::from(y) + u32::from(h) > height {
        return Err(format!(
            "lies outside the image, which is {width} by {height}; export both files again"
        ));
    }
    Ok(Frame {
        region: Region::new(x, y, w, h),
        offset: entry.sprite_source_size.map_or([0; 2], |at| [at.x, at.y]),
        size: entry.source_size.map_or([w, h], |size| [size.w, size.h]),
        milliseconds: entry.duration,
    })
}

fn tag(tag: Tag) -> model::Tag {
    use Direction::{Pingpong, PingpongReverse, Reverse};
    model::Tag {
        name: tag.name.trim().to_owned(),
        from: tag.from,
        to: tag.to,
        reverse: matches!(tag.direction, Reverse | PingpongReverse),
        ping_pong: matches!(tag.direction, Pingpong | PingpongReverse),
        repeats: tag.repeat,
    }
}

fn slice(slice: Slice) -> model::Slice {
    let keys = slice.keys.into_iter().map(|key| Key {
        frame: key.frame,
        min: [key.bounds.x, key.bounds.y],
        size: [key.bounds.w, key.bounds.h],
        pivot: key.pivot.map(|pivot| [pivot.x, pivot.y]),
    });
    model::Slice::new(&slice.name, keys.collect())
}
