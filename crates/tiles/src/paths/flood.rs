//! Searches that visit every node: for the way to the nearest goal, and for what is joined to what.

use super::lattice::{DIAGONAL, Lattice, START, STRAIGHT, directions};

pub(super) const UNREACHED: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Flood {
    /// For each node, how far the nearest goal is.
    pub(super) lengths: Vec<u32>,
    /// For each node that was reached, the direction of the last step from that goal.
    came: Vec<u8>,
    /// For each node, a number that it shares with all that can be walked to from it.
    pub(super) regions: Vec<u32>,
    /// The length and index of the nodes that straight steps reached, and of those that diagonal ones did. Each list
    /// comes out in order of length, so the two do the work of a heap.
    waiting: [Vec<(u32, u32)>; 2],
}

impl Flood {
    pub(super) fn reset(&mut self, nodes: usize) {
        self.lengths.resize(nodes, UNREACHED);
        self.came.resize(nodes, START);
        self.regions.resize(nodes, UNREACHED);
        for list in &mut self.waiting {
            list.clear();
            list.reserve(nodes);
        }
    }

    /// Dijkstra's search, outwards from the goals.
    pub(super) fn spread(&mut self, lattice: &Lattice, goals: impl Iterator<Item = usize>) {
        let (lengths, came) = (&mut self.lengths[..], &mut self.came[..]);
        let waiting = &mut self.waiting;
        lengths.fill(UNREACHED);
        waiting.iter_mut().for_each(Vec::clear);
        for goal in goals {
            (lengths[goal], came[goal]) = (0, START);
            waiting[0].push((0, goal as u32));
        }

        let mut done = [0; 2];
        loop {
            let firsts =
                [0, 1].map(|list| *waiting[list].get(done[list]).unwrap_or(&(UNREACHED, 0)));
            let list = usize::from(firsts[1].0 < firsts[0].0);
            let (length, index) = (firsts[list].0, firsts[list].1 as usize);
            if length == UNREACHED {
                return;
            }
            done[list] += 1;
            if length > lengths[index] {
                continue;
            }
            for way in directions(lattice.ways_on(index, came[index])) {
                let (next, list) = (lattice.beside(index, way), usize::from(way % 2));
                let length = length + [STRAIGHT, DIAGONAL][list];
                if length < lengths[next] {
                    (lengths[next], came[next]) = (length, way);
                    waiting[list].push((length, next as u32));
                }
            }
        }
    }

    /// The nodes from one that was reached to its goal, both included.
    pub(super) fn way_from(&self, lattice: &Lattice, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| {
            let came = self.came[index];
            (came != START).then(|| lattice.beside(index, came + 4))
        })
    }

    pub(super) fn find_regions(&mut self, lattice: &Lattice) {
        let (regions, waiting) = (&mut self.regions, &mut self.waiting[0]);
        regions.fill(UNREACHED);
        waiting.clear();
        for first in 0..regions.len() {
            if regions[first] == UNREACHED {
                regions[first] = first as u32;
                waiting.push((0, first as u32));
            }
            while let Some((_, index)) = waiting.pop() {
                for way in directions(lattice.exits[index as usize] & 0b0101_0101) {
                    let next = lattice.beside(index as usize, way);
                    if std::mem::replace(&mut regions[next], first as u32) == UNREACHED {
                        waiting.push((0, next as u32));
                    }
                }
            }
        }
    }
}
