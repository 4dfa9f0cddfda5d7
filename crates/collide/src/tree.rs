//! A tree of bounding boxes, for whatever does not suit the cells.

use crate::outline::{Outline, greatest, least};
use crate::packed::Packed;
use crate::reserve_total;
use crate::sweep::{MISS, Sweep, hit_key};

/// The most bodies in a leaf.
const LEAF: usize = 8;

/// One body in a tree.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) outline: Outline,
    /// Its place in the order of insertion.
    pub(crate) place: u32,
}

#[derive(Debug, Clone, Copy)]
struct Node {
    /// Layers are part of it, so a pile of bodies that ignore one another is dismissed at its top.
    outline: Outline,
    /// The least place of its bodies.
    first: u32,
    /// Whether its bodies all have one shape and the same layers, so that a sweep hits the first of them or none.
    alike: bool,
}

/// A node and its bodies. The tree is balanced, so the children of node `n` are `2n` and `2n + 1`, with half each.
#[derive(Debug, Clone, Copy)]
struct Branch<'a> {
    node: usize,
    entries: &'a [Entry],
}

impl Branch<'_> {
    fn children(self) -> Option<[Self; 2]> {
        let (left, right) = self.entries.split_at(self.entries.len() / 2);
        (self.entries.len() > LEAF).then_some([
            Self {
                node: self.node * 2,
                entries: left,
            },
            Self {
                node: self.node * 2 + 1,
                entries: right,
            },
        ])
    }
}

/// Every search returns the work that it did.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(crate) entries: Vec<Entry>,
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) fn warm(&mut self, bodies: usize) {
        reserve_total(&mut self.entries, bodies);
        reserve_total(&mut self.nodes, node_count(bodies));
    }

    /// Makes it the tree of the bodies at these places.
    pub(crate) fn build(&mut self, bodies: &[Packed], places: impl Iterator<Item = u32>) {
        self.entries.clear();
        self.entries.extend(places.map(|place| Entry {
            outline: bodies[place as usize].outline(),
            place,
        }));
        if !self.entries.is_empty() {
            self.nodes.resize(
                node_count(self.entries.len()),
                Node {
                    outline: Outline::EMPTY,
                    first: 0,
                    alike: false,
                },
            );
            build(&mut self.nodes, 1, &mut self.entries, bodies);
        }
    }

    fn root(&self) -> Option<Branch<'_>> {
        (!self.entries.is_empty()).then_some(Branch {
            node: 1,
            entries: &self.entries,
        })
    }

    /// Calls `found` with the place of each body whose outline `wanted` accepts. It must accept any union with one too.
    pub(crate) fn visit(
        &self,
        wanted: impl Fn(&Outline) -> bool,
        mut found: impl FnMut(u32),
    ) -> usize {
        self.root()
            .map_or(0, |root| self.visit_branch(root, &wanted, &mut found))
    }

    fn visit_branch(
        &self,
        branch: Branch,
        wanted: &impl Fn(&Outline) -> bool,
        found: &mut impl FnMut(u32),
    ) -> usize {
        if !wanted(&self.nodes[branch.node].outline) {
            return 1;
        }
        if let Some([left, right]) = branch.children() {
            return 1
                + self.visit_branch(left, wanted, found)
                + self.visit_branch(right, wanted, found);
        }
        branch
            .entries
            .iter()
            .filter(|entry| wanted(&entry.outline))
            .for_each(|entry| found(entry.place));
        1 + branch.entries.len()
    }

    /// Improves on the key `nearest`, if a body here is hit sooner.
    #[inline]
    pub(crate) fn nearest(&self, sweep: &Sweep, bodies: &[Packed], nearest: &mut u64) -> usize {
        match self.root() {
            Some(root) if self.best_case(root, sweep) < *nearest => {
                1 + self.nearest_in(root, sweep, bodies, nearest)
            }
            Some(_) => 1,
            None => 0,
        }
    }

    fn nearest_in(
        &self,
        branch: Branch,
        sweep: &Sweep,
        bodies: &[Packed],
        nearest: &mut u64,
    ) -> usize {
        let node = &self.nodes[branch.node];
        if node.alike {
            *nearest = sweep.key(bodies, node.first).min(*nearest);
            return 1;
        }
        let Some(children) = branch.children() else {
            let met = branch
                .entries
                .iter()
                .filter(|entry| sweep.outline.meets(&entry.outline));
            met.for_each(|entry| *nearest = sweep.key(bodies, entry.place).min(*nearest));
            return branch.entries.len();
        };
        let keys = children.map(|child| self.best_case(child, sweep));
        let mut work = 2;
        for side in if keys[0] <= keys[1] { [0, 1] } else { [1, 0] } {
            if keys[side] < *nearest {
                work += self.nearest_in(children[side], sweep, bodies, nearest);
            }
        }
        work
    }

    /// A key that no hit in the branch can beat.
    #[inline]
    fn best_case(&self, branch: Branch, sweep: &Sweep) -> u64 {
        let node = &self.nodes[branch.node];
        sweep
            .earliest(&node.outline)
            .map_or(MISS, |fraction| hit_key(fraction, node.first))
    }
}

