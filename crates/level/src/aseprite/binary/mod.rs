//! Reads an `.aseprite` file, and draws each of its frames into one image.
//!
//! The `asefile` crate cannot do this job. It trusts the sizes and indices in a damaged file, and
//! the web cannot catch its panics. It also refuses a reversed ping-pong, draws reference layers,
//! and ignores flipped tiles, a cel's z-index and a group's opacity.

mod atlas;
mod blend;
mod bytes;
mod chunks;
mod compose;

use super::model::{Document, check_count};
use crate::limits;
use atlas::Atlas;
use bytes::Bytes;
use chunks::{Contents, Depth};
use compose::Composer;

const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;

pub(super) fn read(file: &[u8]) -> Result<Document, String> {
    let mut input = Bytes(file);
    let (mut contents, count) = header(&mut input)?;
    let (mut atlas, mut work) = (Atlas::new(contents.size), 0);
    for index in 0..count {
        let in_frame = |why| format!("frame {}: {why}", index + 1);
        let milliseconds = frame(&mut input, &mut contents).map_err(in_frame)?;
        let pixels = Composer::new(&contents, &mut work)
            .frame()
            .map_err(in_frame)?;
        atlas.add(&pixels, milliseconds)?;
    }
    let (frames, picture) = atlas.pack()?;
    Ok(Document {
        frames,
        picture,
        tags: contents.tags,
        slices: contents.slices,
    })
}

/// Gives the count of frames too.
fn header(input: &mut Bytes<'_>) -> Result<(Contents, u16), String> {
    if input.0.get(4..6) != Some(&FILE_MAGIC.to_le_bytes()) {
        return Err("it is not an Aseprite file".to_owned());
    }
    let mut header = Bytes(input.take(128)?);
    header.take(6)?;
    let (count, size) = (header.u16()?, [header.u16()?, header.u16()?]);
    let (bits, flags) = (header.u16()?, header.u32()?);
    header.take(10)?;
    let depth = match bits {
        32 => Depth::Rgba,
        16 => Depth::Gray,
        8 => Depth::Indexed {
            transparent: header.u8()?,
        },
        _ => return Err(format!("it is damaged: a pixel cannot have {bits} bits")),
    };
    check_count(count.into(), limits::FRAMES, "frames")?;
    if size
        .iter()
        .any(|side| !(1..=limits::SPRITE_SIDE).contains(side))
    {
        return Err(format!(
            "it is {} by {} pixels, and a side must be from 1 to {}",
            size[0],
            size[1],
            limits::SPRITE_SIDE
        ));
    }
    Ok((Contents::new(size, depth, flags), count))
}

/// Reads a frame's chunks into `contents`, and gives its duration.
fn frame(input: &mut Bytes<'_>, contents: &mut Contents) -> Result<u16, String> {
    let mut frame = input.section()?;
    if frame.u16()? != FRAME_MAGIC {
        return Err("it is damaged: no frame starts here".to_owned());
    }
    let (short_count, milliseconds) = (frame.u16()?, frame.u16()?);
    frame.take(2)?;
    let count = match frame.u32()? {
        0 => short_count.into(),
        count => count,
    };
    contents.begin_frame();
    for _ in 0..count {
        contents.read_chunk(frame.section()?)?;
    }
    Ok(milliseconds)
}
