//! Pictures of the glyphs in use, in a bounded part of the atlas.
//!
//! It is a few blocks, each filled row by row. When all are full, the one that has gone unused
//! longest is emptied, unless this very frame has used it.

use std::collections::HashMap;

use super::face::Face;
use super::raster::{Extent, Raster};
use crate::canvas::atlas::{Atlas, Place};

const SIDE: u16 = 512;
const BLOCKS: usize = 16;
const GLYPHS_A_BLOCK: usize = 768;

/// A font's serial and weight, a glyph, its em in quarter pixels, and how far right it is in quarter pixels.
type Key = (u32, u16, u16, u16, u8);

#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub(super) place: Place,
    pub(super) extent: Extent,
    block: u8,
}

/// The cache has no room that this frame does not need.
pub(super) struct Full;

struct Block {
    place: Place,
    pixels: Vec<[u8; 4]>,
    /// The top left corner of the room in the open row, and that row's bottom.
    next: [u16; 2],
    bottom: u16,
    /// The first row of texels that the texture lacks.
    stale_from: Option<u16>,
    glyphs: usize,
    last_used: u64,
}

impl Block {
    fn new(atlas: &mut Atlas) -> Self {
        Self {
            place: atlas.reserve([SIDE; 2]),
            pixels: vec![[0; 4]; usize::from(SIDE).pow(2)],
            next: [0; 2],
            bottom: 0,
            stale_from: None,
            glyphs: 0,
            last_used: 0,
        }
    }

    fn room(&self, [width, height]: [u16; 2]) -> Option<[u16; 2]> {
        let corner = if self.next[0] + width <= SIDE {
            self.next
        } else {
            [0, self.bottom]
        };
        (corner[1] + height <= SIDE && self.glyphs < GLYPHS_A_BLOCK).then_some(corner)
    }
}

pub(super) struct Pictures {
    pictures: HashMap<Key, Picture>,
    blocks: Vec<Block>,
    raster: Raster,
    pub(super) frame: u64,
}

impl Pictures {
    pub(super) fn new(atlas: &mut Atlas) -> Self {
        let mut blocks = Vec::with_capacity(BLOCKS);
        blocks.push(Block::new(atlas));
        Self {
            // A map that is never over half full tidies itself without allocating.
            pictures: HashMap::with_capacity(2 * BLOCKS * GLYPHS_A_BLOCK + 2),
            blocks,
            raster: Raster::new(),
            frame: 1,
        }
    }

    /// `em` and `nudge` are in quarter pixels. `None` for a glyph with no ink.
    pub(super) fn get(
        &mut self,
        (face, weight): (&mut Face, u16),
        glyph: u16,
        em: u16,
        nudge: u8,
        atlas: &mut Atlas,
    ) -> Result<Option<Picture>, Full> {
        let (serial, instance) = (face.serial, face.at(weight));
        let key = (serial, instance.weight, glyph, em, nudge);
        let picture = match self.pictures.get(&key) {
            Some(&picture) => picture,
            None => {
                let (em, nudge) = (f32::from(em) / 4.0, f32::from(nudge) / 4.0);
                let Some(extent) = self.raster.draw(&instance.font, glyph, em, nudge) else {
                    return Ok(None);
                };
                let picture = self.store(extent, face.pixelated, atlas)?;
                self.pictures.insert(key, picture);
                picture
            }
        };
        self.blocks[usize::from(picture.block)].last_used = self.frame;
        Ok(Some(picture))
    }

    fn store(
        &mut self,
        extent: Extent,
        on_or_off: bool,
        atlas: &mut Atlas,
    ) -> Result<Picture, Full> {
        let mut blocks = self.blocks.iter().enumerate();
        let (index, [left, top]) =
            match blocks.find_map(|(index, block)| Some((index, block.room(extent.size)?))) {
                Some(found) => found,
                None => (self.empty_block(atlas)?, [0; 2]),
            };
        let (block, [width, height]) = (&mut self.blocks[index], extent.size);
        block.next = [left + width, top];
        block.bottom = block.bottom.max(top + height);
        block.stale_from = Some(block.stale_from.map_or(top, |row| row.min(top)));
        block.glyphs += 1;
        self.raster.for_each_texel(|x, y, coverage| {
            // A little under half, so that a thin stroke that lies across two pixels is not lost.
            let ink = if on_or_off {
                u8::from(coverage > 0.4) * 255
            } else {
                (coverage * 255.0 + 0.5) as u8
            };
            let row = (usize::from(top) + y as usize) * usize::from(SIDE);
            block.pixels[row + usize::from(left) + x as usize] = [ink; 4];
        });
        let Place { page, region } = block.place;
        let region = [region[0] + left, region[1] + top, width, height];
        Ok(Picture {
            place: Place { page, region },
            extent,
            block: index as u8,
        })
    }

    fn empty_block(&mut self, atlas: &mut Atlas) -> Result<usize, Full> {
        if self.blocks.len() < BLOCKS {
            self.blocks.push(Block::new(atlas));
            return Ok(self.blocks.len() - 1);
        }
        let (index, block) = (self.blocks.iter_mut().enumerate())
            .filter(|(_, block)| block.last_used < self.frame)
            .min_by_key(|(_, block)| block.last_used)
            .ok_or(Full)?;
        (block.bottom, block.glyphs) = (0, 0);
        self.pictures
            .retain(|_, picture| usize::from(picture.block) != index);
        Ok(index)
    }

    pub(super) fn take_new(&mut self, copy: &mut dyn FnMut(Place, &[[u8; 4]])) {
        for block in &mut self.blocks {
            if let Some(top) = block.stale_from.take() {
                let Place { page, region } = block.place;
                let region = [region[0], region[1] + top, SIDE, block.bottom - top];
                let [start, end] =
                    [top, block.bottom].map(|row| usize::from(row) * usize::from(SIDE));
                copy(Place { page, region }, &block.pixels[start..end]);
            }
        }
    }
}
