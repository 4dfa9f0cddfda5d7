//! Whether a box has room, for a search that must hold in both directions.

use super::scene::Scene;
use super::solids::AsSolids;
use super::types::Solid;
use crate::TileMap;
use crate::geometry::{Point, Rect, X, Y, sub};

impl TileMap {
    /// Whether a box can go the whole of `motion` in a straight line. What is one-way blocks from every side.
    pub(crate) fn has_room(&self, rect: Rect, motion: Point, solids: &[Solid]) -> bool {
        let scene = Scene::new(self, solids.view());
        let cell = self.shared.layout.cell;
        let steps = (motion[X].abs() / cell[X]).max(motion[Y].abs() / cell[Y]) + 1;
        let gone = |step: i64| motion.map(|n| n * step / steps);
        (0..steps).all(|step| {
            let (here, stride) = (rect.moved(gone(step)), sub(gone(step + 1), gone(step)));
            let mut is_open = true;
            scene.near(here.union(here.moved(stride)), |piece| {
                let local = piece.local(here);
                is_open &= !piece.shape.overlaps(local)
                    && (stride == [0; 2] || piece.shape.crossing(local, stride).is_none());
            });
            is_open
        })
    }
}
