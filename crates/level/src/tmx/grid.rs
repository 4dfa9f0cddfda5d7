//! The shape of a map's grid.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

#[derive(Default)]
pub(crate) struct Grid {
    pub(crate) orientation: Orientation,
    /// Columns and rows.
    pub(crate) cells: [u32; 2],
    pub(crate) tile_size: [u32; 2],
    /// Whether every other column is shifted, and not every other row.
    pub(crate) stagger_x: bool,
    /// The length of a hexagon's straight sides.
    pub(crate) side: u32,
}

impl Grid {
    /// The size of the picture that Tiled draws.
    pub(crate) fn size(&self) -> [f64; 2] {
        let (cells, tile) = (self.cells.map(f64::from), self.tile_size.map(f64::from));
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => [0, 1].map(|n| cells[n] * tile[n]),
            Orientation::Isometric => tile.map(|n| ((cells[0] + cells[1]) * n / 2.0).floor()),
            Orientation::Staggered | Orientation::Hexagonal => {
                let (along, across) = if self.stagger_x { (0, 1) } else { (1, 0) };
                let side = f64::from(self.side);
                let tip = ((tile[along] - side) / 2.0).trunc();
                let shift = if cells[along] > 1.0 { 0.5 } else { 0.0 };
                let mut size = [0.0; 2];
                size[along] = (cells[along] * (tip + side) + tip).max(0.0);
                // Tiled rounds this side down to an even length.
                size[across] = (cells[across] + shift) * f64::from(self.tile_size[across] & !1);
                size
            }
        }
    }

    /// A step along the grid's axes, as a step on the screen.
    pub(crate) fn project(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self.isometric_aspect() {
            Some(aspect) => [(x - y) * aspect / 2.0, (x + y) / 2.0],
            None => [x, y],
        }
    }

    /// A step on the screen, as a step along the grid's axes.
    pub(crate) fn unproject(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self.isometric_aspect() {
            Some(aspect) => [y + x / aspect, y - x / aspect],
            None => [x, y],
        }
    }

    fn isometric_aspect(&self) -> Option<f64> {
        let [width, height] = self.tile_size.map(f64::from);
        (self.orientation == Orientation::Isometric && width * height > 0.0).then(|| width / height)
    }
}
