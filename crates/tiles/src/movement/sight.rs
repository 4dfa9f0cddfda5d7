//! What can be seen from a place.

use super::solids::AsSolids;
use crate::geometry::{X, Y, pixels};
use crate::{LayerId, TileMap};

impl TileMap {
    /// Whether a [ray](Self::ray) gets from one point to the other.
    pub fn sees(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        solids: &(impl AsSolids + ?Sized),
    ) -> bool {
        let (from, to) = (from.into(), to.into());
        let hit = self.ray(from, [to[X] - from[X], to[Y] - from[Y]], solids);
        hit.is_none_or(|hit| hit.fraction >= 1.0)
    }

    /// Each cell of a layer that has a tile, is within `radius`, and can be seen from a point: for the fog of war.
    ///
    /// Open ground is seen if its middle is. A wall is seen if its nearest point is.
    pub fn cells_seen(
        &self,
        layer: LayerId,
        from: impl Into<[f32; 2]>,
        radius: f32,
        solids: &(impl AsSolids + ?Sized),
    ) -> impl Iterator<Item = [i32; 2]> {
        let from = from.into();
        let half = self.shared.layout.cell.map(|side| pixels(side) / 2.0);
        let is_seen = move |&cell: &[i32; 2]| {
            let middle = self.cell_center(layer, cell);
            let [x, y] = [middle[X] - from[X], middle[Y] - from[Y]];
            let nearest = [X, Y].map(|i| from[i].max(middle[i] - half[i]).min(middle[i] + half[i]));
            let is_wall = || self.overlap(middle, [0.0; 2], solids).is_some();
            x * x + y * y <= radius * radius
                && self.sees(from, if is_wall() { nearest } else { middle }, solids)
        };
        let near = self.tiles_in(layer, from, [2.0 * radius; 2]);
        near.map(|(cell, _)| cell).filter(is_seen)
    }
}
