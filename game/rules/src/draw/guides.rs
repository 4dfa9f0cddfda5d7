//! What a player does not see: collision shapes and paths.

use glam::Vec2;
use kumiki_actor::Actor;
use kumiki_services::Canvas;

use super::camera::Camera;
use super::layers::ABOVE_GAME;
use crate::components::{Body, FollowPath, Position, Side};
use crate::game::{Field, Game};
use crate::media::Hue;
use crate::units::FIELD;

/// No more paths, and no more of their lines, are drawn than this.
const MOST_PATHS: usize = 256;
const MOST_LINES: usize = 2048;

impl Game {
    /// Outlines every body and bullet, draws every path that is being followed, and marks `chosen`.
    pub fn draw_guides(&self, canvas: &mut dyn Canvas, alpha: f32, chosen: Option<Actor>) {
        let camera = Camera::new(self, alpha);
        let (actors, mediator) = (&self.field.actors, &self.field.mediator);
        canvas.set_layer(ABOVE_GAME);

        paths(canvas, &self.field, &camera);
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

/// Draws each path once, however many follow it, and only where it may cross the field.
fn paths(canvas: &mut dyn Canvas, field: &Field, camera: &Camera) {
    let (mut drawn, mut paths, mut lines) = ([std::ptr::null(); MOST_PATHS], 0, 0);
    field.actors.each::<&FollowPath>(|follower| {
        let Some(path) = &follower.path else { return };
        let points = path.points().as_ptr();
        if paths == MOST_PATHS || drawn[..paths].contains(&points) {
            return;
        }
        (drawn[paths], paths) = (points, paths + 1);
        for ends in path.segments() {
            let [from, to] = ends.map(|point| camera.point(Vec2::from(point)));
            let near = from.max(to).cmpge(Vec2::ZERO).all() && from.min(to).cmple(FIELD).all();
            if near && lines < MOST_LINES {
                canvas.line(from.into(), to.into(), 1.0, Hue::Gold.color().faded(0.5));
                lines += 1;
            }
        }
    });
}
