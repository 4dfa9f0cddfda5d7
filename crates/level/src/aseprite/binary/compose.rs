//! Draws a frame's cels over one another.

use std::ops::Range;

use super::blend::{Rgba, multiply};
use super::chunks::{Cel, Contents, Depth, Layer, Tileset};
use crate::limits;

const CLEAR: Rgba = [0; 4];

/// Draws the frame that was read last.
pub(super) struct Composer<'a> {
    contents: &'a Contents,
    /// The pixels drawn so far, in every frame. Links let a small file ask for a great many.
    work: &'a mut u64,
}

impl<'a> Composer<'a> {
    pub(super) fn new(contents: &'a Contents, work: &'a mut u64) -> Self {
        Self { contents, work }
    }

    pub(super) fn frame(mut self) -> Result<Vec<Rgba>, String> {
        self.layers(0..self.contents.layers.len(), 1)
    }

    fn count(&mut self, pixels: usize) -> Result<(), String> {
        *self.work += pixels as u64;
        if *self.work > limits::SPRITE_WORK {
            return Err(format!(
                "a sprite is limited to {} million pixels, counting each frame and each cel in it",
                limits::SPRITE_WORK / 1_000_000
            ));
        }
        Ok(())
    }

    /// Draws some layers on a clear picture. `open` counts that one and those of the groups round it.
    fn layers(&mut self, range: Range<usize>, open: usize) -> Result<Vec<Rgba>, String> {
        let Contents {
            size, layers, cels, ..
        } = self.contents;
        let area = usize::from(size[0]) * usize::from(size[1]);
        if open * area > limits::LOAD_BYTES / size_of::<Rgba>() {
            let limit = limits::LOAD_BYTES / limits::MIB;
            return Err(format!(
                "its groups take more than the limit of {limit} MiB to draw"
            ));
        }
        self.count(area)?;
        let cel = |index| cels.last()?.get(&index);
        let (mut index, mut order) = (range.start, Vec::new());
        while index < range.end {
            let layer = &layers[index];
            let inside = (layers[index + 1..range.end].iter())
                .take_while(|inner| layer.is_blended_group && inner.level > layer.level);
            let end = index + 1 + inside.count();
            let z_index = cel(index).map_or(0, |(z_index, _)| i32::from(*z_index));
            order.push((index as i32 + z_index, z_index, index, end));
            index = end;
        }
        order.sort_unstable();

        let mut picture = vec![CLEAR; area];
        for (_, _, index, end) in order {
            let layer = &layers[index];
            if layer.is_blended_group && layer.shown {
                let group = self.layers(index + 1..end, open + 1)?;
                for (under, over) in picture.iter_mut().zip(group) {
                    *under = layer.mode.blend(*under, over, layer.opacity);
                }
            } else if let Some((_, cel)) = cel(index) {
                self.cel(&mut picture, layer, cel)?;
            }
        }
        Ok(picture)
    }

    fn cel(&mut self, picture: &mut [Rgba], layer: &Layer, cel: &Cel) -> Result<(), String> {
        let contents = self.contents;
        let tileset = layer.tileset.and_then(|id| contents.tilesets.get(&id));
        let tiles = match cel.masks {
            Some(masks) => Some((masks, tileset.ok_or("it is damaged: a tileset is missing")?)),
            None => None,
        };
        let unit = tiles.map_or([1, 1], |(_, tileset)| tileset.tile_size);
        let [columns, rows] = [0, 1].map(|axis| {
            let start = i64::from(cel.at[axis]);
            let end = start + i64::from(cel.size[axis]) * i64::from(unit[axis]);
            let [start, end] =
                [start, end].map(|n| n.clamp(0, contents.size[axis].into()) as usize);
            start..end
        });
        self.count(columns.len() * rows.len())?;
        let opacity = multiply(cel.opacity.into(), layer.opacity) as u8;
        for y in rows {
            for x in columns.clone() {
                let inner = [(x, cel.at[0]), (y, cel.at[1])];
                let inner = inner.map(|(place, start)| (place as isize - start as isize) as usize);
                let (data, index) = match tiles {
                    Some((masks, tileset)) => {
                        (&tileset.pixels, in_tiles(cel, masks, tileset, inner))
                    }
                    None => (
                        &cel.data,
                        Some(inner[1] * usize::from(cel.size[0]) + inner[0]),
                    ),
                };
                if let Some(over) = index.and_then(|index| color(contents, layer, data, index)) {
                    let under = &mut picture[y * usize::from(contents.size[0]) + x];
                    *under = layer.mode.blend(*under, over, opacity);
                }
            }
        }
        Ok(())
    }
}

/// Which of the tileset's pixels shows at a pixel of a cel of tiles.
fn in_tiles(cel: &Cel, masks: [u32; 4], tileset: &Tileset, [x, y]: [usize; 2]) -> Option<usize> {
    let [width, height] = tileset.tile_size.map(usize::from);
    let cell = y / height * usize::from(cel.size[0]) + x / width;
    let tile = u32::from_le_bytes(*cel.data.as_chunks().0.get(cell)?);
    let [id, flip_x, flip_y, diagonal] = masks.map(|mask| tile & mask);
    let x = if flip_x == 0 {
        x % width
    } else {
        width - 1 - x % width
    };
    let y = if flip_y == 0 {
        y % height
    } else {
        height - 1 - y % height
    };
    let (x, y) = if diagonal == 0 { (x, y) } else { (y, x) };
    let first = (id as usize).checked_mul(width * height)?;
    first
        .checked_add(y * width + x)
        .filter(|_| x < width && y < height)
}

/// `None` past the end of the data, which is where a tile that has been deleted lies.
fn color(contents: &Contents, layer: &Layer, data: &[u8], index: usize) -> Option<Rgba> {
    Some(match contents.depth {
        Depth::Rgba => *data.as_chunks().0.get(index)?,
        Depth::Gray => {
            let [value, alpha] = *data.as_chunks().0.get(index)?;
            [value, value, value, alpha]
        }
        Depth::Indexed { transparent } => match *data.get(index)? {
            entry if entry == transparent && !layer.is_background => CLEAR,
            entry => contents.palette[usize::from(entry)],
        },
    })
}
