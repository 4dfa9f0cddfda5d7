//! Where on a map a box has room, kept up to date.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use super::lattice::{Lattice, Node};
use crate::geometry::{Point, Rect, X, Y, add, pixels, sub, units};
use crate::{Solid, Surface, TileMap};

const MOST_NODES: i64 = 1 << 22;

/// A map needs a lattice of more than 4,194,304 points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooLarge {
    /// The points that it needs, across and down.
    pub size: [i64; 2],
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [across, down] = self.size;
        write!(
            f,
            "paths on this map need {across} by {down} points, which is over {MOST_NODES}; split it into rooms"
        )
    }
}

impl Error for TooLarge {}

/// How much an update had to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    Some,
    NewMap,
}

#[derive(Debug)]
pub(super) struct Survey {
    pub(super) lattice: Lattice,
    /// What the lattice was made from.
    map: TileMap,
    solids: Vec<Solid>,
    /// The box, round the origin.
    body: Rect,
    detail: i64,
    spacing: Point,
    /// Where the first node is.
    origin: Point,
}

impl Survey {
    pub(super) fn new(size: [f32; 2], detail: u8) -> Self {
        Self {
            lattice: Lattice::default(),
            map: TileMap::default(),
            solids: Vec::with_capacity(256),
            body: Rect::centered([0.0; 2], size.map(|side| side.abs().clamp(0.125, 4096.0))),
            detail: detail.max(1).into(),
            spacing: [1; 2],
            origin: [0; 2],
        }
    }

    pub(super) fn update(&mut self, map: &TileMap, solids: &[Solid]) -> Result<Change, TooLarge> {
        if !Arc::ptr_eq(&self.map.shared, &map.shared) {
            self.lay_out(map)?;
            let mut lattice = std::mem::take(&mut self.lattice);
            let all = [[0; 2], lattice.size];
            self.probe(&mut lattice, all, map, solids);
            self.lattice = lattice;
            self.remember(map, solids);
            return Ok(Change::NewMap);
        }
        if self.map == *map && self.solids == solids {
            return Ok(Change::None);
        }
        let mut lattice = std::mem::take(&mut self.lattice);
        let changed = || {
            let moved = only_in(solids, &self.solids).chain(only_in(&self.solids, solids));
            let changed = map.differences(&self.map).chain(moved);
            changed.map(|rect| self.nodes_round(rect))
        };
        let count = |[min, max]: [Node; 2]| i64::from(max[X] - min[X]) * i64::from(max[Y] - min[Y]);
        let join = |a: [Node; 2], b: [Node; 2]| {
            let min = [X, Y].map(|i| a[0][i].min(b[0][i]));
            [min, [X, Y].map(|i| a[1][i].max(b[1][i]))]
        };
        // A few changes far apart are quicker one by one, and many close together all at once.
        let one_by_one = changed().map(count).fold(0, i64::saturating_add);
        match changed().reduce(join) {
            Some(all) if count(all) < one_by_one => self.probe(&mut lattice, all, map, solids),
            _ => changed().for_each(|nodes| self.probe(&mut lattice, nodes, map, solids)),
        }
        self.lattice = lattice;
        self.remember(map, solids);
        Ok(Change::Some)
    }

    /// The first and the last of the nodes at which the box could meet `rect`.
    fn nodes_round(&self, rect: Rect) -> [Node; 2] {
        let reach = self.body.max;
        [
            self.node_near(sub(rect.min, reach)).map(|n| n - 2),
            self.node_near(add(rect.max, reach)).map(|n| n + 2),
        ]
    }

    fn remember(&mut self, map: &TileMap, solids: &[Solid]) {
        self.map.clone_from(map);
        solids.clone_into(&mut self.solids);
    }

    /// Puts a node in the middle of each block of steps that could just hold the box.
    pub(super) fn lay_out(&mut self, map: &TileMap) -> Result<(), TooLarge> {
        let bounds = map.bounds();
        let (min, max) = (bounds.min.map(units), bounds.max.map(units));
        let spacing = map
            .shared
            .layout
            .cell
            .map(|side| (side / self.detail).max(2));
        let block = [X, Y].map(|i| ((2 * self.body.max[i] + spacing[i] - 1) / spacing[i]).max(1));
        let size = [X, Y].map(|i| ((max[i] - min[i]) / spacing[i] - block[i] + 1).max(0));
        if size[X].max(1).saturating_mul(size[Y].max(1)) > MOST_NODES {
            return Err(TooLarge { size });
        }
        self.spacing = spacing;
        self.origin = [X, Y].map(|i| min[i] + block[i] * spacing[i] / 2);
        self.lattice.reset(size.map(|count| count as i32));
        Ok(())
    }

