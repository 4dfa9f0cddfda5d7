//! Trims frames, and packs them into one image. Frames that are alike share their pixels.

use std::cmp::Reverse;
use std::collections::HashMap;

use kumiki_services::Region;

use super::blend::Rgba;
use crate::aseprite::model::{Frame, Picture};
use crate::limits;

const SIDE: usize = limits::SPRITE_SIDE as usize;

/// The part of a frame that has something in it.
#[derive(PartialEq, Eq, Hash)]
struct Piece {
    size: [usize; 2],
    pixels: Vec<Rgba>,
}

pub(super) struct Atlas {
    frame_size: [u16; 2],
    /// Each with the index of its piece. Their regions have no place yet.
    frames: Vec<(Frame, usize)>,
    pieces: HashMap<Piece, usize>,
    area: usize,
}

impl Atlas {
    pub(super) fn new(frame_size: [u16; 2]) -> Self {
        Self {
            frame_size,
            frames: Vec::new(),
            pieces: HashMap::new(),
            area: 0,
        }
    }

    pub(super) fn add(&mut self, pixels: &[Rgba], milliseconds: u16) -> Result<(), String> {
        let (offset, piece) = trim(pixels, self.frame_size[0].into());
        let frame = Frame {
            region: Region::new(0, 0, piece.size[0] as u16, piece.size[1] as u16),
            offset: offset.map(|length| length as u16),
            size: self.frame_size,
            milliseconds,
        };
        let (next, area) = (self.pieces.len(), piece.pixels.len());
        let index = *self.pieces.entry(piece).or_insert(next);
        if index == next {
            self.area += area;
        }
        self.frames.push((frame, index));
        if self.area > SIDE * SIDE {
            return Err(too_large());
        }
        Ok(())
    }

    pub(super) fn pack(self) -> Result<(Vec<Frame>, Picture), String> {
        let mut pieces = Vec::from_iter(self.pieces);
        pieces.sort_unstable_by_key(|(piece, index)| (Reverse(piece.size[1]), *index));
        let widest = pieces.iter().map(|(piece, _)| piece.size[0]).max();
        let square = self
            .area
            .isqrt()
            .max(widest.unwrap_or(0))
            .next_power_of_two();
        let (width, (places, height)) = [square, SIDE]
            .into_iter()
            .map(|width| (width, shelves(&pieces, width)))
            .find(|(_, (_, height))| *height <= SIDE)
            .ok_or_else(too_large)?;

        let mut image = vec![[0; 4]; width * height];
        for (piece, index) in &pieces {
            let [x, top] = places[*index];
            for (y, row) in (top..).zip(piece.pixels.chunks(piece.size[0].max(1))) {
                image[y * width + x..][..row.len()].copy_from_slice(row);
            }
        }
        let frames = self.frames.into_iter().map(|(mut frame, index)| {
            [frame.region.x, frame.region.y] = places[index].map(|length| length as u16);
            frame
        });
        let picture = Picture::Rgba([width as u32, height as u32], image.into_flattened());
        Ok((frames.collect(), picture))
    }
}

fn too_large() -> String {
    format!("its frames do not fit in one image of {SIDE} by {SIDE} pixels; split the file")
}

/// Lays pieces out in rows. Gives the place of each by its index, and the height of them all.
fn shelves(tallest_first: &[(Piece, usize)], width: usize) -> (Vec<[usize; 2]>, usize) {
    let mut places = vec![[0; 2]; tallest_first.len()];
    let (mut x, mut y, mut bottom) = (0, 0, 1);
    for (piece, index) in tallest_first {
        if x + piece.size[0] > width {
            (x, y) = (0, bottom);
        }
        places[*index] = [x, y];
        x += piece.size[0];
        bottom = bottom.max(y + piece.size[1]);
    }
    (places, bottom)
}

/// Gives the top left corner of what is left too.
fn trim(pixels: &[Rgba], width: usize) -> ([usize; 2], Piece) {
    let (mut min, mut end) = ([usize::MAX; 2], [0; 2]);
    for (y, row) in pixels.chunks(width).enumerate() {
        let shows = |pixel: &Rgba| pixel[3] > 0;
        if let (Some(first), Some(last)) = (row.iter().position(shows), row.iter().rposition(shows))
        {
            min = [min[0].min(first), min[1].min(y)];
            end = [end[0].max(last + 1), y + 1];
        }
    }
    let min = min.min(end);
    let rows = pixels.chunks(width).take(end[1]).skip(min[1]);
    let piece = Piece {
        size: [end[0] - min[0], end[1] - min[1]],
        pixels: rows.flat_map(|row| &row[min[0]..end[0]]).copied().collect(),
    };
    (min, piece)
}
