//! An image cut by a grid.

use super::{ImageId, Region, Sprite};

/// An image cut into cells of one size, numbered from 0 along each row and then down.
///
/// ```
/// use kumiki_services::{ImageId, Region, Sheet};
///
/// const HERO: Sheet = Sheet::new(ImageId(0), [16, 24], 4).spacing(1);
/// assert_eq!(HERO.region(5), Region::new(17, 25, 16, 24));
/// let facing_left = HERO.sprite(5, [100.0, 60.0]).flipped(true, false);
/// assert_eq!(facing_left.size, [-16.0, 24.0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sheet {
    /// The image.
    pub image: ImageId,
    /// The width and height of a cell, in the image's pixels.
    pub cell: [u16; 2],
    /// The cells in a row. 0 counts as 1.
    pub columns: u16,
    /// The pixels between the image's edge and the first row and column.
    pub margin: u16,
    /// The pixels between one cell and the next.
    pub spacing: u16,
}

impl Sheet {
    /// A sheet with no margin and no spacing.
    pub const fn new(image: ImageId, cell: [u16; 2], columns: u16) -> Self {
        Self {
            image,
            cell,
            columns,
            margin: 0,
            spacing: 0,
        }
    }

    /// Sets the margin.
    #[must_use]
    pub const fn margin(mut self, pixels: u16) -> Self {
        self.margin = pixels;
        self
    }

    /// Sets the spacing.
    #[must_use]
    pub const fn spacing(mut self, pixels: u16) -> Self {
        self.spacing = pixels;
        self
    }

    /// Where a cell is. One past the end lies outside the image, and draws nothing.
    #[inline]
    pub fn region(&self, index: u32) -> Region {
        let columns = u32::from(self.columns.max(1));
        let edge = |cells: u32, side: u16| {
            let step = u64::from(side) + u64::from(self.spacing);
            u16::try_from(u64::from(self.margin) + u64::from(cells) * step).unwrap_or(u16::MAX)
        };
        let [width, height] = self.cell;
        Region::new(
            edge(index % columns, width),
            edge(index / columns, height),
            width,
            height,
        )
    }

    /// A cell as a sprite, one unit to each of its pixels.
    #[inline]
    pub fn sprite(&self, index: u32, center: impl Into<[f32; 2]>) -> Sprite {
        Sprite::new(self.image, center, self.cell.map(f32::from)).region(self.region(index))
    }
}
