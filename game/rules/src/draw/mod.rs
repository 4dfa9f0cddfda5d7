//! Draws a game through the Canvas service. Nothing here can change the game, or allocates.

mod backdrop;
mod guides;
mod hud;
mod world;

use glam::Vec2;
use kumiki_frame::Frame;
use kumiki_services::{Canvas, Layer};

pub use self::backdrop::draw_backdrop;
use crate::components::Position;
use crate::game::Game;
use crate::media::Art;
use crate::units::{FIELD, TICKS_PER_SECOND};

const SKY: Layer = Layer(0);
const TRAILS: Layer = Layer(1);
const OBSTACLES: Layer = Layer(2);
const ENEMIES: Layer = Layer(3);
const PARTICLES: Layer = Layer(4);
const BOLTS: Layer = Layer(5);
const FRIENDS: Layer = Layer(6);
/// Above everything else on the field, so that nothing hides what can kill.
const HOSTILE_BULLETS: Layer = Layer(7);
const HUD: Layer = Layer(8);

/// The lowest layer that a game does not draw on.
pub const ABOVE_GAME: Layer = Layer(9);

/// Takes the map to the canvas, at a moment between two ticks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Camera {
    corner: Vec2,
    /// Below 1 when the view is larger than the field, as in a stress scene.
    pub(crate) scale: f32,
    /// How far that moment is before the latest tick, in ticks.
    lag: f32,
    /// In seconds. It wraps every hour, to keep its precision.
    time: f32,
}

impl Camera {
    pub(crate) fn new(game: &Game, alpha: f32) -> Self {
        let mediator = &game.field.mediator;
        let view = mediator.scene.view;
        let scale = FIELD.x / view.size.x;
        let lag = 1.0 - alpha;
        let tick = game.ticks() % u64::from(3600 * TICKS_PER_SECOND);
        Self {
            corner: view.corner - view.step * lag + mediator.fireworks.jolt,
            scale,
            lag,
            time: (tick as f32 - lag) / TICKS_PER_SECOND as f32,
        }
    }

    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * self.scale
    }

    /// Where to draw something that came to `point` by `step` in the latest tick.
    fn moving(&self, point: Vec2, step: Vec2) -> Vec2 {
        self.point(point - step * self.lag)
    }

    fn actor(&self, position: &Position) -> Vec2 {
        self.moving(position.now, position.step())
    }
}

impl Game {
    /// Draws the field and the HUD, `alpha` of the way from the tick before last to the last.
    pub fn draw(&self, canvas: &mut dyn Canvas, frame: &Frame, alpha: f32) {
        let camera = Camera::new(self, alpha);
        draw_backdrop(
            canvas,
            self.stage().map_or(Art::Sky1, |stage| stage.sky),
            camera.time,
        );
        world::draw(canvas, &self.field, &camera);
        if let Some(campaign) = self.campaign() {
            hud::draw(canvas, frame, self, campaign);
        }
    }
}