    /// A node is open if the box fits there when it is grown to a step's size. Open neighbours then leave no gap that a
    /// thin wall could be in.
    fn probe(&self, lattice: &mut Lattice, [min, max]: [Node; 2], map: &TileMap, solids: &[Solid]) {
        let half = [X, Y].map(|i| self.body.max[i].max((self.spacing[i] + 1) / 2));
        let grown = Rect {
            min: half.map(|n| -n),
            max: half,
        };
        for node in lattice.within(min, max) {
            let has_room = map.has_room(grown.moved(self.position(node)), [0; 2], solids);
            if has_room != lattice.is_open(node) {
                lattice.flip(node);
            }
        }
        for node in lattice.within(min.map(|n| n - 1), max.map(|n| n + 1)) {
            lattice.find_exits(node);
        }
    }

    fn position(&self, node: Node) -> Point {
        [X, Y].map(|i| self.origin[i] + i64::from(node[i]) * self.spacing[i])
    }

    /// Far outside the lattice, it stops short.
    fn node_near(&self, at: Point) -> Node {
        [X, Y].map(|i| {
            let node = (at[i] - self.origin[i] + self.spacing[i] / 2).div_euclid(self.spacing[i]);
            node.clamp(-2 * MOST_NODES, 2 * MOST_NODES) as i32
        })
    }

    /// Where a node is, in pixels.
    pub(super) fn point(&self, node: Node) -> [f32; 2] {
        self.position(node).map(pixels)
    }

    /// Whether the lattice alone shows that the box can go straight. It is quick, and may miss a way along a wall.
    pub(super) fn is_surely_straight(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        let [from, to] = [from, to]
            .map(|at| [X, Y].map(|i| (at[i] - pixels(self.origin[i])) / pixels(self.spacing[i])));
        self.lattice.is_straight(from, to)
    }

    pub(super) fn is_straight(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        self.is_surely_straight(from, to) || {
            let (from, to) = (from.map(units), to.map(units));
            self.map
                .has_room(self.body.moved(from), sub(to, from), &self.solids)
        }
    }

    /// The index of the nearest node that is `wanted`, and that the box can go to straight.
    pub(super) fn entrance(&self, at: [f32; 2], wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.nearest(at, |index, point| {
            wanted(index) && self.is_straight(at, point)
        })
    }

    /// As [`Self::entrance`]. Where the box does not fit, any node will do that the goal can be seen from.
    pub(super) fn approach(&self, goal: [f32; 2], wanted: impl Fn(usize) -> bool) -> Option<usize> {
        if self.is_straight(goal, goal) {
            return self.entrance(goal, wanted);
        }
        // The goal may be the middle of a solid, such as a chest.
        let holder = self.map.overlap(goal, [0.0; 2], &self.solids);
        let holder = holder.filter(|surface| matches!(surface, Surface::Solid(_)));
        let sees = |from: [f32; 2]| {
            let hit = self
                .map
                .ray(from, [goal[X] - from[X], goal[Y] - from[Y]], &self.solids);
            hit.is_none_or(|hit| Some(hit.touch.surface) == holder)
        };
        self.nearest(goal, |index, point| wanted(index) && sees(point))
    }

    fn nearest(&self, at: [f32; 2], suits: impl Fn(usize, [f32; 2]) -> bool) -> Option<usize> {
        if !at.iter().all(|n| n.is_finite()) {
            return None;
        }
        let (lattice, at) = (&self.lattice, at.map(units));
        let suits = |node| lattice.is_open(node) && suits(lattice.index(node), self.point(node));
        let middle = self.node_near(at);
        if suits(middle) {
            return Some(lattice.index(middle));
        }
        let reach = [X, Y].map(|i| (self.body.max[i] / self.spacing[i]) as i32 + 2);
        let [min, max] = [-1, 1].map(|side| [X, Y].map(|i| middle[i] + side * reach[i]));
        let mut best = (i64::MAX, None);
        for node in lattice.within(min, max) {
            let [x, y] = sub(self.position(node), at);
            if x * x + y * y < best.0 && suits(node) {
                best = (x * x + y * y, Some(lattice.index(node)));
            }
        }
        best.1
    }
}

/// The places of those `solids` that are not among the `others`. Most keep their index.
fn only_in<'a>(solids: &'a [Solid], others: &'a [Solid]) -> impl Iterator<Item = Rect> {
    let is_new = |&(index, solid): &(usize, &Solid)| {
        others.get(index) != Some(solid) && !others.contains(solid)
    };
    let new = solids.iter().enumerate().filter(is_new);
    new.map(|(_, solid)| Rect::centered(solid.center, solid.size))
}
