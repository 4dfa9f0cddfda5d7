//! A steady scene for measuring: the game's own features, under any load.

use glam::Vec2;
use kumiki_actor::Limits;
use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::components::{Position, Shot};
use crate::content::Content;
use crate::mediator::{Armory, Bullet};
use crate::messages::Push;
use crate::units::FIELD;
use crate::view::View;

const PREFAB: &str = "swarmer";
/// Square pixels of field for each actor, and for each ten bullets.
const AREA: f32 = 4000.0;

/// How much a stress scene keeps alive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StressLoad {
    /// Actors that drift, bounce off each other, take hits and die.
    pub actors: u32,
    /// Bullets that fly until they hit one or leave the field.
    pub bullets: u32,
}

/// Why a stress scene cannot run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StressError {
    /// The load is past [`StressLoad::MAX_ACTORS`] or [`StressLoad::MAX_BULLETS`].
    #[error(
        "the limit is {} actors and {} bullets",
        StressLoad::MAX_ACTORS,
        StressLoad::MAX_BULLETS
    )]
    TooLarge,
    /// There is no prefab `swarmer`.
    #[error("the stress scene needs a prefab `{PREFAB}`; add one")]
    NoPrefab,
}

impl StressLoad {
    /// The most actors.
    pub const MAX_ACTORS: u32 = 100_000;
    /// The most bullets.
    pub const MAX_BULLETS: u32 = 1_000_000;

    pub(super) fn check(self, content: &Content) -> Result<(), StressError> {
        if self.actors > Self::MAX_ACTORS || self.bullets > Self::MAX_BULLETS {
            Err(StressError::TooLarge)
        } else if !content.templates.contains_key(PREFAB) {
            Err(StressError::NoPrefab)
        } else {
            Ok(())
        }
    }

    /// Room for every bullet to hit in one tick.
    pub(super) fn limits(self) -> Limits {
        let actors = self.actors as usize + 16;
        let queue = self.bullets as usize + 4 * actors;
        Limits::new(actors).queue(queue).budget(2 * queue)
    }

    pub(super) fn open(self, field: &mut Field) {
        let area = AREA * (self.actors as f32).max(self.bullets as f32 / 10.0);
        let size = FIELD * (area / FIELD.element_product()).sqrt().max(1.0);
        field.mediator.scene.view = View::at_bottom(size.y, size);
        let template = field.content.templates[PREFAB].bundle();
        field.actors.warm(&**template, self.actors as usize);
        self.top_up(field);
    }

    /// Replaces what has died or left.
    pub(super) fn top_up(self, field: &mut Field) {
        let Field {
            actors,
            mediator,
            content,
            ..
        } = field;
        let template = content.templates[PREFAB].bundle();
        let size: Vec2 = mediator.scene.view.size;
        for _ in actors.len()..self.actors as usize {
            let dice = &mut mediator.scene.dice;
            let (at, push) = (dice.point(size), dice.direction() * 50.0);
            if let Some(actor) = actors.spawn_from(template, (Position::at(at),), mediator) {
                actors.send(actor, Push(push));
            }
        }
        for _ in mediator.bullets.len()..self.bullets as usize {
            let dice = &mut mediator.scene.dice;
            let (position, velocity) = (dice.point(size), dice.direction() * 4.0);
            mediator.fire(Bullet {
                position,
                velocity,
                shot: Shot::Bolt,
                damage: 1,
            });
        }
    }
}
