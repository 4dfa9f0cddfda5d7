//! A look inside the actors, for tools. None of it allocates.

use std::error::Error;
use std::fmt::{self, Debug};

use glam::Vec2;
use kumiki_actor::hecs::EntityRef;
use kumiki_actor::{Actor, Actors, Value};
use serde::Serialize;

use crate::components::{Body, Identity, Pilot, Position};
use crate::draw::Camera;
use crate::game::Game;
use crate::mediator::Mediator;

/// How near a click must be to an actor that is smaller than this, in pixels on the screen.
const REACH: f32 = 16.0;

/// One live actor.
#[derive(Clone, Copy)]
pub struct ActorView<'a> {
    game: &'a Game,
    actor: EntityRef<'a>,
}

impl ActorView<'_> {
    /// Its id.
    pub fn id(&self) -> Actor {
        self.actor.entity()
    }

    /// Its centre, in map pixels.
    pub fn position(&self) -> Vec2 {
        self.actor
            .get::<&Position>()
            .map_or(Vec2::ZERO, |position| position.now)
    }

    /// Its centre on the canvas.
    pub fn on_canvas(&self) -> Vec2 {
        Camera::new(self.game, 1.0).point(self.position())
    }

    /// Gives `read` its name on the map, which may be empty, and its prefab's.
    pub fn names<R>(&self, read: impl FnOnce(&str, &str) -> R) -> R {
        match self.actor.get::<&Identity>() {
            Some(identity) => read(&identity.name, &identity.prefab),
            None => read("", ""),
        }
    }

    /// Visits each of its components, by name.
    pub fn components(&self, mut visit: impl FnMut(&'static str, &dyn Debug)) {
        for component in &self.game.components {
            (component.show)(self.actor, &mut |value| visit(component.name, value));
        }
    }
}

impl Debug for ActorView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ActorView").field(&self.id()).finish()
    }
}

impl Game {
    /// The actors themselves, for an inspector.
    pub fn world(&self) -> &Actors<Mediator> {
        &self.field.actors
    }

    /// The actors themselves, for an inspector that edits them.
    pub fn world_mut(&mut self) -> &mut Actors<Mediator> {
        &mut self.field.actors
    }

    /// How the map lies on the canvas.
    pub fn camera(&self) -> kumiki_services::Camera {
        let view = self.field.mediator.scene.view;
        kumiki_services::Camera::new(view.corner + view.size / 2.0)
            .zoom(Camera::new(self, 1.0).scale)
    }

    /// Every live actor.
    pub fn actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        let actors = self.field.actors.world().iter();
        actors.map(|actor| ActorView { game: self, actor })
    }

    /// One actor, if it lives.
    pub fn actor(&self, id: Actor) -> Option<ActorView<'_>> {
        let actor = self.field.actors.world().entity(id).ok()?;
        Some(ActorView { game: self, actor })
    }

    /// The actor nearest to a point on the canvas, if the point is on it.
    pub fn actor_at(&self, point: Vec2) -> Option<Actor> {
        let camera = Camera::new(self, 1.0);
        let near = self.actors().filter_map(|view| {
            let distance = camera.point(view.position()).distance(point);
            let radius = view.actor.get::<&Body>().map_or(0.0, |body| body.radius);
            (distance <= REACH.max(radius * camera.scale)).then_some((distance, view.id()))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The score, lives and bombs.
    pub fn tally(&self) -> impl Serialize {
        self.field.mediator.tally
    }

    /// The state of the random numbers.
    pub fn dice(&self) -> impl Serialize {
        &self.field.mediator.scene.dice
    }

    /// Replaces the `tally` or the `dice`.
    ///
    /// # Errors
    /// If the value does not fit.
    pub fn set_part(
        &mut self,
        name: &str,
        value: &Value,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        match name {
            "tally" => self.field.mediator.tally = value.to()?,
            _ => self.field.mediator.scene.dice = value.to()?,
        }
        Ok(())
    }

    /// Gives the player a pilot's `lives` or `bombs`. Play reads those only as a game starts.
    pub fn take_from_pilot(&mut self, actor: Actor, field: &str) {
        let tally = &mut self.field.mediator.tally;
        match (self.field.actors.get::<Pilot>(actor), field) {
            (Some(pilot), "lives") => tally.lives = pilot.lives,
            (Some(pilot), "bombs") => tally.bombs = pilot.bombs,
            _ => {}
        }
    }
}
