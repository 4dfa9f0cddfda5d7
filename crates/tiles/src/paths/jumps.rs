//! One shortest path, by jump point search: A* that stops only at corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lattice::{DIAGONAL, Lattice, Node, START, STEPS, STRAIGHT, directions, stepped};

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that wrote it. To any other, the node is unvisited.
    search: u32,
    length: u32,
    from: u32,
    came: u8,
}

#[derive(Debug, Default)]
pub(super) struct Jumps {
    visits: Vec<Visit>,
    search: u32,
    /// The least length that a path through a node could have, above the node's index.
    waiting: BinaryHeap<Reverse<u64>>,
    goal: Node,
}

impl Jumps {
    pub(super) fn reset(&mut self, nodes: usize) {
        self.visits.clear();
        self.visits.resize(nodes, Visit::default());
        self.search = 0;
        self.waiting.clear();
        self.waiting.reserve(nodes);
    }

    /// Gives each node at which the path turns, from `goal` back to `start`. There must be a way.
    pub(super) fn find(
        &mut self,
        lattice: &Lattice,
        start: Node,
        goal: Node,
        mut turn: impl FnMut(Node),
    ) {
        if self.search == u32::MAX {
            self.reset(self.visits.len());
        }
        self.search += 1;
        self.goal = goal;
        self.waiting.clear();
        self.reach(lattice, start, 0, (0, START));
        while let Some(Reverse(entry)) = self.waiting.pop() {
            let index = entry as u32 as usize;
            let (node, visit) = (lattice.node(index), self.visits[index]);
            if node == goal {
                break;
            }
            if (entry >> 32) as u32 == visit.length + self.least_left(node) {
                self.go_on(lattice, node, visit);
            }
        }

        let mut node = goal;
        while node != start {
            turn(node);
            let from = lattice.node(self.visits[lattice.index(node)].from as usize);
            let gone = [node[0] - from[0], node[1] - from[1]];
            let diagonal = gone[0].abs().min(gone[1].abs());
            let bend = [0, 1].map(|i| from[i] + gone[i].signum() * diagonal);
            if bend != from && bend != node {
                turn(bend);
            }
            node = from;
        }
        turn(start);
    }

    fn go_on(&mut self, lattice: &Lattice, node: Node, visit: Visit) {
        let from = lattice.index(node);
        for way in directions(lattice.ways_on(from, visit.came)) {
            if way % 2 == 0 {
                self.run(lattice, node, visit.length, (from, way));
                continue;
            }
            let (mut at, mut length) = (node, visit.length);
            while lattice.exits[lattice.index(at)] >> way & 1 == 1 {
                at = stepped(at, way, 1);
                length += DIAGONAL;
                self.run(lattice, at, length, (from, way - 1));
                self.run(lattice, at, length, (from, (way + 1) % 8));
            }
        }
    }

    #[inline]
    fn run(&mut self, lattice: &Lattice, at: Node, length: u32, (from, way): (usize, u8)) {
        let (mut steps, ends_at_corner) = lattice.run(at, way);
        let [across, down] = STEPS[usize::from(way)];
        let to_goal = (self.goal[0] - at[0]) * across + (self.goal[1] - at[1]) * down;
        if (0..=steps).contains(&to_goal) && stepped(at, way, to_goal) == self.goal {
            steps = to_goal;
        } else if !ends_at_corner {
            return;
        }
        self.reach(
            lattice,
            stepped(at, way, steps),
            length + steps as u32 * STRAIGHT,
            (from, way),
        );
    }

    fn reach(&mut self, lattice: &Lattice, node: Node, length: u32, (from, came): (usize, u8)) {
        let index = lattice.index(node);
        let old = self.visits[index];
        if old.search != self.search || length < old.length {
            self.visits[index] = Visit {
                search: self.search,
                length,
                from: from as u32,
                came,
            };
            let least = u64::from(length + self.least_left(node));
            self.waiting.push(Reverse(least << 32 | index as u64));
        }
    }

    fn least_left(&self, node: Node) -> u32 {
        let [x, y] = [0, 1].map(|i| node[i].abs_diff(self.goal[i]));
        x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT
    }
}
