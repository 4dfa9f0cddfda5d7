//! The tiles of one layer.

use std::collections::HashMap;
use std::fmt;

use super::Tile;

const CHUNK: i32 = 16;

type Chunk = [Tile; (CHUNK * CHUNK) as usize];

/// The tiles of one layer, by column and row. A cell that was never set is empty.
///
/// ```
/// use kumiki_tiles::{Tile, data::Cells};
///
/// let mut cells = Cells::from_rows(2, [1, 2, 3, 4].map(Tile));
/// cells.set([-500, 9000], Tile(5));
/// assert_eq!([cells.get([0, 1]), cells.get([-500, 9000]), cells.get([2, 0])], [Tile(3), Tile(5), Tile::EMPTY]);
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cells {
    width: usize,
    rows: Vec<Tile>,
    /// What lies outside `rows`. It is only looked up, so its order decides nothing.
    chunks: HashMap<[i32; 2], Box<Chunk>>,
    area: Area,
}

impl Cells {
    /// Rows of `width` tiles, from cell `[0, 0]`. For an infinite map, start from `default` and [`set`](Self::set) each tile.
    pub fn from_rows(width: u32, tiles: impl Into<Vec<Tile>>) -> Self {
        let (width, rows) = (width as usize, tiles.into());
        if width == 0 || rows.is_empty() {
            return Self::default();
        }
        let last = [width, rows.len().div_ceil(width)];
        let area = Area {
            min: [0; 2],
            max: last.map(|count| i32::try_from(count - 1).unwrap_or(i32::MAX)),
        };
        Self {
            width,
            rows,
            chunks: HashMap::new(),
            area,
        }
    }

    /// The tile in a cell.
    #[inline]
    pub fn get(&self, cell: [i32; 2]) -> Tile {
        if let Some(index) = self.index(cell) {
            return self.rows[index];
        }
        self.in_chunks(cell)
    }

    fn in_chunks(&self, cell: [i32; 2]) -> Tile {
        let (chunk, index) = split(cell);
        self.chunks.get(&chunk).map_or(Tile::EMPTY, |c| c[index])
    }

    /// Puts a tile in any cell. Outside the rows, memory is taken for 16 by 16 cells at a time.
    pub fn set(&mut self, cell: [i32; 2], tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.rows[index] = tile;
        } else if self.get(cell) != tile {
            let (chunk, index) = split(cell);
            let empty = || Box::new([Tile::EMPTY; _]);
            self.chunks.entry(chunk).or_insert_with(empty)[index] = tile;
            self.area = self.area.union(Area::cell(cell));
        }
    }

    /// Every tile lies within this.
    pub(crate) const fn area(&self) -> Area {
        self.area
    }

    #[inline]
    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        // A negative column or index wraps to beyond any row. The width has 32 bits, so nothing overflows.
        let (x, width) = (i64::from(x), self.width as i64);
        let index = (i64::from(y) * width + x) as u64;
        ((x as u64) < width as u64 && index < self.rows.len() as u64).then_some(index as usize)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells = f.debug_struct("Cells");
        cells.field("area", &self.area).finish_non_exhaustive()
    }
}

fn split(cell: [i32; 2]) -> ([i32; 2], usize) {
    let [x, y] = cell.map(|n| n.rem_euclid(CHUNK));
    (cell.map(|n| n.div_euclid(CHUNK)), (y * CHUNK + x) as usize)
}

/// A rectangle of cells, with both corners included. The default has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl Default for Area {
    fn default() -> Self {
        Self {
            min: [i32::MAX; 2],
            max: [i32::MIN; 2],
        }
    }
}

impl Area {
    pub(crate) const fn cell(cell: [i32; 2]) -> Self {
        Self {
            min: cell,
            max: cell,
        }
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.min[0] > self.max[0] || self.min[1] > self.max[1]
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|i| self.min[i].min(other.min[i])),
            max: [0, 1].map(|i| self.max[i].max(other.max[i])),
        }
    }

    #[inline]
    pub(crate) fn contains(self, cell: [i32; 2]) -> bool {
        (0..2).all(|i| self.min[i] <= cell[i] && cell[i] <= self.max[i])
    }
}
