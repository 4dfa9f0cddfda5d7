//! Tells bodies what they overlap.

use glam::Vec2;
use kumiki_actor::{Actor, Actors};
use kumiki_frame::Frame;
use kumiki_services::{Collision, Layers, Pair, Shape, ShapeError};

use super::body::Body;
use super::messages::Touch;
use super::place::Place;

/// Taken off each box, so that two that lie flush do not touch.
const SLACK: f32 = 0.5;

/// Leaves every body in `collision`, for the game's own queries. One that has no valid box is left out
/// and given to `invalid`.
pub(crate) fn send_touches<G: 'static>(
    actors: &mut Actors<G>,
    collision: &mut dyn Collision,
    frame: &Frame,
    mut invalid: impl FnMut(Actor, ShapeError),
) {
    collision.clear();
    actors.each::<(Actor, &Place, &Body)>(|(actor, place, body)| {
        if body.disabled {
            return;
        }
        let shape = Shape::rect(body.center(place), (body.size - SLACK).max(Vec2::ZERO));
        let entry = kumiki_services::Body::new(actor.to_bits().get(), shape)
            .layers(Layers(body.layers))
            .mask(Layers(body.mask));
        if let Err(error) = collision.insert(entry) {
            invalid(actor, error);
        }
    });

    let mut pairs = frame.vec::<Pair>();
    collision.pairs(&mut pairs);
    for pair in pairs {
        if let Some((a, b)) = Actor::from_bits(pair.a).zip(Actor::from_bits(pair.b)) {
            actors.send_from(b, a, Touch { other: b });
            actors.send_from(a, b, Touch { other: a });
        }
    }
}
