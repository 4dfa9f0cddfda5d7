//! What is drawn over the game: the chosen actor and its path.

use kumiki_actor::Actor;
use kumiki_services::{Bounds, Canvas, Color, Space};

use super::page::{GOLD, GREEN, PLAIN, RED};
use crate::game::Inspect;
use crate::state::State;
use crate::travel::Trail;

/// How near a click must be to an actor, in the window's pixels.
const REACH: f32 = 32.0;

/// It draws in the window's space, so that marks have one size at any zoom.
pub(super) fn draw<S: Inspect>(
    canvas: &mut dyn Canvas,
    state: &State,
    trail: &Trail,
    game: &S,
    now: u64,
) {
    let (space, field): (Space, Bounds) = (game.space(), canvas.field_bounds());
    canvas.set_space(Space::Window);
    canvas.set_clip(Some(field));
    for &place in &trail.old {
        canvas.circle(
            canvas.convert(place, space, Space::Window),
            2.0,
            RED.faded(0.7),
        );
    }
    for (tick, place) in trail.near(now) {
        let point = canvas.convert(place, space, Space::Window);
        canvas.circle(point, 2.5, Color::BLACK.faded(0.5));
        canvas.circle(point, 1.5, if tick <= now { GOLD } else { GREEN });
    }
    if let Some(place) = state.chosen.and_then(|actor| game.place(actor)) {
        let point = canvas.convert(place, space, Space::Window);
        canvas.circle_outline(point, 22.0, 1.5, PLAIN);
    }
    canvas.set_clip(None);
}

/// The actor nearest to a point of the window, if it is near enough.
pub(super) fn pick<S: Inspect>(canvas: &dyn Canvas, game: &S, click: [f32; 2]) -> Option<Actor> {
    let space = game.space();
    let near = game.actors().world().iter().filter_map(|actor| {
        let [x, y] = canvas.convert(game.place(actor.entity())?, space, Space::Window);
        let distance = (x - click[0]).hypot(y - click[1]);
        (distance <= REACH).then_some((distance, actor.entity()))
    });
    near.min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, actor)| actor)
}
