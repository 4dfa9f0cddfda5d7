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

/// How far a straight run goes from a node. It ends at a corner, where a path may turn, or else at a wall.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    steps: u8,
    ends_at_corner: bool,
}

#[derive(Debug, Default)]
pub(super) struct Jumps {
    /// For each node, one for each straight direction.
    runs: Vec<[Run; 4]>,
    visits: Vec<Visit>,
    search: u32,
    /// The least length that a path through a node could have, above the node's index.
    waiting: BinaryHeap<Reverse<u64>>,
    /// Those that wait with the same least length as the node in hand. They are many, and need no heap.
    level: Vec<u64>,
    least: u32,
    goal: Node,
}

impl Jumps {
    pub(super) fn reset(&mut self, nodes: usize) {
        self.visits.clear();
        self.visits.resize(nodes, Visit::default());
        self.search = 0;
        self.waiting.clear();
        self.waiting.reserve(nodes);
        self.level.clear();
        self.level.reserve(nodes);
        self.runs.resize(nodes, Default::default());
    }

    /// Measures every run, each from that of the node after it. Call it when the lattice has changed.
    pub(super) fn measure(&mut self, lattice: &Lattice) {
        let nodes = self.runs.len();
        for way in [0, 2, 4, 6] {
            let side = usize::from(way / 2);
            for count in 0..nodes {
                let index = if way < 4 { nodes - 1 - count } else { count };
                let mut run = Run::default();
                if lattice.exits[index] >> way & 1 == 1 {
                    let next = lattice.beside(index, way);
                    run = self.runs[next][side];
                    // A run that is too long to count stops early, as at a corner.
                    if lattice.ways_on(next, way) & !(1 << way) != 0 || run.steps == u8::MAX {
                        run = Run {
                            steps: 0,
                            ends_at_corner: true,
                        };
                    }
                    run.steps += 1;
                }
                self.runs[index][side] = run;
            }
        }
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
        self.level.clear();
        self.reach(lattice, start, 0, (0, START));
        while let Some(entry) = self.level.pop().or_else(|| Some(self.waiting.pop()?.0)) {
            self.least = (entry >> 32) as u32;
            let index = entry as u32 as usize;
            let (node, visit) = (lattice.node(index), self.visits[index]);
            if node == goal {
                break;
            }
            if self.least == visit.length + self.least_left(node) {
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

    #[inline(always)]
    fn run(&mut self, lattice: &Lattice, at: Node, length: u32, (from, way): (usize, u8)) {
        let run = self.runs[lattice.index(at)][usize::from(way / 2)];
        let mut steps = i32::from(run.steps);
        let [across, down] = STEPS[usize::from(way)];
        let to_goal = (self.goal[0] - at[0]) * across + (self.goal[1] - at[1]) * down;
        if (0..=steps).contains(&to_goal) && stepped(at, way, to_goal) == self.goal {
            steps = to_goal;
        } else if !run.ends_at_corner {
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
            let least = length + self.least_left(node);
            let entry = u64::from(least) << 32 | index as u64;
            match least == self.least {
                true => self.level.push(entry),
                false => self.waiting.push(Reverse(entry)),
            }
        }
    }

    fn least_left(&self, node: Node) -> u32 {
        let x = node[0].abs_diff(self.goal[0]);
        let y = node[1].abs_diff(self.goal[1]);
        x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT
    }
}
