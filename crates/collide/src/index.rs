//! Which structure answers which question.
//!
//! Cells are fastest for small questions about bodies of ordinary size, and a tree takes the other bodies. A wide
//! question, such as a long ray, is better put to a tree of all the bodies, but building one costs as much as many such
//! questions. So the cells answer them until they have spent that much, and only then is the tree built. A long sweep
//! that wants only its first hit walks through the cells, and costs that allowance nothing if it hits something soon.

use kumiki_services::{Body, Bounds, Probe};

use crate::cells::Cells;
use crate::entry::{Entry, Outline, pair_key};
use crate::shortlist::Shortlist;
use crate::sweep::{MISS, Sweep};
use crate::tree::Tree;

/// How many probes are swept together.
pub(crate) const VOLLEY: usize = 128;

/// Roughly the work of building a tree, for each body in it.
const TREE_COST: usize = 32;

/// Roughly the work of asking a tree for a first hit.
const ASKING_COST: usize = 128;

/// Finds the bodies that might answer a question, in no particular order.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// One for each body, in order of insertion. Change these, then call [`Index::build`].
    pub(crate) outlines: Vec<Outline>,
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
        crate::reserve_total(&mut self.outlines, bodies);
        self.cells.warm(bodies);
        self.misfits.warm(bodies);
        self.whole.warm(bodies);
    }

    pub(crate) fn build(&mut self, bodies: &[Body]) {
        self.misfits.entries.clear();
        self.cells
            .build(&self.outlines, |entry| self.misfits.entries.push(entry));
        self.misfits.build(bodies);
        self.whole.entries.clear();
        self.allowance = bodies.len().saturating_mul(TREE_COST);
    }

    /// Calls `found` with the place of every body that `outline` meets, though perhaps not if `wanted` rules it out.
    #[inline]
    pub(crate) fn visit(
        &mut self,
        bodies: &[Body],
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
    pub(crate) fn nearest(&mut self, bodies: &[Body], sweep: &Sweep) -> u64 {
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
    fn walk(&mut self, bodies: &[Body], sweep: &Sweep, nearest: &mut u64) -> bool {
        let [left, top, right, bottom] = self.cells.layout.world;
        let world = Bounds {
            min: [left, top],
            max: [right, bottom],
        };
        let Some(legs) = sweep.legs(&world, self.cells.layout.cell_side()) else {
            return false;
        };
        let mut work = self.misfits.nearest(sweep, bodies, nearest);
        let limit = self.allowance.saturating_add(ASKING_COST);
        for (leg, unbeaten) in legs {
            work += 1 + self
                .cells
                .visit(self.cells.window(&leg), &leg, &self.outlines, |place| {
                    if sweep.outline.meets(&self.outlines[place as usize]) {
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
    pub(crate) fn volley(&mut self, bodies: &[Body], probes: &[Probe]) -> [u64; VOLLEY] {
        let (mut nearest, mut paths, mut wide) =
            ([MISS; VOLLEY], [Outline::EMPTY; VOLLEY], [false; VOLLEY]);
        for (path, probe) in paths.iter_mut().zip(probes) {
            *path = Sweep::of(probe).outline;
        }
        let paths = &paths[..probes.len()];

        let mut shortlist = Shortlist::new(paths, &self.outlines, |probe, place| {
            let (key, probe) = (&mut nearest[probe as usize], &probes[probe as usize]);
            *key = Sweep::of(probe).key(bodies, place).min(*key);
        });
        let mut work = 0;
        for ((path, wide), probe) in paths.iter().zip(&mut wide).zip(0..) {
            let window = self.cells.window(path);
            *wide = window.is_wide();
            if !*wide {
                work += self.cells.list(window, probe, &mut shortlist);
            }
        }
        work += shortlist.finish();

        for ((probe, wide), key) in probes.iter().zip(wide).zip(&mut nearest) {
            if wide {
                *key = self.nearest(bodies, &Sweep::of(probe));
            } else if !self.misfits.entries.is_empty() {
                work += self.misfits.nearest(&Sweep::of(probe), bodies, key);
            }
        }
        self.work += work as u64;
        nearest
    }

    /// Searches the cells if they suit the question, and returns the tree of the bodies that are still to be searched.
    #[inline]
    fn visit_cells(&mut self, bodies: &[Body], outline: &Outline, found: impl FnMut(u32)) -> &Tree {
        let window = self.cells.window(outline);
        let wide = window.is_wide();
        if wide && self.allowance == 0 {
            return self.whole(bodies);
        }
        let work = self.cells.visit(window, outline, &self.outlines, found);
        self.work += work as u64;
        if wide {
            self.allowance = self.allowance.saturating_sub(work);
        }
        &self.misfits
    }

    fn whole(&mut self, bodies: &[Body]) -> &Tree {
        if self.whole.entries.is_empty() {
            self.whole.entries.extend(
                self.outlines
                    .iter()
                    .zip(0..)
                    .map(|(&outline, place)| Entry { outline, place }),
            );
            self.whole.build(bodies);
        }
        &self.whole
    }

    /// Adds the key of every pair whose outlines meet, and says whether it could.
    ///
    /// It gives up when there are more than `limit`, by at most one for each body, or when it runs out of allowance.
    pub(crate) fn pairs(&mut self, keys: &mut Vec<u64>, limit: usize) -> bool {
        let mut shortlist = Shortlist::new(&self.outlines, &self.outlines, |a, b| {
            if keys.len() <= limit {
                keys.push(pair_key(a, b));
            }
        });
        self.cells.list_pairs(&mut shortlist);
        self.work += shortlist.finish() as u64;
        for Entry { outline, place } in &self.misfits.entries {
            let window = self.cells.window(outline);
            let wide = window.is_wide();
            if keys.len() > limit || (wide && self.allowance == 0) {
                return false;
            }
            let in_cells = self.cells.visit(window, outline, &self.outlines, |other| {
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
