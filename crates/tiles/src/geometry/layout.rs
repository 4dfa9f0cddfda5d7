//! Where each cell is, in all four orientations.
//!
//! Every orientation puts the top left corners of its cells on a rectangular lattice. An orthogonal map uses each point
//! of it, and the others every second one, like one colour of a chessboard. The lattice's rows are Tiled's drawing order.

use super::{PIXEL, Point, Rect, X, Y, add, sub, units};
use crate::data::{Area, MapData, Orientation, RenderOrder, Stagger};

#[derive(Clone, Copy, Debug)]
enum Lattice {
    Full,
    Isometric,
    /// Lines of cells are shifted along `axis`: those whose number has this parity.
    Shifted {
        axis: usize,
        parity: i64,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    lattice: Lattice,
    base: Point,
    pitch: Point,
    /// The lengths of a cell's level sides and of its upright ones.
    sides: Point,
    /// Whether columns, and rows, are drawn from last to first.
    reversed: [bool; 2],
    /// The size of the box round a cell.
    pub(crate) cell: Point,
    pub(crate) hexagonal: bool,
}

impl Layout {
    pub(crate) fn new(map: &MapData) -> Self {
        let cell = map.tile_size.map(|n| i64::from(n) * PIXEL);
        let mut layout = Self {
            lattice: Lattice::Full,
            base: [0; 2],
            pitch: cell,
            sides: [0; 2],
            reversed: [false; 2],
            cell,
            hexagonal: matches!(map.orientation, Orientation::Hexagonal { .. }),
        };
        match map.orientation {
            Orientation::Orthogonal => {
                use RenderOrder::{LeftDown, LeftUp, RightUp};
                let order = map.render_order;
                layout.reversed = [
                    matches!(order, LeftDown | LeftUp),
                    matches!(order, RightUp | LeftUp),
                ];
                layout.sides = cell;
            }
            Orientation::Isometric => {
                layout.lattice = Lattice::Isometric;
                layout.pitch = cell.map(|n| n / 2);
                layout.base[X] = (i64::from(map.size[Y]) - 1) * layout.pitch[X];
            }
            Orientation::Staggered(stagger) => layout.stagger(stagger, 0),
            Orientation::Hexagonal { stagger, side } => layout.stagger(stagger, side),
        }
        layout
    }

    fn stagger(&mut self, stagger: Stagger, side: u32) {
        let (axis, parity) = match stagger {
            Stagger::OddRows => (X, 1),
            Stagger::EvenRows => (X, 0),
            Stagger::OddColumns => (Y, 1),
            Stagger::EvenColumns => (Y, 0),
        };
        self.lattice = Lattice::Shifted { axis, parity };
        self.sides[1 - axis] = i64::from(side) * PIXEL;
        // Tiled keeps these cells on whole pixels, by rounding down the slanted part at each end.
        for i in [X, Y] {
            let slant = (self.cell[i] - self.sides[i]) / PIXEL / 2 * PIXEL;
            self.pitch[i] = (slant + self.sides[i]).max(PIXEL);
            self.cell[i] = 2 * self.pitch[i] - self.sides[i];
        }
    }

    /// The top left of the box round a cell.
    #[inline]
    pub(crate) fn origin(&self, [x, y]: [i32; 2]) -> Point {
        let mut node = [i64::from(x), i64::from(y)];
        match self.lattice {
            Lattice::Full => {}
            Lattice::Isometric => node = [node[X] - node[Y], node[X] + node[Y]],
            Lattice::Shifted { axis, parity } => {
                node[axis] = 2 * node[axis] + i64::from(node[1 - axis] & 1 == parity);
            }
        }
        self.position(node)
    }

    #[inline]
    pub(crate) fn position(&self, node: Point) -> Point {
        add(
            self.base,
            [node[X] * self.pitch[X], node[Y] * self.pitch[Y]],
        )
    }

    pub(crate) const fn is_orthogonal(&self) -> bool {
        matches!(self.lattice, Lattice::Full)
    }

    pub(crate) const fn is_isometric(&self) -> bool {
        matches!(self.lattice, Lattice::Isometric)
    }

    /// Where an object's position is in the map's picture. On an isometric map it is measured along the grid.
    pub(crate) fn project(&self, position: [f32; 2]) -> Point {
        let [x, y] = position.map(f64::from);
        if !self.is_isometric() {
            return [x, y].map(units);
        }
        let aspect = self.cell[X] as f64 / self.cell[Y] as f64;
        let top = add(self.base, [self.pitch[X], 0]);
        add(top, [(x - y) * aspect / 2.0, (x + y) / 2.0].map(units))
    }

