//! What both of Aseprite's formats say.

use kumiki_services::Region;

use crate::{hint, limits};

/// One frame of an [`Aseprite`](crate::Aseprite). Its empty edges may have been trimmed away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Where its pixels are in the image.
    pub region: Region,
    /// Where the region's top left corner is in the whole frame.
    pub offset: [u16; 2],
    /// The width and height of the whole frame.
    pub size: [u16; 2],
    /// How long it shows.
    pub milliseconds: u16,
}

impl Frame {
    pub(super) const EMPTY: Self = Self {
        region: Region::new(0, 0, 0, 0),
        offset: [0; 2],
        size: [0; 2],
        milliseconds: 0,
    };
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) frames: Vec<Frame>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) picture: Picture,
}

pub(super) enum Picture {
    File(Vec<u8>),
    Rgba([u32; 2], Vec<u8>),
}

impl Default for Picture {
    fn default() -> Self {
        Self::Rgba([1, 1], vec![0; 4])
    }
}

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: u16,
    pub(super) to: u16,
    pub(super) reverse: bool,
    pub(super) ping_pong: bool,
    /// Zero is for ever. Each way of a ping-pong counts as one.
    pub(super) repeats: u16,
}

pub(super) struct Slice {
    pub(super) name: String,
    /// In order of frame.
    pub(super) keys: Vec<Key>,
}

/// Where a slice is, from one frame until the next key.
pub(super) struct Key {
    pub(super) frame: u32,
    pub(super) min: [i32; 2],
    pub(super) size: [u32; 2],
    /// Measured from `min`.
    pub(super) pivot: Option<[i32; 2]>,
}

impl Slice {
    pub(super) fn new(name: &str, mut keys: Vec<Key>) -> Self {
        keys.sort_by_cached_key(|key| key.frame);
        let name = name.trim().to_owned();
        Self { name, keys }
    }

    /// A key with no area takes the slice out of its frames.
    pub(super) fn key(&self, frame: u32) -> Option<&Key> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        self.keys[..begun]
            .last()
            .filter(|key| !key.size.contains(&0))
    }
}

pub(super) fn check_count(count: usize, limit: usize, what: &str) -> Result<(), String> {
    if count > limit {
        return Err(format!(
            "a sprite is limited to {limit} {what}, and this has {count}"
        ));
    }
    Ok(())
}

impl Document {
    pub(super) fn check(&self) -> Result<(), String> {
        let count = self.frames.len();
        if count == 0 {
            return Err("it has no frames".to_owned());
        }
        check_count(count, limits::FRAMES, "frames")?;
        check_count(self.tags.len(), limits::SPRITE_PARTS, "tags")?;
        check_count(self.slices.len(), limits::SPRITE_PARTS, "slices")?;
        let is_stray = |tag: &&Tag| tag.from > tag.to || usize::from(tag.to) >= count;
        match self.tags.iter().find(is_stray) {
            Some(tag) => Err(format!(
                "the tag `{}` runs from frame {} to frame {}, but the last frame is {count}",
                hint::excerpt(&tag.name),
                u32::from(tag.from) + 1,
                u32::from(tag.to) + 1,
            )),
            None => Ok(()),
        }
    }
}
