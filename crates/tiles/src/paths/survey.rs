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
            self.probe([0; 2], self.lattice.size, map, solids);
            self.remember(map, solids);
            return Ok(Change::NewMap);
        }
        if self.map == *map && self.solids == solids {
            return Ok(Change::None);
        }
        let Self {
            map: old_map,
            solids: old_solids,
            ..
        } = &*self;
        let moved = (0..solids.len().max(old_solids.len()))
            .filter(|&index| solids.get(index) != old_solids.get(index))
            .flat_map(|index| [solids.get(index), old_solids.get(index)])
            .flatten()
            .map(|solid| Rect::centered(solid.center, solid.size));
        if let Some(changed) = map.differences(old_map).chain(moved).reduce(Rect::union) {
            let reach = self.body.max;
            let [min, max] =
                [sub(changed.min, reach), add(changed.max, reach)].map(|at| self.node_near(at));
            self.probe(min.map(|n| n - 2), max.map(|n| n + 2), map, solids);
        }
        self.remember(map, solids);
        Ok(Change::Some)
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
    fn probe(&mut self, min: Node, max: Node, map: &TileMap, solids: &[Solid]) {
        let half = [X, Y].map(|i| self.body.max[i].max((self.spacing[i] + 1) / 2));
        let grown = Rect {
            min: half.map(|n| -n),
            max: half,
        };
        for node in self.lattice.within(min, max) {
            let has_room = map.has_room(grown.moved(self.position(node)), [0; 2], solids);
            if has_room != self.lattice.is_open(node) {
                self.lattice.flip(node);
            }
        }
        for node in self.lattice.within(min.map(|n| n - 1), max.map(|n| n + 1)) {
            self.lattice.find_exits(node);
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
