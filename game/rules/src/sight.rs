//! What a player can see on the field, for a bot. Places are on the field, not on the map, and
//! speeds are in pixels a tick.

use glam::Vec2;

use crate::components::{Body, Cannon, Invulnerable, Position, Side};
use crate::game::{Field, Game};
use crate::units::{EDGE, per_tick};

/// The player's ship.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Ship {
    /// Its centre.
    pub position: Vec2,
    /// The radius of its hit point.
    pub radius: f32,
    /// Its speed.
    pub speed: f32,
    /// Its speed when focused.
    pub focus_speed: f32,
    /// The speed of its shots.
    pub shot_speed: f32,
    /// Whether it is in its moment of safety.
    pub protected: bool,
}

impl Ship {
    /// How near its centre can come to the field's edge.
    pub const EDGE: f32 = EDGE;
}

/// What a [`Seen`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeenKind {
    /// It must be shot.
    Enemy,
    /// A bullet, an obstacle, or a boss that its parts still shelter.
    Hazard,
    /// A pickup.
    Gift,
}

/// Something other than the ship and its shots.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Seen {
    /// What it is.
    pub kind: SeenKind,
    /// Its centre.
    pub position: Vec2,
    /// How far it moved in the latest tick.
    pub velocity: Vec2,
    /// Its radius.
    pub radius: f32,
}

impl Game {
    /// The ship, unless it is lost.
    pub fn ship(&self) -> Option<Ship> {
        let Field {
            actors,
            mediator,
            pace,
            ..
        } = &self.field;
        let player = mediator.scene.player?;
        Some(Ship {
            position: self.field.player_on_field()?,
            radius: actors.get::<Body>(player)?.radius,
            speed: pace.speed,
            focus_speed: pace.focus_speed,
            shot_speed: per_tick(
                actors
                    .get::<Cannon>(player)
                    .map_or(1.0, |cannon| cannon.speed),
            ),
            protected: actors.get::<Invulnerable>(player).is_some(),
        })
    }

    /// Everything else that is awake.
    pub fn sight(&self) -> impl Iterator<Item = Seen> {
        let view = self.field.mediator.scene.view;
        let bullets = self.field.mediator.bullets.as_slice().iter();
        let bullets = bullets
            .filter(|bullet| bullet.shot.is_hostile())
            .map(move |bullet| Seen {
                kind: SeenKind::Hazard,
                position: bullet.position - view.corner,
                velocity: bullet.velocity,
                radius: bullet.shot.radius(),
            });
        let bodies = self.field.actors.world().iter().filter_map(move |actor| {
            let (body, position) = (actor.get::<&Body>()?, actor.get::<&Position>()?);
            Some(Seen {
                kind: match body.side {
                    Side::Player => return None,
                    Side::Enemy if !self.field.is_sheltered(actor.entity()) => SeenKind::Enemy,
                    Side::Enemy | Side::Obstacle => SeenKind::Hazard,
                    Side::Pickup => SeenKind::Gift,
                },
                position: position.now - view.corner,
                velocity: position.step() - view.step,
                radius: body.radius,
            })
        });
        bullets.chain(bodies)
    }
}
