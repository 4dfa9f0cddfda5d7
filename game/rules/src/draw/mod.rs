//! Draws a game through the Canvas service. Nothing here can change the game, or allocates.

mod backdrop;
mod camera;
mod guides;
mod hud;
mod layers;
mod world;

use kumiki_frame::Frame;
use kumiki_services::Canvas;

pub use self::backdrop::draw_backdrop;
pub(crate) use self::camera::Camera;
pub use self::layers::ABOVE_GAME;
use crate::game::Game;
use crate::media::Art;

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
