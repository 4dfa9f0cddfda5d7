//! Which structure answers which question.
//!
//! Cells are fastest for small questions about bodies of ordinary size, and a tree takes the other bodies. A wide
//! question, such as a long ray, is better put to a tree of all the bodies, but building one costs as much as many such
//! questions. So the cells answer them until they have spent that much, and only then is the tree built. A long sweep
//! that wants only its first hit walks through the cells, and costs that allowance nothing if it hits something soon.

use kumiki_services::Probe;

use crate::cells::{Cells, VOLLEY};
use crate::entry::{Entry, Outline, pair_key};
use crate::packed::Packed;
use crate::shortlist::{Candidate, keep};
use crate::sweep::{MISS, Sweep};
use crate::tree::Tree;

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
    pub(crate) work: u64,
}

impl Index {
    pub(crate) fn warm(&mut self, bodies: usize) {
        self.cells.warm(bodies);
        self.misfits.warm(bodies);
        self.whole.warm(bodies);
    }

    pub(crate) fn build(&mut self, bodies: &[Packed]) {
        self.misfits.entries.clear();
        self.cells
            .build(bodies, |entry| self.misfits.entries.push(entry));
        self.misfits.build(bodies);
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
        if self.cells.window(&sweep.outline).is_wide() && self.walk(bodies, sweep, &mut nearest) {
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
                .visit(self.cells.window(&leg), &leg, bodies, |place| {
                    if sweep.outline.meets(&bodies[place as usize].outline()) {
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

    /// [`Index::nearest`] for each of up to [`VOLLEY`] valid probes.
    pub(crate) fn volley(&mut self, bodies: &[Packed], probes: &[Probe]) -> [u64; VOLLEY] {
        let (mut nearest, mut long) = ([MISS; VOLLEY], [false; VOLLEY]);
        let sweep = |probe: u32| Sweep::of(&probes[probe as usize]);
        let mut work = self.cells.list(probes, &mut long, &mut |candidates| {
            let meet = |[probe, place]: Candidate| {
                sweep(probe)
                    .outline
                    .meets(&bodies[place as usize].outline())
            };
            for &mut [probe, place] in keep(candidates, meet) {
                let key = &mut nearest[probe as usize];
                *key = sweep(probe).key(bodies, place).min(*key);
            }
        });
        if long != [false; VOLLEY] || !self.misfits.entries.is_empty() {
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
        found: impl FnMut(u32),
    ) -> &Tree {
        let window = self.cells.window(outline);
        let wide = window.is_wide();
        if wide && self.allowance == 0 {
            return self.whole(bodies);
        }
        let work = self.cells.visit(window, outline, bodies, found);
        self.work += work as u64;
        if wide {
            self.allowance = self.allowance.saturating_sub(work);
        }
        &self.misfits
    }

    fn whole(&mut self, bodies: &[Packed]) -> &Tree {
        if self.whole.entries.is_empty() {
            self.whole.entries.extend(
                bodies
                    .iter()
                    .map(Packed::outline)
                    .zip(0..)
                    .map(|(outline, place)| Entry { outline, place }),
            );
            self.whole.build(bodies);
        }
        &self.whole
    }

    /// Adds the key of every pair whose outlines meet, with a few that do not, and says whether it could.
    ///
    /// It gives up when there are more than `limit`, by at most one for each body, or when it runs out of allowance.
    pub(crate) fn pairs(&mut self, bodies: &[Packed], keys: &mut Vec<u64>, limit: usize) -> bool {
        self.work += self.cells.list_pairs(&mut |pairs| {
            let room = (limit + 1).saturating_sub(keys.len());
            keys.extend(pairs.iter().take(room).map(|&[a, b]| pair_key(a, b)));
        }) as u64;
        for Entry { outline, place } in &self.misfits.entries {
            let window = self.cells.window(outline);
            let wide = window.is_wide();
            if keys.len() > limit || (wide && self.allowance == 0) {
                return false;
            }
            let in_cells = self.cells.visit(window, outline, bodies, |other| {
                keys.push(pair_key(*place, other))
            });
            if wide {
                self.allowance = self.allowance.saturating_sub(in_cells);
            }
            let later = |other| keys.extend((other > *place).then(|| pair_key(*place, other)));
            self.work +=
                (in_cells + self.misfits.visit(|other| outline.meets(other), later)) as u64;
        }
        keys.len() <= limit
    }
}
