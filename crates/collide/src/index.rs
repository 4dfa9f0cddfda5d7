//! Which structure answers which question.
//!
//! Cells are fastest for small questions about bodies of ordinary size, and a tree takes the other bodies. A wide
//! question, such as a long ray, is better put to a tree of all the bodies, but building one costs as much as many such
//! questions. So the cells answer them until they have spent that much, and only then is the tree built. A long sweep
//! that wants only its first hit walks through the cells, and costs that allowance nothing if it hits something soon.

use kumiki_services::Probe;

use crate::cells::{Cells, PROBES};
use crate::key::pair_key;
use crate::outline::Outline;
use crate::packed::Packed;
use crate::reserve_total;
use crate::sort::sort_pairs;
use crate::sweep::{MISS, Sweep};
use crate::tree::{Entry, Tree};

/// Roughly the work of building a tree, for each body in it.
const TREE_COST: usize = 32;

/// Roughly the work of asking a tree for a first hit.
const ASKING_COST: usize = 128;

/// Finds the bodies that might answer a question, in no particular order.
#[derive(Debug, Default)]
pub(crate) struct Index {
    cells: Cells,
    /// The bodies that are not in the cells.
    misfits: Tree,
    /// Every body, or none until it is needed.
    whole: Tree,
    /// The work that wide questions may yet cause in the cells.
    allowance: usize,
    /// Room for sorting pairs.
    counts: Vec<u32>,
    pub(crate) work: u64,
}

impl Index {
    pub(crate) fn warm(&mut self, bodies: usize) {
        self.cells.warm(bodies);
        self.misfits.warm(bodies);
        self.whole.warm(bodies);
        reserve_total(&mut self.counts, bodies);
    }

    pub(crate) fn build(&mut self, bodies: &[Packed]) {
        self.cells.build(bodies);
        self.misfits.build(bodies, self.cells.buckets.left_out());
        self.whole.entries.clear();
        self.allowance = bodies.len().saturating_mul(TREE_COST);
    }

    /// Calls `found` with the place of every body that `outline` meets, though perhaps not if `wanted` rules it out.
    #[inline]
    pub(crate) fn visit(
        &mut self,
        bodies: &[Packed],
        outline: &Outline,
        wanted: impl Fn(&Outline) -> bool,
        mut found: impl FnMut(u32),
    ) {
        let work = self
            .visit_cells(bodies, outline, &mut found)
            .visit(wanted, found);
        self.work += work as u64;
    }

    /// The key of the sweep's first hit.
    pub(crate) fn nearest(&mut self, bodies: &[Packed], sweep: &Sweep) -> u64 {
        let mut nearest = MISS;
        if self.cells.window(&sweep.outline.bounds).is_wide()
            && self.walk(bodies, sweep, &mut nearest)
        {
            return nearest;
        }
        let tree = self.visit_cells(bodies, &sweep.outline, |place| {
            nearest = nearest.min(sweep.key(bodies, place))
        });
        self.work += tree.nearest(sweep, bodies, &mut nearest) as u64;
        nearest
    }

    /// Follows the sweep until nothing further on can improve on `nearest`. Says whether the allowance lasted that long.
    fn walk(&mut self, bodies: &[Packed], sweep: &Sweep, nearest: &mut u64) -> bool {
        let world = self.cells.layout.world();
        let Some(legs) = sweep.legs(&world, self.cells.layout.cell_side()) else {
            return false;
        };
        let mut work = self.misfits.nearest(sweep, bodies, nearest);
        let limit = self.allowance.saturating_add(ASKING_COST);
        for (leg, unbeaten) in legs {
            work += 1 + self
                .cells
                .visit(self.cells.window(&leg.bounds), &leg.bounds, |place| {
                    if sweep.outline.heeds(&bodies[place as usize].outline()) {
                        *nearest = sweep.key(bodies, place).min(*nearest);
                    }
                });
            if *nearest < unbeaten || work > limit {
                break;
            }
        }
        self.work += work as u64;
        self.allowance = self.allowance.min(limit.saturating_sub(work));
        work <= limit
    }

