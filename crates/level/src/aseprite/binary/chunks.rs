//! Reads the chunks that a frame is made of.

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use flate2::read::ZlibDecoder;

use super::blend::{Mode, Rgba};
use super::bytes::Bytes;
use crate::aseprite::model::{Key, Slice, Tag, check_count};
use crate::{hint, limits};

#[derive(Clone, Copy)]
pub(super) enum Depth {
    Rgba,
    Gray,
    Indexed { transparent: u8 },
}

impl Depth {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Gray => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct Layer {
    /// How many groups it is in. A group comes just before the layers in it.
    pub(super) level: u16,
    /// Whether it and every group round it are visible, and it is not there only to be traced.
    pub(super) shown: bool,
    pub(super) is_background: bool,
    /// Whether it is a group whose layers are drawn together first, and then blended as one.
    pub(super) is_blended_group: bool,
    pub(super) mode: Mode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
}

/// What one layer has in one frame, or in several that are linked.
pub(super) struct Cel {
    pub(super) at: [i16; 2],
    pub(super) opacity: u8,
    /// In pixels, or in tiles.
    pub(super) size: [u16; 2],
    /// If it holds tiles: the bits of a tile's id, and of its flips in x, y and the diagonal.
    pub(super) masks: Option<[u32; 4]>,
    pub(super) data: Vec<u8>,
}

pub(super) struct Tileset {
    pub(super) tile_size: [u16; 2],
    /// One tile after another.
    pub(super) pixels: Vec<u8>,
}

/// The file, as far as it has been read.
pub(super) struct Contents {
    pub(super) size: [u16; 2],
    pub(super) depth: Depth,
    flags: u32,
    pub(super) palette: [Rgba; 256],
    has_new_palette: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
    /// For each frame, its cels by layer, each with its z-index.
    pub(super) cels: Vec<BTreeMap<usize, (i16, Rc<Cel>)>>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    /// The bytes of all the cels and tilesets.
    held: u64,
}

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_BLENDED: u32 = 2;

impl Contents {
    pub(super) fn new(size: [u16; 2], depth: Depth, flags: u32) -> Self {
        Self {
            size,
            depth,
            flags,
            palette: [[0; 4]; 256],
            has_new_palette: false,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            cels: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            held: 0,
        }
    }

    pub(super) fn begin_frame(&mut self) {
        self.cels.push(BTreeMap::new());
    }

    pub(super) fn read_chunk(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        match chunk.u16()? {
            0x0004 if !self.has_new_palette => self.old_palette(chunk, |level| level),
            0x0011 if !self.has_new_palette => self.old_palette(chunk, |six| six << 2 | six >> 4),
            0x2004 => self.layer(chunk),
            0x2005 => self.cel(chunk),
            0x2018 => self.tags(chunk),
            0x2019 => self.palette(chunk),
            0x2022 => self.slice(chunk),
            0x2023 => self.tileset(chunk),
            _ => Ok(()),
        }
    }