    /// The cell at a point of the lattice, if there is one.
    #[inline]
    pub(crate) fn cell_on(&self, mut node: Point) -> Option<[i32; 2]> {
        match self.lattice {
            Lattice::Full => {}
            Lattice::Isometric if (node[X] + node[Y]) & 1 == 1 => return None,
            Lattice::Isometric => node = [(node[X] + node[Y]) >> 1, (node[Y] - node[X]) >> 1],
            Lattice::Shifted { axis, parity } => {
                if (node[axis] & 1 == 1) != (node[1 - axis] & 1 == parity) {
                    return None;
                }
                node[axis] >>= 1;
            }
        }
        Some([node[X].try_into().ok()?, node[Y].try_into().ok()?])
    }

    /// The box round the lattice points of an area's cells. It is inside out if there are none.
    #[inline]
    fn nodes(&self, area: Area) -> Rect {
        let (mut min, mut max) = (area.min.map(i64::from), area.max.map(i64::from));
        match self.lattice {
            Lattice::Full => {}
            Lattice::Isometric => {
                (min, max) = (
                    [min[X] - max[Y], min[X] + min[Y]],
                    [max[X] - min[Y], max[X] + max[Y]],
                );
            }
            Lattice::Shifted { axis, .. } => {
                min[axis] *= 2;
                max[axis] = 2 * max[axis] + i64::from(min[1 - axis] != max[1 - axis]);
            }
        }
        Rect { min, max }
    }

    /// The box that Tiled draws an area in.
    pub(crate) fn bounds(&self, area: Area) -> Rect {
        if area.is_empty() {
            return Rect::default();
        }
        let nodes = self.nodes(area);
        Rect {
            min: self.position(nodes.min),
            max: add(self.position(nodes.max), self.cell),
        }
    }

    /// In drawing order, the columns and the rows of the lattice points round `area` from which something that covers
    /// `reach` of its own origin would overlap `rect`.
    #[inline(always)]
    pub(crate) fn lines(
        &self,
        rect: Rect,
        reach: Rect,
        area: Area,
    ) -> [impl Iterator<Item = i64> + Clone + use<>; 2] {
        let mut nodes = self.nodes(area);
        if let Lattice::Shifted { axis, .. } = self.lattice {
            nodes.max[axis] |= 1;
        }
        let line = |i: usize| {
            let first = self.line_at(i, rect.min[i] - reach.max[i]) + 1;
            let last = self.line_at(i, rect.max[i] - reach.min[i] - 1);
            let (first, last) = (first.max(nodes.min[i]), last.min(nodes.max[i]));
            let (start, step) = if self.reversed[i] {
                (last, -1)
            } else {
                (first, 1)
            };
            (0..last + 1 - first).map(move |n| start + n * step)
        };
        [line(X), line(Y)]
    }

    /// The last column or row of the lattice that is not past a place on its axis.
    #[inline(always)]
    fn line_at(&self, axis: usize, place: i64) -> i64 {
        let (local, pitch) = (place - self.base[axis], self.pitch[axis]);
        // Most tiles measure a power of two, and dividing is slow.
        if pitch & (pitch - 1) == 0 {
            local >> pitch.trailing_zeros()
        } else {
            local.div_euclid(pitch)
        }
    }

    /// The cell that a point is in. One on an edge is in the later cell.
    pub(crate) fn cell_at(&self, point: Point) -> [i32; 2] {
        let node = [X, Y].map(|i| self.line_at(i, point[i]));
        if self.is_orthogonal() {
            return node.map(|n| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        }
        // Of the four nodes whose boxes can hold the point, two have cells; a slanted side parts them.
        let corner = sub(self.cell, self.sides).map(|n| n.max(1));
        let outside = |node: Point| {
            let local = sub(point, self.position(node));
            let [x, y] = [X, Y].map(|i| (2 * local[i] - self.cell[i]).abs() - self.sides[i]);
            x * corner[Y] + y * corner[X]
        };
        let nodes = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|back| sub(node, back));
        let cells = nodes
            .into_iter()
            .filter_map(|node| Some((outside(node), self.cell_on(node)?)));
        cells
            .min_by_key(|cell| cell.0)
            .map_or([i32::MAX; 2], |cell| cell.1)
    }

    /// The corners of a cell, from its origin. Some repeat.
    pub(crate) fn outline(&self) -> [Point; 8] {
        let [w, h] = self.cell;
        let [x, y] = sub(self.cell, self.sides).map(|n| n.max(0) / 2);
        [
            [x, 0],
            [w - x, 0],
            [w, y],
            [w, h - y],
            [w - x, h],
            [x, h],
            [0, h - y],
            [0, y],
        ]
    }
}