    /// [`Index::nearest`] for each of up to [`PROBES`] valid probes.
    pub(crate) fn nearest_each(&mut self, bodies: &[Packed], probes: &[Probe]) -> [u64; PROBES] {
        let (mut nearest, mut long) = ([MISS; PROBES], [false; PROBES]);
        let mut paths = [Outline::EMPTY.bounds; PROBES];
        for (path, probe) in paths.iter_mut().zip(probes) {
            *path = Sweep::of(probe).outline.bounds;
        }
        let mut work = self
            .cells
            .list_paths(&paths[..probes.len()], &mut long, |nth, place| {
                let sweep = Sweep::of(&probes[nth]);
                if sweep.outline.heeds(&bodies[place as usize].outline()) {
                    nearest[nth] = sweep.key(bodies, place).min(nearest[nth]);
                }
            });
        if long != [false; PROBES] || !self.misfits.entries.is_empty() {
            for ((probe, long), key) in probes.iter().zip(long).zip(&mut nearest) {
                if long {
                    *key = self.nearest(bodies, &Sweep::of(probe));
                } else {
                    work += self.misfits.nearest(&Sweep::of(probe), bodies, key);
                }
            }
        }
        self.work += work as u64;
        nearest
    }

    /// Searches the cells if they suit the question, and returns the tree of the bodies that are still to be searched.
    #[inline]
    fn visit_cells(
        &mut self,
        bodies: &[Packed],
        outline: &Outline,
        mut found: impl FnMut(u32),
    ) -> &Tree {
        let window = self.cells.window(&outline.bounds);
        let wide = window.is_wide();
        if wide && self.allowance == 0 {
            return self.whole(bodies);
        }
        let work = self.cells.visit(window, &outline.bounds, |place| {
            if outline.heeds(&bodies[place as usize].outline()) {
                found(place);
            }
        });
        self.work += work as u64;
        if wide {
            self.allowance = self.allowance.saturating_sub(work);
        }
        &self.misfits
    }

    fn whole(&mut self, bodies: &[Packed]) -> &Tree {
        if self.whole.entries.is_empty() {
            self.whole.build(bodies, 0..bodies.len() as u32);
        }
        &self.whole
    }

    /// Fills `keys` with those of all pairs whose outlines meet, in order, and says whether it could.
    ///
    /// It gives up when there are more than `limit`, by at most one for each body, or when the misfits have cost as
    /// much as a tree of all the bodies would.
    pub(crate) fn pairs(&mut self, bodies: &[Packed], keys: &mut Vec<u64>, limit: usize) -> bool {
        self.work += self
            .cells
            .list_pairs(|a, b| add_pair(bodies, a, b, keys, limit)) as u64;
        let has_misfits = !self.misfits.entries.is_empty();
        if has_misfits {
            let budget = bodies.len().saturating_mul(TREE_COST);
            let add = |a, b| add_pair(bodies, a, b, keys, limit);
            let work = self.cells.list_left_out(budget, add);
            self.work += work as u64;
            if work > budget {
                self.allowance = 0;
                return false;
            }
        }
        for Entry { outline, place } in &self.misfits.entries {
            if keys.len() <= limit {
                let later = |other| keys.extend((other > *place).then(|| pair_key(*place, other)));
                self.work += self.misfits.visit(|other| outline.meets(other), later) as u64;
            }
        }
        if keys.len() > limit {
            return false;
        }
        sort_pairs(keys, &mut self.counts, bodies.len());
        if has_misfits {
            keys.dedup();
        }
        true
    }
}

/// Adds the key of two bodies if either heeds the other, unless there are more than `limit` already.
#[inline]
fn add_pair(bodies: &[Packed], a: u32, b: u32, keys: &mut Vec<u64>, limit: usize) {
    let outline = |place: u32| bodies[place as usize].outline();
    if outline(a).heeds(&outline(b)) && keys.len() <= limit {
        keys.push(pair_key(a, b));
    }
}
