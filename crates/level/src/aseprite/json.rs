//! Reads the JSON that Export Sprite Sheet writes, as an array or a hash.

use std::fmt;
use std::path::{Path, PathBuf};

use kumiki_services::{ImageData, Region};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::model::{self, Document, Frame, Key, Picture};
use crate::loaded::Load;
use crate::{Problem, limits};

#[derive(Deserialize)]
#[serde(expecting = "a sprite sheet from Aseprite")]
struct File {
    frames: Entries,
    meta: Meta,
}

/// In the file's order, which is all that numbers the frames of a hash.
struct Entries(Vec<Entry>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Entry {
    frame: Rect<u16, u16>,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point<u16>>,
    source_size: Option<Size>,
    duration: u16,
}

#[derive(Deserialize)]
struct Rect<P, S> {
    x: P,
    y: P,
    w: S,
    h: S,
}

#[derive(Deserialize)]
struct Point<P> {
    x: P,
    y: P,
}

#[derive(Deserialize)]
struct Size {
    w: u16,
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
    from: u16,
    to: u16,
    #[serde(default)]
    direction: Direction,
    #[serde(default, deserialize_with = "count")]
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
    frame: u32,
    bounds: Rect<i32, u32>,
    pivot: Option<Point<i32>>,
}

/// Aseprite puts the count of repeats in quotes.
fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    let text = serde_json::Value::deserialize(deserializer)?.to_string();
    let count = text.trim_matches('"').trim().parse();
    count.map_err(|_| serde::de::Error::custom("`repeat` must be a whole number from 0 to 65535"))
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
        while let Some((IgnoredAny, entry)) = hash.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Goes by words and not by parsing, so that a damaged sheet is reported and not passed over.
pub(super) fn is_sheet(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.contains("\"frames\"") && text.contains("\"spriteSourceSize\"")
}

pub(super) fn read(load: &mut Load<'_>, path: &Path) -> Result<Document, Problem> {
    let text = load.unmarked_text(path, limits::JSON_FILE_BYTES)?;
    let File { frames, meta } =
        serde_json::from_str(&text).map_err(|error| Problem::in_json(path, &error))?;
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
