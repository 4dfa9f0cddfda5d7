//! Packs pictures into as few textures as it can, since each change of texture costs a draw call.
//!
//! Pictures touch, with no border: the shader never reads past the edge of a region.

use std::ops::Range;

/// The longest side of a texture. Every desktop and nearly every phone supports it.
pub(super) const MAX_SIDE: usize = 4096;
const MIN_SIDE: u16 = 1024;

/// Premultiplied RGBA pixels, row by row from the top. Each side is from 1 to [`MAX_SIDE`].
pub(super) struct Bitmap {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<[u8; 4]>,
}

/// Left, top, width and height of a picture in its page, in texels.
pub(super) type Region = [u16; 4];

/// Where a picture is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) page: u16,
    pub(super) region: Region,
}

impl Place {
    pub(super) fn size(self) -> [u16; 2] {
        [self.region[2], self.region[3]]
    }

    /// As much of `part` as lies within the picture, if any does.
    #[inline]
    pub(super) fn part(self, part: kumiki_services::Region) -> Option<Region> {
        if part == kumiki_services::Region::ALL {
            return Some(self.region);
        }
        let [left, top, width, height] = self.region;
        let width = width.saturating_sub(part.x).min(part.width);
        let height = height.saturating_sub(part.y).min(part.height);
        (width > 0 && height > 0).then(|| [left + part.x, top + part.y, width, height])
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    /// A page with no shelves has no texture.
    pages: Vec<Page>,
    /// Pictures that the textures do not have yet.
    waiting: Vec<(Place, Bitmap)>,
}

/// One square texture.
#[derive(Default)]
struct Page {
    /// A power of two, so that the middle of a texel is an exact fraction of it.
    side: u16,
    /// Until its texture is made, a page can grow. So all that set-up loads shares one, if it fits.
    fixed: bool,
    /// From the top down.
    shelves: Vec<Shelf>,
}

struct Shelf {
    rows: Range<u16>,
    /// From left to right.
    taken: Vec<Range<u16>>,
}

/// The first stretch of `length` below `end` that is not taken: its index among them, and its start.
fn gap<'a>(
    taken: impl Iterator<Item = &'a Range<u16>>,
    length: u16,
    end: u16,
) -> Option<(usize, u16)> {
    let (mut index, mut start) = (0, 0);
    for range in taken {
        if start + length <= range.start {
            break;
        }
        (index, start) = (index + 1, range.end);
    }
    (start + length <= end).then_some((index, start))
}

impl Page {
    fn reserve(&mut self, size: [u16; 2]) -> Option<Region> {
        let mut side = self.side.max(MIN_SIDE);
        loop {
            if let Some(region) = self.reserve_within(size, side) {
                self.side = side;
                return Some(region);
            }
            if self.fixed || usize::from(side) == MAX_SIDE {
                return None;
            }
            side *= 2;
        }
    }

    /// On a shelf of about its height, or else on a new one, or else on any that has room.
    fn reserve_within(&mut self, [width, height]: [u16; 2], side: u16) -> Option<Region> {
        let lowest = (self.shelves.iter().enumerate())
            .filter(|(_, shelf)| shelf.rows.len() >= height.into())
            .filter(|(_, shelf)| gap(shelf.taken.iter(), width, side).is_some())
            .map(|(index, shelf)| (shelf.rows.len(), index))
            .min();
        let fresh = gap(self.shelves.iter().map(|shelf| &shelf.rows), height, side);
        let index = match (lowest, fresh) {
            (Some((rows, index)), _) if rows <= usize::from(height) * 3 / 2 => index,
            (_, Some((index, top))) if width <= side => {
                let (rows, taken) = (top..top + height, Vec::new());
                self.shelves.insert(index, Shelf { rows, taken });
                index
            }
            _ => lowest?.1,
        };
        let shelf = &mut self.shelves[index];
        let (index, left) = gap(shelf.taken.iter(), width, side)?;
        shelf.taken.insert(index, left..left + width);
        Some([left, shelf.rows.start, width, height])
    }
}

impl Atlas {
    pub(super) fn add(&mut self, bitmap: Bitmap) -> Place {
        let place = self.reserve(bitmap.size.map(|side| side as u16));
        self.waiting.push((place, bitmap));
        place
    }

    /// Finds room, which the caller fills.
    pub(super) fn reserve(&mut self, size: [u16; 2]) -> Place {
        let mut page = 0;
        loop {
            if usize::from(page) == self.pages.len() {
                self.pages.push(Page::default());
            }
            if let Some(region) = self.pages[usize::from(page)].reserve(size) {
                return Place { page, region };
            }
            page += 1;
        }
    }

    pub(super) fn free(&mut self, place: Place) {
        self.waiting.retain(|entry| entry.0 != place);
        let [left, top, ..] = place.region;
        let page = &mut self.pages[usize::from(place.page)];
        page.shelves.retain_mut(|shelf| {
            if shelf.rows.start == top {
                shelf.taken.retain(|columns| columns.start != left);
            }
            !shelf.taken.is_empty()
        });
        if page.shelves.is_empty() {
            *page = Page::default();
        }
    }

    /// The side of each page's texture, if it needs one.
    pub(super) fn sides(&self) -> impl Iterator<Item = Option<u16>> {
        self.pages
            .iter()
            .map(|page| (page.side > 0).then_some(page.side))
    }

    /// The pictures to copy into textures of these [`sides`](Self::sides), which are final now.
    pub(super) fn take_waiting(&mut self) -> impl Iterator<Item = (Place, Bitmap)> {
        for page in &mut self.pages {
            page.fixed = page.side > 0;
        }
        self.waiting.drain(..)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn overlap(a: Place, b: Place) -> bool {
        let meet = |axis: usize| {
            let (a, b) = (a.region, b.region);
            a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]
        };
        a.page == b.page && meet(0) && meet(1)
    }

    #[test]
    fn pictures_never_overlap_as_they_come_and_go_and_all_room_comes_back() {
        let (mut atlas, mut places) = (Atlas::default(), Vec::new());
        for n in 1..=1500_usize {
            let longest = if n % 40 == 0 { MAX_SIDE } else { 300 };
            let size = [n * 7919 % longest + 1, n * 104_729 % longest + 1].map(|side| side as u16);
            let place = atlas.reserve(size);
            let side = atlas.sides().nth(place.page.into()).flatten().unwrap();
            let [left, top, width, height] = place.region;
            assert!([width, height] == size && left + width <= side && top + height <= side);
            assert!(!places.iter().any(|&other| overlap(place, other)));
            places.push(place);
            if n % 3 == 0 {
                atlas.free(places.swap_remove(n * 31 % places.len()));
                atlas.take_waiting().for_each(drop);
            }
        }
        places.into_iter().for_each(|place| atlas.free(place));
        assert_eq!(atlas.sides().flatten().count(), 0);
    }

    #[test]
    fn a_page_grows_only_until_its_texture_is_made() {
        let mut atlas = Atlas::default();
        assert!((0..4).all(|_| atlas.reserve([1000; 2]).page == 0));
        atlas.take_waiting().for_each(drop);
        assert_eq!(atlas.reserve([1000; 2]).page, 1);
        assert!(atlas.sides().eq([Some(2048), Some(1024)]));
    }
}
