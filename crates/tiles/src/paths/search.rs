//! The two questions: one path, and the next step for each of a crowd.

use super::flood::{Flood, UNREACHED};
use super::jumps::Jumps;
use super::survey::{Change, Survey, TooLarge};
use crate::{Solid, TileMap};

/// How many nodes ahead one of a crowd looks, to cut a corner.
const LOOK_AHEAD: usize = 6;

/// Finds ways for a box of one size that [slides](TileMap::slide) on a map seen from above.
///
/// Each answer follows from the question and the latest [`update`](Self::update) alone, and is the same on every
/// platform. So this is no part of a game's state. It allocates only for a larger map than it has had, or for more than
/// 256 solids or 8 goals.
///
/// ```
/// use kumiki_tiles::{Paths, Solid, TileMap, data::MapData};
///
/// let map = TileMap::new(MapData::new([10, 10], [16, 16]))?;
/// let wall = Solid::new(1, [80.0, 48.0], [32.0, 96.0]);
/// let mut paths = Paths::new([12.0, 12.0], 1);
/// paths.update(&map, &[wall])?;
///
/// let path = paths.find([24.0, 24.0], [136.0, 24.0]).unwrap();
/// assert_eq!(path, [[56.0, 104.0], [104.0, 104.0], [136.0, 24.0]]);
/// assert_eq!(paths.find([24.0, 24.0], [900.0, 48.0]), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Paths {
    survey: Survey,
    jumps: Jumps,
    flood: Flood,
    path: Vec<[f32; 2]>,
    /// Whether the regions and the runs are those of the lattice as it is.
    is_measured: bool,
    /// Whether the flood was spread from the nodes of `goals`, on the lattice as it is.
    has_spread: bool,
    goals: Vec<([f32; 2], Option<usize>)>,
}

impl Paths {
    /// Paths for a box of this `size`, on no map yet.
    ///
    /// They are searched on a lattice that has `detail` steps to a tile. With 1, they find every gap between whole tiles
    /// that the box fits. Where shapes or solids are smaller, a gap is surely found if it is two steps wider than the box.
    pub fn new(size: impl Into<[f32; 2]>, detail: u8) -> Self {
        Self {
            survey: Survey::new(size.into(), detail),
            jumps: Jumps::default(),
            flood: Flood::default(),
            path: Vec::new(),
            is_measured: false,
            has_spread: false,
            goals: Vec::with_capacity(8),
        }
    }

    /// Takes in the map and the solids as they are now. Call it in each tick, before asking: it looks again only where
    /// something has changed. What is one-way counts as a wall.
    ///
    /// # Errors
    /// If the map is too large. The paths are then as they were.
    pub fn update(&mut self, map: &TileMap, solids: &[Solid]) -> Result<(), TooLarge> {
        let change = self.survey.update(map, solids)?;
        if change == Change::NewMap {
            self.fit_lattice();
        }
        if change != Change::None {
            self.is_measured = false;
            self.has_spread = false;
        }
        Ok(())
    }

    /// Makes room for a map that is to come, and forgets the present one.
    ///
    /// # Errors
    /// If the map is too large.
    pub fn reserve(&mut self, map: &TileMap) -> Result<(), TooLarge> {
        self.survey.lay_out(map)?;
        self.fit_lattice();
        self.update(&TileMap::default(), &[])
    }

    fn fit_lattice(&mut self) {
        let nodes = self.survey.lattice.exits.len();
        self.jumps.reset(nodes);
        self.flood.reset(nodes);
        self.path.clear();
        self.path.reserve(nodes + 1);
    }

    /// The points that the box's middle goes to in turn, each in a straight line. It is the lattice's shortest path, with
    /// every turn left out that can be.
    ///
    /// The last is `to`, or where the box does not fit there, a point close by. `None` if there is no way, which takes no
    /// search to find out.
    pub fn find(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Option<&[[f32; 2]]> {
        let (from, to) = (from.into(), to.into());
        let Self { survey, path, .. } = self;
        let lattice = &survey.lattice;
        if !std::mem::replace(&mut self.is_measured, true) {
            self.flood.find_regions(lattice);
            self.jumps.measure(lattice);
        }
        let regions = &self.flood.regions;
        let start = survey.entrance(from, |_| true)?;
        let end = survey.approach(to, |index| regions[index] == regions[start])?;
        let [start, end] = [start, end].map(|index| lattice.node(index));

        path.clear();
        if survey.is_straight(survey.point(end), to) {
            path.push(to);
        }
        self.jumps
            .find(lattice, start, end, |node| path.push(survey.point(node)));
        path.reverse();
        straighten(survey, from, path);
        Some(path)
    }

    /// The point that a box should head for, on its way to the nearest of some goals. `None` if it has no way to any.
    ///
    /// One search serves all who ask about the same goals, and lasts until a goal has moved by a step.
    pub fn chase(
        &mut self,
        from: impl Into<[f32; 2]>,
        goals: &[impl Into<[f32; 2]> + Copy],
    ) -> Option<[f32; 2]> {
        self.spread_from(goals.iter().map(|&goal| goal.into()));
        let (from, survey, flood) = (from.into(), &self.survey, &self.flood);
        let start = survey.entrance(from, |index| flood.lengths[index] != UNREACHED)?;

        let point = |index| survey.point(survey.lattice.node(index));
        let mut best = point(start);
        for index in flood.way_from(&survey.lattice, start).take(LOOK_AHEAD) {
            if !survey.is_straight(from, point(index)) {
                break;
            }
            let goal = self.goals.iter().find(|goal| goal.1 == Some(index));
            let goal = goal
                .map(|goal| goal.0)
                .filter(|&goal| survey.is_straight(from, goal));
            best = goal.unwrap_or(point(index));
        }
        Some(best)
    }

    fn spread_from(&mut self, goals: impl ExactSizeIterator<Item = [f32; 2]>) {
        let is_fresh = self.has_spread && self.goals.len() == goals.len();
        self.has_spread = is_fresh;
        self.goals.resize(goals.len(), ([0.0; 2], None));
        for (old, goal) in self.goals.iter_mut().zip(goals) {
            if !is_fresh || old.0 != goal {
                let node = self.survey.approach(goal, |_| true);
                self.has_spread &= node == old.1;
                *old = (goal, node);
            }
        }
        if !std::mem::replace(&mut self.has_spread, true) {
            let nodes = self.goals.iter().filter_map(|goal| goal.1);
            self.flood.spread(&self.survey.lattice, nodes);
        }
    }
}

/// Leaves out each point that the one before it can do without.
fn straighten(survey: &Survey, from: [f32; 2], path: &mut Vec<[f32; 2]>) {
    let mut kept = 0;
    for index in 0..path.len() {
        let is_needless = path.get(index + 1).is_some_and(|&next| match kept {
            // The ends may lie off the lattice, against a wall.
            0 => survey.is_straight(from, next),
            _ if index + 2 == path.len() => survey.is_straight(path[kept - 1], next),
            _ => survey.is_surely_straight(path[kept - 1], next),
        });
        if !is_needless {
            path[kept] = path[index];
            kept += 1;
        }
    }
    path.truncate(kept);
}
