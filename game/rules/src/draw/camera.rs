//! From the map to the canvas.

use glam::Vec2;

use crate::components::Position;
use crate::game::Game;
use crate::units::{FIELD, TICKS_PER_SECOND};

/// Takes the map to the canvas, at a moment between two ticks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Camera {
    corner: Vec2,
    /// Below 1 when the view is larger than the field, as in a stress scene.
    pub(crate) scale: f32,
    /// How far that moment is before the latest tick, in ticks.
    pub(super) lag: f32,
    /// In seconds. It wraps every hour, to keep its precision.
    pub(super) time: f32,
}

impl Camera {
    pub(crate) fn new(game: &Game, alpha: f32) -> Self {
        let mediator = &game.field.mediator;
        let view = mediator.scene.view;
        let scale = FIELD.x / view.size.x;
        let lag = 1.0 - alpha;
        let tick = game.ticks() % u64::from(3600 * TICKS_PER_SECOND);
        Self {
            corner: view.corner - view.step * lag + mediator.fireworks.shake.offset(),
            scale,
            lag,
            time: (tick as f32 - lag) / TICKS_PER_SECOND as f32,
        }
    }

    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * self.scale
    }

    /// Where to draw something that came to `point` by `step` in the latest tick.
    pub(super) fn moving(&self, point: Vec2, step: Vec2) -> Vec2 {
        self.point(point - step * self.lag)
    }

    pub(super) fn actor(&self, position: &Position) -> Vec2 {
        self.moving(position.now, position.step())
    }
}