fn node_count(bodies: usize) -> usize {
    2 * bodies.div_ceil(LEAF).next_power_of_two()
}

fn build(nodes: &mut [Node], at: usize, entries: &mut [Entry], bodies: &[Packed]) {
    let node = if entries.len() <= LEAF {
        let leaves = entries.iter().map(|entry| Node {
            outline: entry.outline,
            first: entry.place,
            alike: true,
        });
        leaves
            .reduce(|a, b| join(a, b, bodies))
            .expect("a branch is never empty")
    } else {
        let middle = entries.len() / 2;
        match best_edge(entries) {
            Some(edge) => entries
                .select_nth_unstable_by_key(middle, |entry| ordered(entry.outline.edges()[edge])),
            None => entries.select_nth_unstable_by_key(middle, |entry| {
                (entry.outline.layers.0, entry.outline.mask.0)
            }),
        };
        let (left, right) = entries.split_at_mut(middle);
        build(nodes, at * 2, left, bodies);
        build(nodes, at * 2 + 1, right, bodies);
        join(nodes[at * 2], nodes[at * 2 + 1], bodies)
    };
    nodes[at] = node;
}

fn join(a: Node, b: Node, bodies: &[Packed]) -> Node {
    let likeness = |node: Node| (node.outline.layers, bodies[node.first as usize].shape());
    Node {
        outline: a.outline.union(&b.outline),
        first: a.first.min(b.first),
        alike: a.alike && b.alike && likeness(a) == likeness(b),
    }
}

/// Which of the four edges varies most, if any does. Unlike splitting by centres, this also parts large from small.
///
/// It is measured in the bodies' own mean size along that axis. Long thin bodies that lie far apart along their length
/// may still all overlap in it, while a small distance across them parts them for good.
fn best_edge(entries: &[Entry]) -> Option<usize> {
    let (mut low, mut high) = ([f32::INFINITY; 4], [f32::NEG_INFINITY; 4]);
    let mut size = [f64::MIN_POSITIVE.sqrt(); 2];
    for entry in entries {
        let edges = entry.outline.edges();
        for (edge, at) in edges.into_iter().enumerate() {
            (low[edge], high[edge]) = (least(low[edge], at), greatest(high[edge], at));
        }
        size = [0, 1].map(|axis| size[axis] + f64::from(edges[axis + 2] - edges[axis]));
    }
    let spread = |edge: usize| f64::from(high[edge] - low[edge]) / size[edge % 2];
    (0..4)
        .filter(|&edge| high[edge] > low[edge])
        .max_by(|&a, &b| spread(a).total_cmp(&spread(b)))
}

/// An integer that sorts as the float does.
#[inline]
fn ordered(value: f32) -> i32 {
    let bits = value.to_bits().cast_signed();
    bits ^ ((bits >> 31) & i32::MAX)
}
