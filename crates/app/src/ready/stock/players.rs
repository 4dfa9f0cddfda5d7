//! Whose an actor is.

use glam::Vec2;
use kumiki_actor::{Actors, With};
use serde::{Deserialize, Serialize};

use super::TICK;
use super::body::Body;
use super::place::Place;

/// Marks the actor that a player steers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controlled {
    /// The player's number, from 0, for [`Game::player`](crate::Game::player).
    pub player: usize,
}

/// Goes to every actor when a player [joins](crate::App::join_by). This is where to spawn their hero.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Joined {
    /// The player's number, from 1.
    pub player: usize,
}

/// Stops each controlled body from getting further than `reach` from the others.
pub(crate) fn keep_together<G: 'static>(actors: &mut Actors<G>, reach: Vec2) {
    let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    actors.each::<(&Place, With<Controlled>)>(|(place, _)| {
        min = min.min(place.at);
        max = max.max(place.at);
    });
    actors.each_mut::<(&Place, &mut Body, With<Controlled>)>(|(place, body, _)| {
        let least = ((max - reach - place.at) / TICK).min(Vec2::ZERO);
        let most = ((min + reach - place.at) / TICK).max(Vec2::ZERO);
        let held = body.velocity.max(least).min(most);
        // Nobody is held up in the air.
        body.velocity = if body.gravity == 0.0 {
            held
        } else {
            body.velocity.with_x(held.x)
        };
    });
}
