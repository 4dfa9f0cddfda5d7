//! A level of 256 by 256 tiles, and the boxes that walk and jump in it.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub const SIDE: usize = 256;
pub const TILE: f32 = 16.0;
pub const BOX: [f32; 2] = [10.0, 14.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    Full,
    /// Rises to the right, at 45°.
    Up,
    Down,
}

impl Cell {
    /// Its corners, in tiles.
    pub fn corners(self) -> &'static [[f32; 2]] {
        match self {
            Self::Empty => &[],
            Self::Full => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::Up => &[[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]],
            Self::Down => &[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
        }
    }
}

pub struct Level(pub Vec<[Cell; SIDE]>);

impl Level {
    /// Storeys eight tiles high, with gaps, walls, ledges and hills.
    pub fn new() -> Self {
        let mut dice = Pcg32::seed_from_u64(1);
        let mut rows = vec![[Cell::Empty; SIDE]; SIDE];
        for floor in (7..SIDE).step_by(8) {
            rows[floor] = [Cell::Full; SIDE];
            for x in (4..SIDE - 8).step_by(8) {
                match dice.next_u32() % 6 {
                    0 => rows[floor][x..x + 2].fill(Cell::Empty),
                    1 => (1..4).for_each(|up| rows[floor - up][x] = Cell::Full),
                    2 => rows[floor - 3][x..x + 4].fill(Cell::Full),
                    3 => rows[floor - 1][x..x + 4].copy_from_slice(&[
                        Cell::Up,
                        Cell::Full,
                        Cell::Full,
                        Cell::Down,
                    ]),
                    _ => {}
                }
            }
        }
        for i in 0..SIDE {
            for [y, x] in [[0, i], [SIDE - 1, i], [i, 0], [i, SIDE - 1]] {
                rows[y][x] = Cell::Full;
            }
        }
        Self(rows)
    }

    /// Whether a box is more than a pixel inside a tile.
    pub fn holds(&self, center: [f32; 2]) -> bool {
        [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
            .into_iter()
            .any(|signs: [f32; 2]| {
                let [x, y] = [0, 1].map(|i| (center[i] + signs[i] * (BOX[i] / 2.0 - 1.0)) / TILE);
                match self.0[y as usize][x as usize] {
                    Cell::Empty => false,
                    Cell::Full => true,
                    Cell::Up => y.fract() > 1.0 - x.fract(),
                    Cell::Down => y.fract() > x.fract(),
                }
            })
    }
}

/// A platform or a crate, which goes to and fro.
#[derive(Clone, Copy)]
pub struct Block {
    pub size: [f32; 2],
    home: [f32; 2],
    velocity: [f32; 2],
    phase: u64,
}

impl Block {
    /// About half are crates that slide along the floors. The rest are platforms, which go sideways or up and down.
    pub fn all() -> Vec<Self> {
        let mut dice = Pcg32::seed_from_u64(3);
        let block = |index: u32| {
            // There is one for every eight columns of a storey, in the part of them that is clear.
            let corner = [index / 32, index % 32].map(|n| n as f32 * 8.0 * TILE);
            // Only a lift fits beside the level's left wall.
            let kind = if index < 32 { 0 } else { dice.next_u32() % 4 };
            let (size, place, velocity) = match kind {
                0 => ([32.0, 8.0], [40.0, 56.0], [0.0, 0.5]),
                1 => ([32.0, 8.0], [16.0, 72.0], [0.25, 0.0]),
                _ => ([16.0, 16.0], [8.0, 104.0], [0.5, 0.0]),
            };
            Self {
                size,
                home: [corner[0] + place[0], corner[1] + place[1]],
                velocity,
                phase: u64::from(dice.next_u32() % 120),
            }
        };
        (0..1000).map(block).collect()
    }

    pub fn center(&self, tick: u64) -> [f32; 2] {
        let ticks = ((tick + self.phase) % 120).abs_diff(60) as f32;
        [0, 1].map(|i| self.home[i] + self.velocity[i] * ticks)
    }
}

/// What a contender says of one move.
pub struct Outcome {
    pub center: [f32; 2],
    pub floor: bool,
    pub ceiling: bool,
    pub wall: bool,
}

pub trait Contender {
    const NAME: &str;
    fn new(level: &Level, blocks: &[Block]) -> Self;
    /// Moves the blocks from where they were at the tick before.
    fn advance(&mut self, blocks: &[Block], tick: u64);
    fn slide(&self, center: [f32; 2], motion: [f32; 2]) -> Outcome;
}

pub struct Walker {
    pub center: [f32; 2],
    pub travelled: f32,
    velocity: [f32; 2],
    until_jump: u32,
}

impl Walker {
    pub fn crowd() -> Vec<Self> {
        let mut dice = Pcg32::seed_from_u64(2);
        let mut below = |end: u32| dice.next_u32() % end;
        let walker = |_| Self {
            center: [
                (2 + below(252)) as f32 * TILE,
                (2 + below(32) * 8) as f32 * TILE,
            ],
            travelled: 0.0,
            velocity: [
                (1.0 + below(200) as f32 / 100.0) * [-1.0, 1.0][below(2) as usize],
                0.0,
            ],
            until_jump: below(90),
        };
        (0..1000).map(walker).collect()
    }

    /// It turns round at a wall, and jumps after a second and a half on the floor.
    pub fn tick(&mut self, contender: &impl Contender) {
        self.velocity[1] = (self.velocity[1] + 0.3).min(8.0);
        let outcome = contender.slide(self.center, self.velocity);
        self.travelled += (outcome.center[0] - self.center[0]).abs();
        self.center = outcome.center;
        if outcome.wall {
            self.velocity[0] = -self.velocity[0];
        }
        if outcome.ceiling {
            self.velocity[1] = 0.0;
        } else if outcome.floor && self.velocity[1] > 0.0 {
            (self.velocity[1], self.until_jump) = match self.until_jump {
                0 => (-6.0, 90),
                ticks => (0.0, ticks - 1),
            };
        }
    }
}
