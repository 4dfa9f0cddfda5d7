//! What a player does not see: collision shapes and paths.

use glam::Vec2;
use kumiki_actor::Actor;
use kumiki_services::Canvas;

use super::{ABOVE_GAME, Camera};
use crate::components::{Body, FollowPath, Position, Side};
use crate::game::Game;
use crate::media::Hue;

impl Game {
    /// Outlines every body and bullet, draws every path that is being followed, and marks `chosen`.
    pub fn draw_guides(&self, canvas: &mut dyn Canvas, alpha: f32, chosen: Option<Actor>) {
        let camera = Camera::new(self, alpha);
        let (actors, mediator) = (&self.field.actors, &self.field.mediator);
        canvas.set_layer(ABOVE_GAME);

        actors.each::<&FollowPath>(|follower| {
            let Some(path) = &follower.path else { return };
            for ends in path.segments() {
                let [from, to] = ends.map(|point| camera.point(Vec2::from(point)));
                canvas.line(from.into(), to.into(), 1.0, Hue::Gold.color().faded(0.5));
            }
        });
        actors.each::<(&Position, &Body)>(|(position, body)| {
            let hue = match body.side {
                Side::Player => Hue::Teal,
                Side::Enemy => Hue::Rose,
                Side::Obstacle => Hue::Ember,
                Side::Pickup => Hue::Leaf,
            };
            let centre = camera.actor(position).into();
            canvas.circle_outline(centre, body.radius * camera.scale, 1.5, hue.color());
        });
        for bullet in mediator.bullets.as_slice() {
            let centre = camera.moving(bullet.position, bullet.velocity + mediator.scene.view.step);
            let radius = bullet.shot.radius() * camera.scale;
            canvas.circle_outline(centre.into(), radius, 1.0, Hue::Night.color());
        }
        if let Some(actor) = chosen
            && let Some(position) = actors.get::<Position>(actor)
        {
            let radius = actors.get::<Body>(actor).map_or(0.0, |body| body.radius);
            let radius = (radius * camera.scale).max(12.0) + 8.0;
            canvas.circle_outline(
                camera.actor(&position).into(),
                radius,
                2.0,
                Hue::Paper.color(),
            );
        }
    }
}
