//! The solids of one tick.

use std::ops::Deref;

use super::piece::{FARTHEST, Piece, SEAM};
use super::types::{Solid, Surface};
use crate::geometry::{Convex, Grid, Rect, X, Y, units};

/// A list of [`Solid`]s that knows where each is, so that a move costs the same however many are far from it.
///
/// Fill it afresh each tick. It keeps its memory, and is no part of the game's state.
///
/// ```
/// use kumiki_tiles::{Mover, Solid, Solids, TileMap};
///
/// let mut solids = Solids::with_capacity(1000);
/// solids.clear();
/// solids.extend((0..1000).map(|id| Solid::new(id, [20.0 * id as f32, 0.0], [16.0, 16.0])));
///
/// let mut hero = Mover::new([5000.0, -50.0], [8.0, 12.0]);
/// assert!(TileMap::default().slide(&mut hero, [0.0, 99.0], &solids).floor.is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solids {
    list: Vec<Solid>,
    /// All that each covers in the tick.
    grid: Grid,
}

impl Solids {
    /// An empty list that takes so many solids without allocating. Past that, it grows.
    pub fn with_capacity(count: usize) -> Self {
        Self {
            list: Vec::with_capacity(count),
            grid: Grid::with_capacity(count),
        }
    }

    /// Adds one.
    #[inline]
    pub fn push(&mut self, solid: Solid) {
        let edge = |i: usize, side: f64| {
            let behind = (-side * f64::from(solid.motion[i])).max(0.0);
            let reach = f64::from(solid.size[i].abs()) / 2.0 + behind;
            units(f64::from(solid.center[i]) + side * reach)
        };
        let sweep = Rect {
            min: [edge(X, -1.0), edge(Y, -1.0)],
            max: [edge(X, 1.0), edge(Y, 1.0)],
        };
        // With room for the rounding of its piece.
        self.grid.push(sweep.grown(SEAM));
        self.list.push(solid);
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.list.clear();
        self.grid.clear();
    }
}

impl Deref for Solids {
    type Target = [Solid];

    fn deref(&self) -> &[Solid] {
        &self.list
    }
}

impl Extend<Solid> for Solids {
    fn extend<I: IntoIterator<Item = Solid>>(&mut self, solids: I) {
        solids.into_iter().for_each(|solid| self.push(solid));
    }
}

impl FromIterator<Solid> for Solids {
    fn from_iter<I: IntoIterator<Item = Solid>>(solids: I) -> Self {
        let mut all = Self::default();
        all.extend(solids);
        all
    }
}

/// What a move or a ray takes its solids from: [`Solids`], or a plain list such as `&[]` or `&[lift]`.
///
/// The results are the same, but every move looks at the whole of a plain list.
pub trait AsSolids {
    #[doc(hidden)]
    fn view(&self) -> View<'_>;
}

impl AsSolids for Solids {
    fn view(&self) -> View<'_> {
        View {
            list: &self.list,
            grid: Some(&self.grid),
        }
    }
}

impl<T: AsRef<[Solid]> + ?Sized> AsSolids for T {
    fn view(&self) -> View<'_> {
        View {
            list: self.as_ref(),
            grid: None,
        }
    }
}

/// Solids, however they were given.
#[derive(Clone, Copy, Debug, Default)]
pub struct View<'a> {
    list: &'a [Solid],
    grid: Option<&'a Grid>,
}

impl View<'_> {
    /// Visits, in order, each solid that overlaps `rect` at some time in the tick, placed where it starts.
    #[inline]
    pub(super) fn near(&self, rect: Rect, mut visit: impl FnMut(Piece<'static>)) {
        if self.list.is_empty() {
            return;
        }
        let mut meet = |index: usize| {
            if let Some(piece) =
                piece(&self.list[index]).filter(|piece| piece.sweep().overlaps(rect))
            {
                visit(piece);
            }
        };
        match self.grid {
            Some(grid) => grid.near(rect, &mut meet),
            None => (0..self.list.len()).for_each(meet),
        }
    }
}

#[inline]
fn piece(solid: &Solid) -> Option<Piece<'static>> {
    let numbers = [solid.center, solid.size, solid.motion];
    if !numbers.as_flattened().iter().all(|n| n.is_finite()) {
        return None;
    }
    // The difference of two rounded places, so that a rider does not drift as the rounding adds up.
    let gone = |i: usize| {
        let end = f64::from(solid.center[i]);
        (units(end) - units(end - f64::from(solid.motion[i]))).clamp(-FARTHEST, FARTHEST)
    };
    let motion = [gone(X), gone(Y)];
    Some(Piece {
        shape: Convex {
            bounds: Rect::centered(solid.center, solid.size),
            faces: &[],
        },
        origin: motion.map(|n| -n),
        one_way: solid.one_way,
        surface: Surface::Solid(solid.id),
        motion,
    })
}