    fn old_palette(&mut self, mut chunk: Bytes<'_>, widen: fn(u8) -> u8) -> Result<(), String> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                self.set_color(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        self.has_new_palette = true;
        chunk.take(4)?;
        let (first, last) = (chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        for index in first..=last {
            let is_named = chunk.u16()? & 1 != 0;
            self.set_color(index as usize, chunk.array()?);
            if is_named {
                chunk.text()?;
            }
        }
        Ok(())
    }

    /// A palette may be longer than an indexed pixel can reach.
    fn set_color(&mut self, index: usize, color: Rgba) {
        if let Some(entry) = self.palette.get_mut(index) {
            *entry = color;
        }
    }

    fn layer(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        check_count(self.layers.len() + 1, limits::SPRITE_PARTS, "layers")?;
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.take(4)?;
        let (mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        let name = hint::excerpt(&chunk.text()?);
        check_count(level.into(), limits::NESTING, "levels of groups")?;
        let group = self.layers.iter().rfind(|above| above.level < level);
        let has_opacity = self.flags & LAYERS_HAVE_OPACITY != 0;
        self.layers.push(Layer {
            level,
            shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && group.is_none_or(|group| group.shown),
            is_background: flags & BACKGROUND != 0,
            is_blended_group: kind == 1 && self.flags & GROUPS_ARE_BLENDED != 0,
            mode: Mode::numbered(mode)
                .ok_or_else(|| format!("the layer \"{name}\" has an unknown blend mode, {mode}"))?,
            opacity: if has_opacity { opacity } else { 255 },
            tileset: (kind == 2).then(|| chunk.u32()).transpose()?,
        });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        let layer = usize::from(chunk.u16()?);
        let (at, opacity) = ([chunk.i16()?, chunk.i16()?], chunk.u8()?);
        let (kind, z_index) = (chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let owner = self.layers.get(layer);
        if !owner.ok_or("it is damaged: a cel is in no layer")?.shown {
            return Ok(());
        }
        let cel = if kind == 1 {
            let frame = self.cels.get(usize::from(chunk.u16()?));
            let linked = frame.and_then(|cels| cels.get(&layer));
            linked
                .ok_or("it is damaged: a cel is linked to nothing")?
                .1
                .clone()
        } else {
            let size = [chunk.u16()?, chunk.u16()?];
            let (masks, data) = match kind {
                0 => (
                    None,
                    chunk
                        .take(self.hold(size, self.depth.bytes() as u64)?)?
                        .to_vec(),
                ),
                2 => (
                    None,
                    inflate(chunk, self.hold(size, self.depth.bytes() as u64)?)?,
                ),
                3 if chunk.u16()? == 32 => {
                    let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                    chunk.take(10)?;
                    (Some(masks), inflate(chunk, self.hold(size, 4)?)?)
                }
                _ => return Err("a cel is of an unknown kind".to_owned()),
            };
            Rc::new(Cel {
                at,
                opacity,
                size,
                masks,
                data,
            })
        };
        if let Some(cels) = self.cels.last_mut() {
            cels.insert(layer, (z_index, cel));
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        const LINKED: u32 = 1;
        const INCLUDED: u32 = 2;
        check_count(self.tilesets.len() + 1, limits::SPRITE_PARTS, "tilesets")?;
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = [chunk.u16()?, chunk.u16()?];
        chunk.take(16)?;
        let name = hint::excerpt(&chunk.text()?);
        if flags & INCLUDED == 0 {
            return Err(format!(
                "the tileset \"{name}\" is in another file; put it in this one"
            ));
        }
        chunk.take(if flags & LINKED == 0 { 4 } else { 12 })?;
        let length = self.hold(tile_size, u64::from(count) * self.depth.bytes() as u64)?;
        let pixels = inflate(chunk, length)?;
        self.tilesets.insert(id, Tileset { tile_size, pixels });
        Ok(())
    }

    /// Counts the bytes of a rectangle against the limit, before they are taken.
    fn hold(&mut self, [width, height]: [u16; 2], bytes_each: u64) -> Result<usize, String> {
        let length = (u64::from(width) * u64::from(height)).saturating_mul(bytes_each);
        self.held = self.held.saturating_add(length);
        if self.held > limits::LOAD_BYTES as u64 {
            let limit = limits::LOAD_BYTES / limits::MIB;
            return Err(format!(
                "a sprite is limited to {limit} MiB of cels and tiles, unpacked"
            ));
        }
        Ok(length as usize)
    }

    fn tags(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        let count = chunk.u16()?;
        check_count(
            self.tags.len() + usize::from(count),
            limits::SPRITE_PARTS,
            "tags",
        )?;
        chunk.take(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.u16()?, chunk.u16()?);
            let (direction, repeats) = (chunk.u8()?, chunk.u16()?);
            chunk.take(10)?;
            let name = chunk.text()?;
            if direction > 3 {
                return Err(format!(
                    "the tag `{}` has an unknown direction",
                    hint::excerpt(&name)
                ));
            }
            self.tags.push(Tag {
                name,
                from,
                to,
                reverse: direction & 1 != 0,
                ping_pong: direction & 2 != 0,
                repeats,
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Bytes<'_>) -> Result<(), String> {
        const NINE_PATCH: u32 = 1;
        const PIVOT: u32 = 2;
        check_count(self.slices.len() + 1, limits::SPRITE_PARTS, "slices")?;
        let (count, flags) = (chunk.u32()?, chunk.u32()?);
        chunk.take(4)?;
        let (name, mut keys) = (chunk.text()?, Vec::new());
        for _ in 0..count {
            let mut key = Key {
                frame: chunk.u32()?,
                min: [chunk.i32()?, chunk.i32()?],
                size: [chunk.u32()?, chunk.u32()?],
                pivot: None,
            };
            if flags & NINE_PATCH != 0 {
                chunk.take(16)?;
            }
            if flags & PIVOT != 0 {
                key.pivot = Some([chunk.i32()?, chunk.i32()?]);
            }
            keys.push(key);
        }
        self.slices.push(Slice::new(&name, keys));
        Ok(())
    }
}

/// Takes memory only as the data unpacks, so a wrong `length` costs none.
fn inflate(packed: Bytes<'_>, length: usize) -> Result<Vec<u8>, String> {
    let mut data = Vec::new();
    let mut unpacked = ZlibDecoder::new(packed.0).take(length as u64 + 1);
    match unpacked.read_to_end(&mut data) {
        Ok(read) if read == length => {
            data.shrink_to_fit();
            Ok(data)
        }
        _ => Err("it is damaged: some pixels cannot be unpacked".to_owned()),
    }
}
