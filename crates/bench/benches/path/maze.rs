//! Seeded maps of rooms and caves, with cells of 16 pixels.

use kumiki_bench::Dice;
use kumiki_tiles::data::{Cells, LayerData, LayerKind, MapData};
use kumiki_tiles::{Property, Tile, TileMap};

pub(crate) type Cell = [i32; 2];

/// The lengths of steps, for the crate `pathfinding`.
pub(crate) const STRAIGHT: u32 = 100_000;
const DIAGONAL: u32 = 141_421;

pub(crate) struct Maze {
    side: i32,
    walls: Vec<bool>,
}

pub(crate) fn middle(cell: Cell) -> [f32; 2] {
    cell.map(|n| n as f32 * 16.0 + 8.0)
}

impl Maze {
    /// The upper half is rooms with doors between them, and the lower half caves. `smoothing` rounds the caves: with none,
    /// they are noise.
    pub(crate) fn new(side: i32, smoothing: usize, dice: &mut Dice) -> Self {
        let walls = (0..side * side).map(|_| dice.below(100) < 42).collect();
        let mut maze = Self { side, walls };
        for _ in 0..smoothing {
            let round = |[x, y]: Cell| {
                (0..9)
                    .filter(|n| maze.is_wall([x + n % 3 - 1, y + n / 3 - 1]))
                    .count()
            };
            maze.walls = maze.cells().map(|cell| round(cell) >= 5).collect();
        }
        for [x, y] in maze.cells().filter(|cell| cell[1] < side / 2) {
            maze.set([x, y], x % 16 == 0 || y % 16 == 0);
        }
        for [x, y] in maze
            .cells()
            .filter(|&[x, y]| y < side / 2 && x % 16 == 0 && y % 16 == 0)
        {
            for [across, down] in [[1, 0], [0, 1]] {
                let door = 1 + dice.below(18) as i32;
                for along in door..(door + 2).min(16) {
                    maze.set([x + across * along, y + down * along], false);
                }
            }
        }
        maze
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        (0..side * side).map(move |index| [index % side, index / side])
    }

    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.index(cell).is_none_or(|index| self.walls[index])
    }

    pub(crate) fn open_cell(&self, dice: &mut Dice) -> Cell {
        loop {
            let cell = [(); 2].map(|()| dice.below(self.side as usize) as i32);
            if !self.is_wall(cell) {
                return cell;
            }
        }
    }

    /// Each cell that a step leads to without cutting a corner, with the step's length.
    pub(crate) fn steps(&self, [x, y]: Cell) -> impl Iterator<Item = (Cell, u32)> {
        let all = [
            [1, 0],
            [0, 1],
            [-1, 0],
            [0, -1],
            [1, 1],
            [-1, 1],
            [-1, -1],
            [1, -1],
        ];
        all.into_iter().filter_map(move |[across, down]| {
            let to = [x + across, y + down];
            let length = match across == 0 || down == 0 {
                true => STRAIGHT,
                false if self.is_wall([to[0], y]) || self.is_wall([x, to[1]]) => return None,
                false => DIAGONAL,
            };
            (!self.is_wall(to)).then_some((to, length))
        })
    }

    pub(crate) fn map(&self) -> TileMap {
        let tiles = self.walls.iter().map(|&wall| Tile(wall.into()));
        let cells = Cells::from_rows(self.side as u32, Vec::from_iter(tiles));
        let mut layer = LayerData::new("walls", LayerKind::Tiles(cells));
        layer
            .properties
            .insert("solid".into(), Property::Bool(true));
        let mut data = MapData::new([self.side as u32; 2], [16, 16]);
        data.layers.push(layer);
        TileMap::new(data).expect("the map is valid")
    }

    fn index(&self, [x, y]: Cell) -> Option<usize> {
        let inside = 0..self.side;
        (inside.contains(&x) && inside.contains(&y)).then(|| (y * self.side + x) as usize)
    }

    fn set(&mut self, cell: Cell, is_wall: bool) {
        if let Some(index) = self.index(cell) {
            self.walls[index] = is_wall;
        }
    }
}
