//! Packs every picture into one texture, so that a frame is one draw call.

use std::cmp::Reverse;

/// The longest side of the texture. Every desktop and nearly every phone supports it.
pub(crate) const MAX_SIDE: usize = 4096;

/// Premultiplied RGBA pixels, row by row from the top.
pub(crate) struct Bitmap {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<[u8; 4]>,
}

/// Left, top, right and bottom of a picture in the atlas, in texels.
pub(super) type Region = [u16; 4];

/// Lays the bitmaps out in as small a texture as it can, and says where each went.
///
/// `None` if they do not fit in [`MAX_SIDE`] by [`MAX_SIDE`].
pub(super) fn pack(bitmaps: &[&Bitmap]) -> Option<(Bitmap, Vec<Region>)> {
    let (size, regions) = [MAX_SIDE / 4, MAX_SIDE / 2, MAX_SIDE]
        .into_iter()
        .find_map(|side| shelve(bitmaps, side))?;
    let mut atlas = Bitmap {
        size,
        pixels: vec![[0; 4]; size[0] * size[1]],
    };
    for (bitmap, region) in bitmaps.iter().zip(&regions) {
        copy_with_border(bitmap, &mut atlas, region[0].into(), region[1].into());
    }
    Some((atlas, regions))
}

/// Tallest first, each on the first shelf with room, in a square of `side`.
fn shelve(bitmaps: &[&Bitmap], side: usize) -> Option<([usize; 2], Vec<Region>)> {
    let mut order: Vec<usize> = (0..bitmaps.len()).collect();
    order.sort_by_key(|&index| Reverse(bitmaps[index].size[1]));

    let mut regions = vec![[0; 4]; bitmaps.len()];
    // The top left corner of the room that is left on each shelf.
    let mut shelves: Vec<[usize; 2]> = Vec::new();
    let mut bottom = 0;
    for index in order {
        let [width, height] = bitmaps[index].size.map(|length| length + 2);
        if shelves.iter().all(|[left, _]| left + width > side) {
            shelves.push([0, bottom]);
            bottom += height;
        }
        let [left, top] = shelves.iter_mut().find(|[left, _]| left + width <= side)?;
        if bottom > side {
            return None;
        }
        regions[index] =
            [*left + 1, *top + 1, *left + width - 1, *top + height - 1].map(|texel| texel as u16);
        *left += width;
    }
    Some(([side, bottom.max(1)], regions))
}

/// Linear filtering reads one texel past a picture's edge. Repeating the edge there keeps
/// neighbours from bleeding in, and keeps tiles opaque right up to their seam.
fn copy_with_border(bitmap: &Bitmap, atlas: &mut Bitmap, left: usize, top: usize) {
    let [width, height] = bitmap.size;
    for y in 0..height + 2 {
        let from = &bitmap.pixels[(y.clamp(1, height) - 1) * width..][..width];
        let to = &mut atlas.pixels[(top - 1 + y) * atlas.size[0] + left - 1..][..width + 2];
        to[0] = from[0];
        to[1..=width].copy_from_slice(from);
        to[width + 1] = from[width - 1];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flat(size: [usize; 2], shade: u8) -> Bitmap {
        Bitmap {
            size,
            pixels: vec![[shade; 4]; size[0] * size[1]],
        }
    }

    #[test]
    fn every_picture_is_surrounded_by_its_own_edge() {
        let mut bitmaps: Vec<_> = (1..=200)
            .map(|n| flat([n * 37 % 90 + 1, n * 53 % 70 + 1], n as u8))
            .collect();
        bitmaps.extend((201..=203).map(|shade| flat([480, 640], shade)));

        let (atlas, regions) = pack(&bitmaps.iter().collect::<Vec<_>>()).unwrap();

        for (bitmap, region) in bitmaps.iter().zip(regions) {
            let [left, top, right, bottom] = region.map(usize::from);
            assert_eq!([right - left, bottom - top], bitmap.size);
            for y in top - 1..=bottom {
                let row = &atlas.pixels[y * atlas.size[0]..][left - 1..=right];
                assert!(row.iter().all(|&pixel| pixel == bitmap.pixels[0]));
            }
        }
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        let widest = flat([MAX_SIDE - 2, 1], 1);
        assert!(pack(&[&widest]).is_some());
        assert!(pack(&[&flat([MAX_SIDE - 1, 1], 1)]).is_none());
        assert!(pack(&[&flat([1, MAX_SIDE - 1], 1)]).is_none());
        assert!(pack(&vec![&widest; MAX_SIDE / 3 + 1]).is_none());
    }
}
