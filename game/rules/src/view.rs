//! The part of the map that is on the field.

use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct View {
    /// Its top left corner, in map pixels.
    pub(crate) corner: Vec2,
    pub(crate) size: Vec2,
    /// How far it moved in this tick.
    pub(crate) step: Vec2,
}

impl View {
    /// A view of `size` at the bottom of a map.
    pub(crate) fn at_bottom(map_height: f32, size: Vec2) -> Self {
        Self {
            corner: Vec2::new(0.0, map_height - size.y),
            size,
            step: Vec2::ZERO,
        }
    }

    /// Moves up to `climbed` pixels above the bottom of the map, but not past its top.
    pub(crate) fn scroll_to(&mut self, map_height: f32, climbed: f64) {
        let bottom = f64::from(map_height - self.size.y);
        let y = (bottom - climbed.min(bottom.max(0.0))) as f32;
        self.step = Vec2::new(0.0, y - self.corner.y);
        self.corner.y = y;
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.corner.y <= 0.0
    }

    /// The nearest point to `point` in the view grown by `margin`, which may be negative.
    pub(crate) fn clamp(&self, point: Vec2, margin: f32) -> Vec2 {
        point
            .max(self.corner - margin)
            .min(self.corner + self.size + margin)
    }

    pub(crate) fn contains(&self, point: Vec2, margin: f32) -> bool {
        self.clamp(point, margin) == point
    }
}
